# Objects by themselves, as a user sees them who may read nothing else.
apiVersion: monitoring.coreos.com/v1
kind: Alertmanager
metadata: {name: main, namespace: monitoring, uid: a, creationTimestamp: "2025-12-31T12:00:00Z"}
spec: {replicas: 2, alertmanagerConfigSelector: {matchLabels: {team: web}}, alertmanagerConfigNamespaceSelector: {}}
status:
  availableReplicas: 1
  conditions:
    - {type: Available, status: Degraded, reason: SomePodsNotReady, message: "pod alertmanager-main-1: 0/3 nodes are available: 3 Insufficient memory.", lastTransitionTime: "2025-12-31T12:01:00Z"}
    - {type: Reconciled, status: "True", lastTransitionTime: "2025-12-31T12:00:00Z"}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: web, namespace: web, uid: b, labels: {release: main}}
spec:
  selector: {matchExpressions: [{key: app, operator: In, values: [web, api]}]}
  endpoints: [{port: metrics, scheme: https, relabelings: [{action: keep, sourceLabels: [zone], regex: a}]}]
