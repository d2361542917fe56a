# The other report kinds, and an empty report, which proves nothing.
apiVersion: openreports.io/v1alpha1
kind: ClusterReport
metadata: {name: 77aa}
results:
  - {policy: owners, rule: named, result: error, message: no such key, resources: [{kind: Namespace, name: shop}]}
  - {policy: quotas, result: warn, message: no quota}
---
apiVersion: reports.kyverno.io/v1
kind: EphemeralReport
metadata: {name: 5c5c, namespace: shop}
spec:
  owner: {kind: Pod, name: web}
  summary: {pass: 1}
  results: [{policy: team, rule: has-team, result: pass}]
---
apiVersion: wgpolicyk8s.io/v1alpha2
kind: ClusterPolicyReport
metadata: {name: empty}
summary: {pass: 0, fail: 0}
