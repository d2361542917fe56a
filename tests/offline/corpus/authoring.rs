use std::fs;

use crate::run::precis;

#[test]
#[ignore = "needs the corpus"]
fn the_built_ins_pass_the_check_against_real_crds() {
    let report = precis(&[
        "printer",
        "check",
        "printers",
        "--crd",
        &super::path("crds"),
    ])
    .success();
    assert!(report.contains(" 0 errors"), "{report}");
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
