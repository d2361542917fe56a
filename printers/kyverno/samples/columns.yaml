# args: get cpol,mpol,polr,polex -A
# Every rule is counted, and no action is claimed for a policy that cannot fail.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: defaults}
spec:
  validationFailureAction: Audit
  rules:
    - {name: label, match: {resources: {kinds: [Pod]}}, mutate: {patchStrategicMerge: {metadata: {labels: {a: b}}}}}
    - {name: quota, match: {resources: {kinds: [Namespace]}}, generate: {kind: ResourceQuota, name: starter}}
status: {ready: true}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: mixed}
spec:
  rules:
    - {name: a, match: {resources: {kinds: [Pod, apps/v1/Deployment]}}, validate: {deny: {}}}
    - {name: b, match: {resources: {kinds: [Pod, Job, Service]}}, validate: {failureAction: Enforce, deny: {}}}
---
apiVersion: policies.kyverno.io/v1beta1
kind: MutatingPolicy
metadata: {name: patches}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
status: {conditionStatus: {ready: true}}
---
apiVersion: wgpolicyk8s.io/v1alpha2
kind: PolicyReport
metadata: {name: 0b1e, namespace: shop}
scope: {kind: Pod, namespace: shop, name: web}
summary: {pass: 3, fail: 2, skip: 1}
results:
  - {source: kyverno, policy: team, rule: has-team, result: fail, severity: high, message: team is missing}
  - {source: kyverno, policy: shop/team, rule: has-team, result: skip, properties: {exceptions: legacy}}
  - {source: KyvernoValidatingPolicy, policy: team, result: pass}
  - {source: ValidatingAdmissionPolicy, policy: vpol-team, result: fail, message: refused natively}
---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata: {name: legacy, namespace: kyverno}
spec:
  background: false
  exceptions:
    - {policyName: shop/team, ruleNames: [has-*]}
    - {policyName: gone, ruleNames: ["*"]}
  match: {any: [{resources: {kinds: [Pod], names: [web]}}]}
  conditions: {all: [{key: "{{ request.object.metadata.labels.app }}", operator: Equals, value: shop}]}
