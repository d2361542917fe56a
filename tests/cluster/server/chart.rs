//! The Helm chart.

use std::path::Path;
use std::process::Output;

use serde_json::Value;

use super::backups::{Backups, hooked};
use crate::harness::{ControlPlane, Installation, OutputExt, User, helm};

const CHART: &str = "charts/kubectl-precis";
const RELEASE: [&str; 2] = ["precis", "--namespace=kubectl-precis"];

fn run(helm: &Path, user: &User, args: &[&[&str]]) -> Output {
    user.command(helm).args(args.concat()).output().unwrap()
}

fn objects(yaml: &str) -> Vec<Value> {
    let mut objects: Vec<Value> = serde_saphyr::from_multiple(yaml).unwrap();
    objects.sort_by_key(|object| format!("{} {}", object["kind"], object["metadata"]["name"]));
    objects
}

#[test]
fn the_chart_renders_exactly_the_manifests() {
    let (Some(helm), Some(plane)) = (helm(), ControlPlane::shared()) else {
        return;
    };
    let kustomize = |folder: &str| plane.admin.kubectl(&["kustomize", folder]).success();
    let with_flavors = kustomize(
        Installation::manifests_with_flavors(plane)
            .to_str()
            .unwrap(),
    );

    for (values, expected) in [
        ("flavors=false", kustomize("manifests")),
        (
            "batchUser=true",
            kustomize("manifests") + "---\n" + &kustomize("manifests/batch-user"),
        ),
        (
            "publish.summaries=true",
            kustomize("manifests") + "---\n" + &kustomize("manifests/publish"),
        ),
        (
            "flavors=true,publish.columns=true",
            with_flavors + "---\n" + &kustomize("manifests/columns"),
        ),
    ] {
        let template = [
            "template",
            CHART,
            "--api-versions=kubectl-precis.dev/v1alpha1",
            "--set",
            values,
        ];
        let (rendered, expected) = (
            objects(&run(helm, &plane.admin, &[&template]).success()),
            objects(&expected),
        );
        assert_eq!(rendered.len(), expected.len(), "{values}");
        rendered
            .iter()
            .zip(&expected)
            .for_each(|(rendered, expected)| assert_eq!(rendered, expected, "{values}"));
    }
    let chart: Value =
        serde_saphyr::from_str(include_str!("../../../charts/kubectl-precis/Chart.yaml")).unwrap();
    assert_eq!(chart["appVersion"], env!("CARGO_PKG_VERSION"));
    assert!(
        kustomize("manifests")
            .contains(concat!("image: kubectl-precis:", env!("CARGO_PKG_VERSION")))
    );
}

#[test]
fn the_chart_is_installed_upgraded_and_removed() {
    let Some((helm, plane)) = helm().and_then(|helm| Some((helm, ControlPlane::start()?))) else {
        return;
    };
    let install = [
        "install",
        RELEASE[0],
        CHART,
        RELEASE[1],
        "--create-namespace",
    ];
    let too_soon = run(
        helm,
        &plane.admin,
        &[&install, &["--set=publish.summaries=true"]],
    )
    .failure();
    assert!(
        too_soon.contains("the Printer CRD must exist first"),
        "{too_soon}"
    );
    run(helm, &plane.admin, &[&install]).success();

    let installation = Installation::existing(plane);
    let admin = &installation.plane.admin;
    let server = installation.serve(&[]);
    let backups = Backups::installed(admin, "helm");
    backups.publish_summary("Plan");
    backups.await_webhook();
    let bundle = installation.ca_bundle();

    // The caBundle and the rules are the server's by now, and Helm must neither conflict with them nor drop them.
    let values =
        "--set=image.repository=example.com/precis,image.tag=2,replicas=3,args={--log-level=debug}";
    run(
        helm,
        admin,
        &[&[
            "upgrade",
            RELEASE[0],
            CHART,
            RELEASE[1],
            values,
            "--set=publish.columns=true",
        ]],
    )
    .success();
    let spec =
        admin.get("/apis/apps/v1/namespaces/kubectl-precis/deployments/kubectl-precis")["spec"]
            .take();
    let container = &spec["template"]["spec"]["containers"][0];
    assert_eq!(spec["replicas"], 3);
    assert_eq!(
        [&container["image"], &container["args"][0]],
        ["example.com/precis:2", "--log-level=debug"]
    );
    assert_eq!(
        (installation.ca_bundle(), hooked(admin, "stamps")),
        (bundle, vec![backups.resource()])
    );
    assert_eq!(server.logged("injected the caBundle").len(), 1);

    drop(server);
    run(helm, admin, &[&["uninstall"], &RELEASE]).success();
    let kinds = "crds,clusterroles,clusterrolebindings,mutatingwebhookconfigurations,validatingadmissionpolicies,deploy";
    crate::harness::eventually("nothing is left", || {
        admin
            .kubectl(&[
                "get",
                kinds,
                "-A",
                "-l=app.kubernetes.io/name=kubectl-precis",
                "-o=name",
            ])
            .success()
            .is_empty()
    });
}
