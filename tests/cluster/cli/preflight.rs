//! `preflight`, against the API server's own admission. No controller runs.

use std::sync::OnceLock;

use serde_json::{Value, json};

use super::{KUEUE, Shop, assert_has, crd, create};
use crate::harness::{ControlPlane, User, eventually};

/// Policies and webhooks are cluster-wide, so these tests have a control plane of their own.
fn open(name: &'static str) -> Option<Shop> {
    static PLANE: OnceLock<ControlPlane> = OnceLock::new();
    if !ControlPlane::is_available() {
        return None;
    }
    let plane = PLANE.get_or_init(|| {
        let plane = ControlPlane::start_for_group().unwrap();
        let kinds = [
            crd("shop.example.com", "v1", "Widget", "Namespaced"),
            crd(KUEUE, "v1beta2", "Workload", "Namespaced"),
            crd(KUEUE, "v1beta2", "LocalQueue", "Namespaced"),
            crd(KUEUE, "v1beta2", "ClusterQueue", "Cluster"),
            crd(KUEUE, "v1beta2", "ResourceFlavor", "Cluster"),
        ];
        plane
            .admin
            .apply_crds(&kinds.map(|kind| kind.to_string()).join("\n---\n"));
        plane
    });
    plane.admin.create_namespace(name);
    Some(Shop { plane, name })
}

struct Answer {
    code: i32,
    text: String,
}

fn preflight_as(shop: &Shop, user: &User, manifests: &[Value]) -> Answer {
    let file = shop.plane.scratch().join("manifests.yaml");
    let documents: Vec<String> = manifests.iter().map(Value::to_string).collect();
    std::fs::write(&file, documents.join("\n---\n")).unwrap();
    let output = shop
        .command(user, "preflight")
        .arg("-f")
        .arg(file)
        .output()
        .unwrap();
    Answer {
        code: output.status.code().unwrap(),
        text: String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    }
}

/// Admission reads its settings from caches, so the first tries may come too early.
#[track_caller]
#[expect(clippy::print_stderr, reason = "a failed test shows what was said")]
fn check(shop: &Shop, manifests: &[Value], code: i32, words: &[&str]) -> String {
    let mut text = String::new();
    eventually(&format!("it says {words:?}"), || {
        let answer = preflight_as(shop, &shop.plane.admin, manifests);
        text = answer.text.split_whitespace().collect::<Vec<_>>().join(" ");
        eprintln!("{text}");
        answer.code == code && words.iter().all(|word| text.contains(word))
    });
    text
}

fn with(mut object: Value, patch: Value) -> Value {
    json_patch::merge(&mut object, &patch);
    object
}

fn template(cpu: f64) -> Value {
    let container = json!({"name": "app", "image": "app", "resources": {"requests": {"cpu": cpu}}});
    json!({"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [container]}})
}

fn deployment(replicas: u32, template: Value) -> Value {
    json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"},
        "spec": {"replicas": replicas, "selector": {"matchLabels": {"app": "web"}}, "template": template}})
}

fn job(cpu: f64, queue: &str) -> Value {
    let template = with(template(cpu), json!({"spec": {"restartPolicy": "Never"}}));
    json!({"apiVersion": "batch/v1", "kind": "Job",
        "metadata": {"name": "train", "labels": {"kueue.x-k8s.io/queue-name": queue}},
        "spec": {"suspend": true, "parallelism": 2, "template": template}})
}

fn core(shop: &Shop, plural: &str) -> String {
    format!("/api/v1/namespaces/{}/{plural}", shop.name)
}

#[test]
fn sound_manifests_pass_with_no_changes_and_nothing_is_stored() {
    let Some(shop) = open("sound") else { return };
    let mounts = json!([{"name": "app", "image": "app", "volumeMounts": [{"name": "data", "mountPath": "/data"}],
        "env": [{"name": "NODE", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}}]}]);
    let claim = json!({"metadata": {"name": "data"},
        "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}});
    let set = with(
        deployment(
            2,
            with(template(1.0), json!({"spec": {"containers": mounts}})),
        ),
        json!({"kind": "StatefulSet", "spec": {"volumeClaimTemplates": [claim]}}),
    );
    let manifests = [
        deployment(3, template(0.5)),
        set,
        json!({"apiVersion": "batch/v1", "kind": "CronJob", "metadata": {"name": "nightly"},
            "spec": {"schedule": "@daily", "jobTemplate": {"spec": job(1.0, "")["spec"]}}}),
        json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"},
            "spec": {"type": "NodePort", "ports": [{"port": 80}]}}),
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "stringData": {"a": "hunter2"}}),
        with(
            claim,
            json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim"}),
        ),
    ];
    let user = shop.plane.user("sound");
    let binding = json!({"metadata": {"name": "sound"}, "subjects": [{"kind": "User", "name": "sound"}],
        "roleRef": {"kind": "ClusterRole", "name": "cluster-admin"}});
    create(
        &shop.plane.admin,
        "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings",
        &binding,
    );
    eventually("the user may write", || {
        preflight_as(&shop, &user, &manifests).code == 0
    });

    let text = preflight_as(&shop, &user, &manifests).text;
    assert_eq!(
        text.matches("Ready: it would be created").count(),
        6,
        "{text}"
    );
    assert!(
        !text.contains("Changes") && !text.contains("hunter2"),
        "{text}"
    );
    let requests = shop.plane.requests_by(&user);
    let writes = requests
        .iter()
        .filter(|request| !["get", "list"].contains(&&*request.verb));
    assert!(writes.clone().any(|write| write.resource == "pods"));
    assert!(writes.clone().all(|write| write.uri.contains("dryRun=All")));
    assert_eq!(
        shop.found("get deploy,sts,cronjobs,jobs,pods,svc,secrets,pvc"),
        [""; 0]
    );
}

#[test]
fn a_policy_on_pods_refuses_a_deployment_and_its_parameters_are_named() {
    let Some(shop) = open("policy") else { return };
    shop.plane.admin.apply(
        "
{apiVersion: v1, kind: ConfigMap, metadata: {name: registries, namespace: policy}, data: {allowed: trusted/}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: images}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
  validations:
    - {expression: 'size(object.spec.containers) < 9'}
    - {expression: 'object.spec.containers.all(c, c.image.startsWith(params.data.allowed))', message: untrusted image}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: here}
spec:
  policyName: images
  validationActions: [Deny]
  paramRef: {name: registries, parameterNotFoundAction: Deny}
  matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: policy}}}",
    );
    let web = [deployment(1, template(1.0))];
    let words = [
        "ValidatingAdmissionPolicy images refuses its Pods (validation 2 of 2, binding here): untrusted image",
        "ConfigMap policy/registries (data.allowed is trusted/)",
    ];
    check(&shop, &web, 1, &words);

    let binding = "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicybindings/here";
    shop.plane
        .admin
        .patch(binding, &json!({"spec": {"validationActions": ["Warn"]}}));
    check(
        &shop,
        &web,
        0,
        &[
            "Ready",
            "Warnings: ValidatingAdmissionPolicy images warns of its Pods",
        ],
    );
}

#[test]
fn what_admission_adds_is_told_from_defaults() {
    let Some(shop) = open("changes") else { return };
    let limit = json!({"type": "Container", "default": {"memory": "64Mi"}, "max": {"cpu": "2"}});
    let range = json!({"metadata": {"name": "sizes"}, "spec": {"limits": [limit]}});
    create(&shop.plane.admin, &core(&shop, "limitranges"), &range);
    let class = json!({"metadata": {"name": "sandbox"}, "handler": "runsc",
        "scheduling": {"nodeSelector": {"sandbox": "yes"}, "tolerations": [{"key": "sandbox", "operator": "Exists"}]}});
    create(
        &shop.plane.admin,
        "/apis/node.k8s.io/v1/runtimeclasses",
        &class,
    );

    let spec = json!({"spec": {"runtimeClassName": "sandbox", "nodeSelector": {"pool": "a"}}});
    let words = [
        "Pod: sets spec.containers[app].resources.limits.memory to 64Mi",
        "Pod: sets spec.nodeSelector.sandbox to yes",
        "Pod: adds key=sandbox, operator=Exists to spec.tolerations",
    ];
    let text = check(
        &shop,
        &[deployment(1, with(template(0.5), spec))],
        0,
        &words,
    );
    for default in [
        "dnsPolicy",
        "imagePullPolicy",
        "not-ready",
        "requests.cpu",
        "pool",
    ] {
        assert!(!text.contains(default), "{default} in {text}");
    }
    check(
        &shop,
        &[deployment(1, template(3.0))],
        1,
        &["LimitRange sizes refuses its Pods (default cpu)"],
    );
}

#[test]
fn a_quota_must_hold_all_new_pods_and_not_those_that_run_already() {
    let Some(shop) = open("quota") else { return };
    let (admin, quotas) = (&shop.plane.admin, core(&shop, "resourcequotas"));
    let hard = json!({"requests.cpu": "2"});
    create(
        admin,
        &quotas,
        &json!({"metadata": {"name": "budget"}, "spec": {"hard": hard}}),
    );
    let use_up = |used: &str| {
        let status = json!({"status": {"hard": hard, "used": {"requests.cpu": used}}});
        admin.patch(&format!("{quotas}/budget/status"), &status);
    };
    use_up("0");
    check(
        &shop,
        &[deployment(2, template(1.0))],
        0,
        &["it would be created"],
    );
    check(
        &shop,
        &[deployment(3, template(1.0))],
        1,
        &["budget refuses some of its Pods"],
    );

    create(
        admin,
        "/apis/apps/v1/namespaces/quota/deployments",
        &deployment(2, template(1.0)),
    );
    use_up("2");
    check(
        &shop,
        &[deployment(3, template(1.0))],
        1,
        &["ResourceQuota budget refuses its Pods"],
    );
    check(
        &shop,
        &[deployment(2, template(1.0))],
        0,
        &["Ready: it would be updated"],
    );

    let changed = |cpu: f64, strategy: Value| {
        let template = with(
            template(cpu),
            json!({"metadata": {"annotations": {"v": "2"}}}),
        );
        [with(
            deployment(2, template),
            json!({"spec": {"strategy": strategy}}),
        )]
    };
    let one_by_one = json!({"rollingUpdate": {"maxUnavailable": 1}});
    check(
        &shop,
        &changed(1.0, json!({})),
        1,
        &["budget refuses its Pods"],
    );
    check(&shop, &changed(1.0, one_by_one.clone()), 0, &["Ready"]);
    check(
        &shop,
        &changed(2.0, one_by_one),
        0,
        &["Unknown", "ask for more than the old"],
    );
}

#[test]
fn the_claims_of_a_new_stateful_set_are_tried_too() {
    let Some(shop) = open("claims") else { return };
    let (admin, quotas) = (&shop.plane.admin, core(&shop, "resourcequotas"));
    let hard = json!({"requests.storage": "10Gi"});
    create(
        admin,
        &quotas,
        &json!({"metadata": {"name": "disks"}, "spec": {"hard": hard}}),
    );
    let status = json!({"status": {"hard": hard, "used": {"requests.storage": "0"}}});
    admin.patch(&format!("{quotas}/disks/status"), &status);
    for (size, code, words) in [
        ("20Gi", 1, "disks refuses its PersistentVolumeClaims"),
        ("4Gi", 1, "disks refuses some of its claims"),
        ("3Gi", 0, "Ready"),
    ] {
        let claim = json!({"metadata": {"name": "data"},
            "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}});
        let patch = json!({"kind": "StatefulSet", "spec": {"volumeClaimTemplates": [claim]}});
        check(
            &shop,
            &[with(deployment(3, template(1.0)), patch)],
            code,
            &[words],
        );
    }
}

#[test]
fn an_update_may_drop_a_field_but_not_change_an_immutable_one() {
    let Some(shop) = open("updates") else { return };
    let admin = &shop.plane.admin;
    let probed = |probe: Value| {
        let container = json!({"name": "app", "image": "app", "readinessProbe": probe});
        deployment(
            1,
            with(template(1.0), json!({"spec": {"containers": [container]}})),
        )
    };
    let by_http = probed(json!({"httpGet": {"port": 80}}));
    create(
        admin,
        "/apis/apps/v1/namespaces/updates/deployments",
        &by_http,
    );
    let by_tcp = probed(json!({"tcpSocket": {"port": 80}}));
    check(
        &shop,
        &[by_tcp],
        0,
        &["it would be updated", "server-side apply"],
    );

    create(
        admin,
        "/apis/batch/v1/namespaces/updates/jobs",
        &job(1.0, ""),
    );
    let other_image =
        json!({"spec": {"template": {"spec": {"containers": [{"name": "app", "image": "new"}]}}}});
    let words = ["it cannot be updated: spec.template is immutable"];
    check(&shop, &[with(job(1.0, ""), other_image)], 1, &words);
}

#[test]
fn a_webhook_that_is_down_and_pod_security_are_named() {
    let Some(shop) = open("guards") else { return };
    let (admin, web) = (&shop.plane.admin, [deployment(1, template(1.0))]);
    admin.apply(
        "
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: scanner}
webhooks:
  - name: scan.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: scanner, namespace: guards}}
    rules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: guards}}",
    );
    check(
        &shop,
        &web,
        1,
        &[
            "ValidatingWebhookConfiguration scanner refuses its Pods",
            "cannot be called",
        ],
    );

    let labels = json!({"pod-security.kubernetes.io/enforce": "restricted"});
    admin.patch(
        "/api/v1/namespaces/guards",
        &json!({"metadata": {"labels": labels}}),
    );
    let text = check(
        &shop,
        &web,
        1,
        &["Namespace guards refuses its Pods (PodSecurity level restricted)"],
    );
    assert!(!text.contains("Warnings"), "{text}");
}

#[test]
fn a_user_who_may_not_create_pods_is_told_what_was_not_tried() {
    let Some(shop) = open("tenant") else { return };
    let web = [deployment(1, template(1.0))];
    let user = shop.reader(&["widgets"]);
    let answer = preflight_as(&shop, &user, &web);
    assert_has(&answer.text, &["Blocked: you may not apply it"]);
    assert_eq!(answer.code, 1);

    let rules = json!({"rules": [{"apiGroups": ["apps"], "resources": ["deployments"], "verbs": ["create"]}]});
    shop.plane.admin.patch(
        "/apis/rbac.authorization.k8s.io/v1/namespaces/tenant/roles/tenant",
        &rules,
    );
    eventually("the role is in force", || {
        preflight_as(&shop, &user, &web).code == 0
    });
    let words = "Unknown: it would be created, but its Pods could not be tried: you may not create Pods in tenant";
    assert_has(&preflight_as(&shop, &user, &web).text, &[words]);
}

#[test]
fn what_the_files_would_make_is_no_fault_and_what_they_lack_is() {
    let Some(shop) = open("planned") else { return };
    let web = deployment(
        1,
        with(
            template(1.0),
            json!({"spec": {"priorityClassName": "urgent"}}),
        ),
    );
    check(
        &shop,
        std::slice::from_ref(&web),
        1,
        &["its Pods cannot be created", "urgent"],
    );
    let class = json!({"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": "urgent"}, "value": 9});
    check(
        &shop,
        &[class, web],
        0,
        &["PriorityClass urgent is in these files"],
    );

    let thing =
        json!({"apiVersion": "new.example.com/v1", "kind": "Thing", "metadata": {"name": "a"}});
    check(
        &shop,
        std::slice::from_ref(&thing),
        1,
        &["does not serve Thing"],
    );
    let definition = crd("new.example.com", "v1", "Thing", "Namespaced");
    check(
        &shop,
        &[definition, thing],
        0,
        &["Unknown: it needs CustomResourceDefinition"],
    );

    let typo = with(
        deployment(1, template(1.0)),
        json!({"spec": {"replica": 2}}),
    );
    check(&shop, &[typo], 1, &[r#"unknown field "spec.replica""#]);
    let elsewhere = with(
        deployment(1, template(1.0)),
        json!({"metadata": {"namespace": "other"}}),
    );
    check(
        &shop,
        &[elsewhere],
        1,
        &["is in the namespace other, but -n says planned"],
    );
}

#[test]
fn a_queued_job_is_told_whether_there_is_room_now_or_ever() {
    let Some(shop) = open("queued") else { return };
    shop.plane.admin.apply(
        "
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: plain}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: main, namespace: queued}, spec: {clusterQueue: team}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups: [{coveredResources: [cpu], flavors: [{name: plain, resources: [{name: cpu, nominalQuota: 8}]}]}]
status:
  conditions: [{type: Active, status: 'True'}]
  flavorsReservation: [{name: plain, resources: [{name: cpu, total: 4}]}]
  flavorsUsage: [{name: plain, resources: [{name: cpu, total: 4}]}]",
    );
    check(
        &shop,
        &[job(2.0, "main")],
        0,
        &["Ready", "ClusterQueue team has room for it now"],
    );
    check(&shop, &[job(3.0, "main")], 0, &["Waiting", "needs 6 cpu"]);
    for (replicas, code, words) in [
        (4, 0, "has room for it now"),
        (6, 0, "with all 6 replicas, needs 6 cpu"),
        (9, 1, "never start in full"),
    ] {
        let label = json!({"metadata": {"labels": {"kueue.x-k8s.io/queue-name": "main"}}});
        check(
            &shop,
            &[with(deployment(replicas, template(1.0)), label)],
            code,
            &[words],
        );
    }
    check(
        &shop,
        &[job(5.0, "main")],
        1,
        &["never start", "asks for 10 cpu"],
    );
    check(
        &shop,
        &[job(1.0, "mian")],
        1,
        &["never start", "did you mean main?"],
    );
}
