# args: --all-related --now 2026-12-30T10:47:58Z
# Recorded from Kyverno v1.19.0. The cleanup controller was forbidden to list Jobs: it deleted none, and recorded a run.
apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata: {creationTimestamp: '2026-12-30T10:43:03Z', name: native}
spec:
  autogen:
    podControllers:
      controllers: []
    validatingAdmissionPolicy: {enabled: true}
  matchConstraints:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: shop}
    resourceRules:
    - apiGroups: ['']
      apiVersions: [v1]
      operations: [CREATE]
      resources: [configmaps]
  validations:
  - {expression: has(object.data)}
status:
  autogen: {}
  conditionStatus:
    conditions:
    - {lastTransitionTime: '2026-12-30T10:43:03Z', message: Webhook configured., reason: Succeeded, status: 'True', type: WebhookConfigured}
    - {lastTransitionTime: '2026-12-30T10:46:00Z', message: Policy is ready for reporting., reason: Succeeded, status: 'True',
      type: RBACPermissionsGranted}
    message: ''
    ready: true
  generated: true
---
apiVersion: kyverno.io/v2
kind: GlobalContextEntry
metadata: {creationTimestamp: '2026-12-30T10:43:03Z', name: informer}
spec:
  kubernetesResource: {group: apps, resource: deployments, version: v1}
---
apiVersion: kyverno.io/v2
kind: GlobalContextEntry
metadata: {creationTimestamp: '2026-12-30T10:43:03Z', name: never-worked}
spec:
  apiCall: {method: GET, refreshInterval: 10s, retryLimit: 3, urlPath: /api/v1/namespaces/shop/configmaps/absent}
---
apiVersion: kyverno.io/v2
kind: GlobalContextEntry
metadata: {creationTimestamp: '2026-12-30T10:43:03Z', name: source-deleted}
spec:
  apiCall: {method: GET, refreshInterval: 10s, retryLimit: 3, urlPath: /api/v1/namespaces/dev/configmaps/source}
status: {lastRefreshTime: '2026-12-30T10:43:03Z'}
---
apiVersion: kyverno.io/v2
kind: GlobalContextEntry
metadata: {creationTimestamp: '2026-12-30T10:43:03Z', name: works}
spec:
  apiCall: {method: GET, refreshInterval: 10s, retryLimit: 3, urlPath: /api/v1/nodes}
status: {lastRefreshTime: '2026-12-30T10:47:54Z'}
---
apiVersion: kyverno.io/v2
kind: ClusterCleanupPolicy
metadata: {creationTimestamp: '2026-12-30T10:46:00Z', name: may-not-list}
spec:
  match:
    any:
    - resources:
        kinds: [Job]
  schedule: '* * * * *'
status: {lastExecutionTime: '2026-12-30T10:47:00Z'}
