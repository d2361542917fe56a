use crate::base::document;
use crate::base::object::{GroupKind, Object};
use crate::engine::fake_cluster::{FakeCluster, yaml};
use crate::engine::model::State;
use crate::engine::render;
use crate::engine::snapshot::{Gap, Query, Snapshot};

const SHOP: &str = "
{apiVersion: v1, kind: Namespace, metadata: {name: shop, uid: shop, labels: {env: prod}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, uid: web, labels: {tier: front}},
 spec: {template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app}]}}}}
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-1, namespace: shop, uid: web-1, ownerReferences: [{uid: web}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: web-1-a, namespace: shop, uid: web-1-a, labels: {app: web, hash: '1'},
 ownerReferences: [{uid: web-1, controller: true}]}}
";

const CLUSTER_POLICY: &str = "
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: labels}
spec:
  rules:
    - {name: team, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {failureAction: Enforce, pattern: {a: b}}}
    - {name: editors, match: {any: [{resources: {kinds: [Deployment]}, clusterRoles: [edit]}]}, validate: {deny: {}}}
    - {name: nodes, match: {any: [{resources: {kinds: [Node]}}]}, validate: {pattern: {a: b}}}
";

const REPORTS: &str = "
{apiVersion: wgpolicyk8s.io/v1alpha2, kind: PolicyReport, metadata: {name: web, namespace: shop},
 scope: {kind: Deployment, name: web, uid: web},
 results: [{source: kyverno, policy: labels, rule: autogen-team, result: fail, message: no team}]}
---
{apiVersion: wgpolicyk8s.io/v1alpha2, kind: PolicyReport, metadata: {name: web-1-a, namespace: shop},
 scope: {kind: Pod, name: web-1-a, uid: web-1-a}, results: [{source: kyverno, policy: labels, rule: team, result: pass}]}
---
{apiVersion: wgpolicyk8s.io/v1alpha2, kind: PolicyReport, metadata: {name: old, namespace: shop},
 scope: {kind: Deployment, name: web, uid: old}, results: [{source: kyverno, policy: labels, rule: team, result: error}]}
";

const WEBHOOK: &str = "
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: check, uid: check},
 webhooks: [{name: check.example.com, clientConfig: {caBundle: YQ==, service: {namespace: hooks, name: check}},
   rules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}]}]}
---
{apiVersion: v1, kind: Service, metadata: {name: check, namespace: hooks, uid: s}, spec: {selector: {app: check}, ports: [{port: 443}]}}
---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice,
 metadata: {name: check, namespace: hooks, labels: {kubernetes.io/service-name: check}}, endpoints: [{conditions: {ready: true}}]}
";

fn world(documents: &[&str]) -> FakeCluster {
    let mut world = FakeCluster::default();
    for text in documents {
        world = world.with(document::parse(text).unwrap());
    }
    world
}

/// Each entry as `name/rule action kinds`, with its doubt and its results.
fn listed(world: &FakeCluster, target: &str) -> Vec<String> {
    let mut world = world.clone();
    world.options.policies = true;
    let mut lines = Vec::new();
    for entry in world.describe(target).summary.policies.unwrap() {
        let mut words = vec![
            format!("{}/{}", entry.policy.name, entry.rule),
            entry.action,
            entry.kinds.join(","),
        ];
        words.extend(entry.doubt.map(|doubt| format!("{doubt:?}?")));
        words.extend(entry.results.into_iter().map(|one| one.result));
        words.retain(|word| !word.is_empty());
        lines.push(words.join(" "));
    }
    lines
}

fn status(world: &FakeCluster, target: &str) -> String {
    render::status(&world.describe(target).summary.finding)
}

#[test]
fn a_rule_and_its_copy_are_one_entry_with_the_results_of_both() {
    let world = world(&[SHOP, CLUSTER_POLICY, REPORTS]);
    assert_eq!(
        listed(&world, "Deployment/web"),
        [
            "labels/team Enforce Deployment,Pod fail pass",
            "labels/editors Audit Deployment Requester?"
        ]
    );
    assert_eq!(
        listed(&world, "Pod/web-1-a"),
        ["labels/team Enforce Pod pass"]
    );
}

#[test]
fn results_find_a_rule_whose_copy_has_a_cut_name_and_a_binding() {
    let rule = "r".repeat(60);
    let policies = format!("
{{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {{name: a}},
 spec: {{rules: [{{name: {rule}, match: {{resources: {{kinds: [Pod]}}}}, validate: {{pattern: {{a: b}}}}}}]}}}}
---
{{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {{name: a}},
 spec: {{matchConstraints: {{resourceRules: [{{apiGroups: [apps], apiVersions: [v1], operations: ['*'], resources: ['*']}}]}}}}}}
---
{{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {{name: b}},
 spec: {{policyName: a, validationActions: [Warn]}}}}
---
{{apiVersion: openreports.io/v1alpha1, kind: Report, metadata: {{name: web, namespace: shop}}, scope: {{kind: Deployment, uid: web}},
 results: [{{source: kyverno, policy: a, rule: autogen-{}, result: pass}},
   {{source: ValidatingAdmissionPolicy, policy: a, rule: a, result: warn}}]}}", &rule[..55]);
    assert_eq!(
        listed(&world(&[SHOP, &policies]), "Deployment/web"),
        [
            format!("a/{rule} Audit Deployment,Pod pass"),
            "a/b Warn Deployment warn".to_owned()
        ]
    );
}

#[test]
fn an_action_that_rests_on_unread_labels_is_not_guessed() {
    let policy = "{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: a}, spec: {rules: [{name: b,
      match: {resources: {kinds: [Pod]}}, validate: {pattern: {a: b}, failureAction: Audit,
        failureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {env: prod}}}]}}]}}";
    let mut world = world(&[SHOP, policy]);
    world.denied.push(("Namespace", false));
    assert_eq!(listed(&world, "Pod/web-1-a"), ["a/b Enforce or Audit Pod"]);
}

#[test]
fn a_namespace_lists_what_applies_to_anything_that_can_be_in_it() {
    let world = world(&[SHOP, CLUSTER_POLICY, WEBHOOK]);
    assert_eq!(
        listed(&world, "Namespace/shop"),
        [
            "labels/team Enforce Pod",
            "labels/editors Audit Deployment Requester?",
            "check/check.example.com validate Deployment"
        ]
    );
}

#[test]
fn what_may_not_be_read_is_named_and_its_results_are_kept() {
    let mut world = world(&[SHOP, CLUSTER_POLICY, REPORTS]);
    world.denied.push(("ClusterPolicy", false));
    assert_eq!(
        listed(&world, "Deployment/web"),
        ["labels/team Deployment,Pod fail pass"]
    );
    world.denied.push(("PolicyReport", false));
    world.options.policies = true;
    let text = world.describe("Deployment/web").text;
    assert!(text.contains("none found in what could be read"), "{text}");
    assert!(
        text.contains("ClusterPolicies and PolicyReports (you may not"),
        "{text}"
    );
}

#[test]
fn enforce_is_not_claimed_where_the_engines_webhook_is_not_called() {
    let webhook = "{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: k},
      webhooks: [{name: validate.kyverno.svc-fail, rules: [{resources: [pods]}],
        namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [shop]}]}}]}";
    let world = world(&[SHOP, CLUSTER_POLICY, webhook]);
    assert_eq!(listed(&world, "Pod/web-1-a"), ["labels/team Audit Pod"]);
}

#[test]
fn selectors_see_the_labels_of_templates_of_real_pods_and_of_the_namespace() {
    let with_selector = |selector: &str| {
        let patch = format!(
            "webhooks: [{{name: w, {selector}, clientConfig: {{url: 'https://example.com'}},
              rules: [{{apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ['*']}}]}}]"
        );
        world(&[SHOP, WEBHOOK]).patch("ValidatingWebhookConfiguration/check", &patch)
    };
    for (selector, kinds) in [
        ("objectSelector: {matchLabels: {tier: front}}", "Deployment"),
        ("objectSelector: {matchLabels: {app: web}}", "Pod"),
        ("objectSelector: {matchLabels: {hash: '1'}}", "Pod"),
        (
            "namespaceSelector: {matchLabels: {env: prod}}",
            "Deployment,Pod",
        ),
        (
            "matchConditions: [{expression: a}]",
            "Deployment,Pod Conditions?",
        ),
    ] {
        let found = listed(&with_selector(selector), "Deployment/web");
        assert_eq!(found, [format!("check/w validate {kinds}")], "{selector}");
    }
    let mut elsewhere = with_selector("namespaceSelector: {matchLabels: {env: test}}");
    assert_eq!(listed(&elsewhere, "Deployment/web"), [""; 0]);
    elsewhere.denied.push(("Namespace", false));
    assert_eq!(
        listed(&elsewhere, "Deployment/web"),
        ["check/w validate Deployment,Pod NamespaceLabels?"]
    );
}

#[test]
fn a_namespaces_own_limits_are_listed_for_what_they_limit() {
    let limits = "
{apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: shop}, spec: {hard: {requests.cpu: 4}}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: counts, namespace: shop},
 spec: {hard: {count/deployments.apps: 4, services.nodeports: 0, requests.storage: 1Gi}}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: claims, namespace: shop}, spec: {limits: [{type: PersistentVolumeClaim}]}}";
    let labels = "metadata: {labels: {pod-security.kubernetes.io/enforce: baseline, pod-security.kubernetes.io/warn: restricted}}";
    let world = world(&[SHOP, limits]).patch("Namespace/shop", labels);
    assert_eq!(
        listed(&world, "Deployment/web"),
        [
            "counts/ limit Deployment",
            "baseline/ enforce Pod",
            "compute/ limit Pod",
            "restricted/ warn Deployment,Pod"
        ]
    );
}

#[test]
fn a_failing_report_takes_one_line_and_one_get() {
    let mut world = world(&[SHOP, REPORTS]);
    let outcome = world.describe("Deployment/web");
    assert!(
        outcome.text.contains("Violates:  labels ("),
        "{}",
        outcome.text
    );
    let mut requests = outcome.rounds.concat();
    requests.retain(|query| query.kind.kind == "PolicyReport");
    assert_eq!(requests.len(), 1);
    assert!(requests[0].name.is_some() && outcome.rounds[0].contains(&requests[0]));

    assert!(!world.describe("Pod/web-1-a").text.contains("Violates"));
    world.denied.push(("PolicyReport", false));
    assert!(world.describe("Deployment/web").summary.hidden.is_empty());
}

#[test]
fn no_report_is_asked_for_after_a_denied_list_or_for_a_policy() {
    let mut world = world(&[SHOP, REPORTS]);
    world.denied.push(("PolicyReport", false));
    let mut snapshot = world.describe("Deployment/web").snapshot;
    let list = Query::all(GroupKind::new("wgpolicyk8s.io", "PolicyReport"));
    let requests_for = |snapshot: &mut Snapshot, api_version: &str| {
        let object =
            format!("{{apiVersion: {api_version}, metadata: {{namespace: shop, uid: other}}}}");
        super::violations(snapshot, &Object::new(yaml(&object)));
        snapshot.plan(1).len()
    };
    assert_eq!(requests_for(&mut snapshot, "v1"), 1);
    assert_eq!(requests_for(&mut snapshot, "kyverno.io/v1"), 0);
    snapshot.answer(list, Err(Gap::Denied));
    assert_eq!(requests_for(&mut snapshot, "v1"), 0);
}

#[test]
fn a_webhook_is_ready_only_if_something_can_answer() {
    let target = "ValidatingWebhookConfiguration/check";
    let healthy = world(&[WEBHOOK]);
    assert_eq!(status(&healthy, target), "Ready: 1 endpoint ready");

    let mut unread = healthy.clone();
    unread.denied.push(("EndpointSlice", false));
    assert_eq!(
        unread.describe(target).summary.finding.state,
        State::Unknown
    );

    let crashing = yaml(
        "{apiVersion: v1, kind: Pod, metadata: {name: check-1, namespace: hooks, uid: p, labels: {app: check}},
          spec: {nodeName: n, containers: [{name: app, image: 'app:2'}]},
          status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: InvalidImageName}}}]}}",
    );
    let down = healthy
        .patch(
            "EndpointSlice/check",
            "endpoints: [{conditions: {ready: false}}]",
        )
        .with([crashing]);
    let finding = down.describe(target).summary.finding;
    assert_eq!(
        finding.root_cause().subject.as_ref().unwrap().name,
        "check-1"
    );
    let status = render::status(&finding);
    assert!(
        status.starts_with(
            "Blocked: requests that match webhook check.example.com are refused: \
             Service hooks/check has no ready endpoints: Pod hooks/check-1"
        ),
        "{status}"
    );
}

#[test]
fn a_policy_whose_bindings_are_hidden_is_not_called_unbound() {
    let mut world = world(&["
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: a}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: c}}"]);
    let target = "ValidatingAdmissionPolicy/a";
    assert_eq!(world.describe(target).summary.finding.reason, "Unbound");
    world
        .denied
        .push(("ValidatingAdmissionPolicyBinding", false));
    assert_eq!(world.describe(target).summary.finding.state, State::Unknown);
}

#[test]
fn many_working_webhooks_of_one_configuration_take_one_row() {
    let mut world = world(&[SHOP, WEBHOOK]);
    let mut objects = world.objects.iter_mut();
    let configuration = objects.find(|one| !one["webhooks"].is_null()).unwrap();
    let webhook = &configuration["webhooks"].list()[0];
    let copies = Vec::from_iter((0..6).map(|n| webhook.with("name", format!("w{n}.example.com"))));
    *configuration = configuration.with("webhooks", copies);
    world.options.policies = true;
    let text = world.describe("Namespace/shop").text;
    assert!(text.contains("check (6 webhooks)"), "{text}");
    world.options.wide = true;
    let text = world.describe("Namespace/shop").text;
    assert!(text.contains("check (w5.example.com)"), "{text}");
}
