apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: timed, namespace: web, uid: timed, generation: 4}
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
  updatedReplicas: 1
  phase: Paused
  currentStepIndex: 1
  pauseConditions: [{reason: CanaryPauseStep, startTime: "2025-12-31T23:56:00Z"}]
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: gated, namespace: web, uid: gated, generation: 4}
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
  updatedReplicas: 2
  phase: Paused
  currentStepIndex: 4
  pauseConditions: [{reason: CanaryPauseStep, startTime: "2025-12-31T20:00:00Z"}]
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: done, namespace: web, uid: done, generation: 4}
spec:
  replicas: 4
  template: {spec: {containers: [{name: app, image: "shop:2"}]}}
  strategy: {blueGreen: {activeService: shop, previewService: shop-preview}}
status:
  observedGeneration: "4"
  readyReplicas: 4
  currentPodHash: new
  stableRS: new
  updatedReplicas: 4
  phase: Healthy
  blueGreen: {activeSelector: new, previewSelector: new}
  conditions: [{type: Completed, status: "True"}, {type: Available, status: "True"}]
