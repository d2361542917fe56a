use std::fs;

use crate::run::precis;

/// The custom kinds that a built-in reads, and whose CRDs the corpus lacks.
const WITHOUT_CRD: &[&str] = &[
    "AssignImage.mutations.gatekeeper.sh",
    "Gateway.networking.istio.io",
    "KafkaConnect.kafka.strimzi.io",
    "MachinePool.cluster.x-k8s.io",
    "ModifySet.mutations.gatekeeper.sh",
    "PrometheusAgent.monitoring.coreos.com",
    "TriggerAuthentication.keda.sh",
];

/// Kubernetes' own groups with a dot in their names. Their schemas are in no CRD.
const OWN_GROUPS: &[&str] = &[
    "admissionregistration.k8s.io",
    "apiextensions.k8s.io",
    "discovery.k8s.io",
];

#[test]
#[ignore = "needs the corpus"]
fn the_built_ins_pass_the_check_against_real_crds() {
    let report = precis(&[
        "printer",
        "check",
        "printers",
        "--crd",
        &super::path("crds"),
        "--crd",
        &super::path("more-crds"),
    ])
    .success();
    assert!(report.contains(" 0 errors"), "{report}");

    // A kind with no schema passes whatever its Printer says, so each must be accounted for.
    for line in report.lines() {
        let Some(note) = line.strip_prefix("note: the schema of ") else {
            continue;
        };
        let kind = note.split(' ').next().unwrap();
        let (_, group) = kind.split_once('.').unwrap_or_default();
        let is_custom = group.contains('.') && !OWN_GROUPS.contains(&group);
        assert!(!is_custom || WITHOUT_CRD.contains(&kind), "{line}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_draft_of_every_crd_passes_the_check_and_prints_real_objects() {
    let (drafts, mut made) = (tempfile::tempdir().unwrap(), 0);
    for release in fs::read_dir(super::path("crds"))
        .unwrap()
        .map(Result::unwrap)
    {
        let folder = drafts.path().join(release.file_name());
        fs::create_dir(&folder).unwrap();
        for crd in fs::read_dir(release.path()).unwrap().map(Result::unwrap) {
            let draft =
                precis(&["printer", "new", "--crd", crd.path().to_str().unwrap()]).success();
            assert!(draft.contains("\n  fields:\n"), "{draft}");
            fs::write(folder.join(crd.file_name()), draft).unwrap();
            made += 1;
        }
        precis(&[
            "printer",
            "check",
            folder.to_str().unwrap(),
            "--crd",
            release.path().to_str().unwrap(),
        ])
        .success();
    }
    assert!(made > 50);
    let printed = precis(&[
        "--local",
        "-R",
        "-f",
        &super::path("health"),
        "--printers",
        drafts.path().to_str().unwrap(),
    ]);
    assert!(printed.out.contains("\nSecret name:") && !printed.out.contains("<error:"));
}
