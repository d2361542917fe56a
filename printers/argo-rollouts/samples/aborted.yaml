# args: rollouts,analysisruns
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: shop, namespace: web, uid: shop, generation: 4}
spec:
  replicas: 4
  template: {spec: {containers: [{name: app, image: "shop:2"}]}}
  strategy:
    canary:
      steps: [{setWeight: 25}, {pause: {duration: 10m}}, {analysis: {}}, {setWeight: 50}, {pause: {}}]
status:
  observedGeneration: "4"
  readyReplicas: 4
  currentPodHash: new
  stableRS: old
  phase: Degraded
  abort: true
  message: "RolloutAborted: the update to revision 4 was aborted"
  currentStepIndex: 0
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: shop-old
  namespace: web
  labels: {rollouts-pod-template-hash: old}
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: shop, uid: shop}]
spec: {replicas: 4, template: {spec: {containers: [{name: app, image: "shop:1"}]}}}
status: {replicas: 4, readyReplicas: 4}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: shop-new
  namespace: web
  labels: {rollouts-pod-template-hash: new}
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: shop, uid: shop}]
spec: {replicas: 0, template: {spec: {containers: [{name: app, image: "shop:2"}]}}}
status: {replicas: 0, readyReplicas: 0}
---
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata:
  name: shop-new-4-2
  namespace: web
  labels: {rollouts-pod-template-hash: new}
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: shop, uid: shop}]
spec:
  metrics:
    - {name: error-rate, successCondition: "result[0] < 0.05", provider: {prometheus: {}}}
    - {name: smoke, provider: {job: {}}}
status:
  phase: Failed
  startedAt: "2025-12-31T23:40:00Z"
  metricResults:
    - name: error-rate
      phase: Failed
      count: 2
      successful: 1
      failed: 1
      measurements: [{phase: Successful, value: "[0.01]"}, {phase: Failed, value: "[0.2]"}]
    - {name: smoke, phase: Successful, count: 1, successful: 1}
