//! The Helm chart.

use std::path::Path;
use std::process::Output;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::backups::{Backups, PRINTERS, hooked};
use super::cleanup::{await_published, crd_path, has_traces, publishing_spec};
use crate::harness::jobs::Team;
use crate::harness::{ControlPlane, Installation, OutputExt, User, eventually, helm};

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
    let with = |component| {
        kustomize(
            Installation::manifests_with(plane, component)
                .to_str()
                .unwrap(),
        )
    };

    for (values, expected) in [
        ("flavors=false", kustomize("manifests")),
        ("verdicts=true", with("verdicts")),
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
            with("flavors") + "---\n" + &kustomize("manifests/columns"),
        ),
    ] {
        let template = [
            "template",
            CHART,
            "--api-versions=kubectl-precis.dev/v1alpha1",
            "--no-hooks",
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
fn a_misspelt_value_is_refused_and_the_others_reach_their_objects() {
    let (Some(helm), Some(plane)) = (helm(), ControlPlane::shared()) else {
        return;
    };
    let template = |values| run(helm, &plane.admin, &[&["template", CHART, "--set", values]]);
    for values in [
        "verdict=true",
        "publish.colums=true",
        "resources.limit.cpu=1",
        "replicas=two",
    ] {
        let refusal = template(values).failure();
        assert!(refusal.contains("schema"), "{refusal}");
    }

    let values =
        "podAnnotations.team=infra,serviceMonitor.enabled=true,serviceMonitor.labels.release=main";
    let objects = objects(&template(values).success());
    let find = |kind: &str, name: &str| {
        let mut named = objects.iter().filter(|one| one["metadata"]["name"] == name);
        named.find(|one| one["kind"] == kind).unwrap()
    };
    let pod = &find("Deployment", "kubectl-precis")["spec"]["template"];
    let monitor = find("ServiceMonitor", "kubectl-precis");
    let service = find("Service", "kubectl-precis-metrics");
    assert_eq!(pod["metadata"]["annotations"], json!({"team": "infra"}));
    assert_eq!(monitor["metadata"]["labels"]["release"], "main");
    assert_eq!(
        monitor["spec"]["selector"]["matchLabels"],
        service["metadata"]["labels"]
    );
    assert_eq!(
        monitor["spec"]["endpoints"][0]["port"],
        service["spec"]["ports"][0]["name"]
    );
    assert_eq!(service["spec"]["selector"], pod["metadata"]["labels"]);
}

/// Runs Helm, and stands in for the Job controller and the kubelet on the hook that it starts.
/// Returns the hook's arguments.
fn run_with_hook(helm: &Path, installation: &Installation, args: &[&[&str]]) -> Vec<String> {
    let admin = &installation.plane.admin;
    let jobs = "/apis/batch/v1/namespaces/kubectl-precis/jobs";
    std::thread::scope(|scope| {
        let helm =
            scope.spawn(|| run(helm, admin, &[&args.concat(), &["--timeout=10m"]]).success());
        let mut job = Value::Null;
        eventually("the hook is there", || {
            assert!(!helm.is_finished(), "Helm ran no hook");
            job = admin.get(jobs)["items"].get(0).cloned().unwrap_or_default();
            !job.is_null()
        });
        let pod = &job["spec"]["template"]["spec"];
        assert_eq!(pod["serviceAccountName"], "kubectl-precis");
        let command: Vec<String> =
            serde_json::from_value(pod["containers"][0]["command"].clone()).unwrap();
        let words: Vec<&str> = command[1..].iter().map(String::as_str).collect();
        installation.account.precis(&words).success();

        let now = format!("{:.0}", Timestamp::now());
        let conditions =
            ["SuccessCriteriaMet", "Complete"].map(|name| json!({"type": name, "status": "True"}));
        let status = json!({"startTime": now, "completionTime": now, "succeeded": 1, "conditions": conditions});
        let name = job["metadata"]["name"].as_str().unwrap();
        admin.patch(&format!("{jobs}/{name}/status"), &json!({"status": status}));
        helm.join().unwrap();
        command[1..].to_vec()
    })
}

#[test]
fn the_chart_publishes_in_one_step_and_leaves_nothing_behind() {
    let Some((helm, plane)) = helm().and_then(|helm| Some((helm, ControlPlane::start()?))) else {
        return;
    };
    let admin = &plane.admin.clone();
    let backups = Backups::new(admin, "helm");
    admin.apply_crds(&backups.crd().to_string());
    backups.create("nightly", "daily");
    let mut spec = publishing_spec();
    spec["match"] = json!({"group": backups.group, "kinds": ["Backup"]});
    let printers = format!("--set-json=printers.backups={spec}");
    let rule = json!({"apiGroups": [backups.group], "resources": ["backups"], "verbs": ["get", "list", "watch", "patch"]});
    let rules = format!("--set-json=extraRules=[{rule}]");
    let upgrade = ["upgrade", RELEASE[0], CHART, RELEASE[1]];
    let (objects, crd) = (backups.all(), crd_path(&backups));

    let first = [
        "--install",
        "--create-namespace",
        "--set=publish.columns=true",
        &printers,
        &rules,
    ];
    run(helm, admin, &[&upgrade, &first]).success();
    let installation = Installation::existing(plane);
    installation.install_kueue();
    let server = installation.serve(&[]);
    await_published(&backups);
    let count_printers = || admin.get(PRINTERS)["items"].as_array().unwrap().len();
    assert!(count_printers() > 1);

    // The shipped Printers go although they began as hooks, and the admin's own is adopted.
    let bundle = installation.ca_bundle();
    let no_columns = printers.replace(r#""columns":true"#, r#""columns":false"#);
    let hook = run_with_hook(helm, &installation, &[&upgrade, &[&no_columns, &rules]]);
    assert_eq!(hook.last().unwrap(), "--only=columns,summaries");
    assert!(!has_traces(admin, &[&objects, &crd]));
    assert_eq!(count_printers(), 1);
    backups.await_headline("nightly", Some("Plan:  daily"));
    assert_eq!(backups.table()[0], ["NAME", "AGE"]);
    assert!(hooked(admin, "columns").is_empty());

    // This upgrade takes no right away, so it has no hook. The caBundle and the rules are the
    // server's by now, and Helm must neither conflict with them nor drop them.
    let values =
        "--set=image.repository=example.com/precis,image.tag=2,replicas=3,args={--log-level=debug}";
    eventually("the rule is back", || !hooked(admin, "stamps").is_empty());
    run(helm, admin, &[&upgrade, &[&no_columns, &rules, values]]).success();
    let deployment =
        admin.get("/apis/apps/v1/namespaces/kubectl-precis/deployments/kubectl-precis");
    let container = &deployment["spec"]["template"]["spec"]["containers"][0];
    assert_eq!(deployment["spec"]["replicas"], 3);
    assert_eq!(
        [&container["image"], &container["args"][0]],
        ["example.com/precis:2", "--log-level=debug"]
    );
    assert_eq!(
        (installation.ca_bundle(), hooked(admin, "stamps")),
        (bundle, vec![backups.resource()])
    );
    assert_eq!(server.logged("injected the caBundle").len(), 1);

    let team = Team::new(admin, "team");
    team.submit_and_wait("train");
    run_with_hook(helm, &installation, &[&["uninstall"], &RELEASE]);
    assert!(!has_traces(admin, &[&team.jobs(), &objects, &crd]));
    let kinds = "crds,clusterroles,clusterrolebindings,mutatingwebhookconfigurations,validatingadmissionpolicies,deploy,jobs";
    let ours = [
        "get",
        kinds,
        "-A",
        "-l=app.kubernetes.io/name=kubectl-precis",
        "-o=name",
    ];
    eventually("nothing is left", || {
        admin.kubectl(&ours).success().is_empty()
    });
}
