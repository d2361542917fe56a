# args: --all-related
# Three policies share a name. Each gets only its own exceptions and results.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: team}
spec:
  rules: [{name: has-team, match: {resources: {kinds: [Pod]}}, validate: {pattern: {metadata: {labels: {team: "?*"}}}}}]
status: {ready: true}
---
apiVersion: kyverno.io/v1
kind: Policy
metadata: {name: team, namespace: shop}
spec:
  rules: [{name: has-team, match: {resources: {kinds: [Pod]}}, validate: {pattern: {metadata: {labels: {team: "?*"}}}}}]
status: {ready: true}
---
apiVersion: policies.kyverno.io/v1beta1
kind: ValidatingPolicy
metadata: {name: team}
spec:
  validationActions: [Audit, Warn]
  validations: [{expression: "'team' in object.metadata.labels"}]
status: {generated: true, conditionStatus: {ready: true}}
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
---
apiVersion: policies.kyverno.io/v1beta1
kind: PolicyException
metadata: {name: expired, namespace: kyverno}
spec:
  policyRefs: [{kind: ValidatingPolicy, name: team}, {kind: ValidatingPolicy, name: gone}]
  images: [debug:*]
  expiresAt: "2025-12-30T00:00:00Z"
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
