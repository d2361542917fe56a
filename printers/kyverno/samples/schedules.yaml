# Policies that delete: on time, overdue and never run.
apiVersion: kyverno.io/v2
kind: ClusterCleanupPolicy
metadata: {name: weekly}
spec:
  schedule: 0 3 * * 0
  match: {any: [{resources: {kinds: [Job]}}]}
  exclude: {any: [{resources: {namespaces: [kube-system]}}]}
  conditions: {all: [{key: "{{ target.status.succeeded }}", operator: GreaterThan, value: 0}]}
status: {lastExecutionTime: "2025-12-28T03:00:00Z"}
---
apiVersion: kyverno.io/v2
kind: CleanupPolicy
metadata: {name: stalled, namespace: shop}
spec: {schedule: "*/5 * * * *", match: {any: [{resources: {kinds: [Pod]}}]}}
status: {lastExecutionTime: "2025-12-28T03:00:00Z"}
---
apiVersion: policies.kyverno.io/v1beta1
kind: DeletingPolicy
metadata: {name: new}
spec:
  schedule: 0 * * * *
  deletionPropagationPolicy: Orphan
  matchConstraints: {resourceRules: [{apiGroups: [batch], apiVersions: [v1], resources: [jobs]}]}
  conditions: [{name: done, expression: has(object.status.completionTime)}]
