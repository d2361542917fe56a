# args: nodepools --show-events=false
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: general, uid: general}
spec:
  limits: {cpu: "16", memory: 128Gi}
  disruption:
    consolidationPolicy: WhenEmptyOrUnderutilized
    consolidateAfter: 1m
    budgets: [{nodes: 10%}, {nodes: "0", reasons: [Drifted], schedule: 0 20 * * *, duration: 8h}]
  template:
    spec:
      expireAfter: 720h
      nodeClassRef: {group: karpenter.example.com, kind: ExampleNodeClass, name: default}
      requirements:
        - {key: karpenter.sh/capacity-type, operator: In, values: [spot, on-demand]}
        - {key: example.com/generation, operator: Gt, values: ["4"]}
status:
  resources: {cpu: "16", memory: 65011712Ki, nodes: "2"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Event
metadata: {name: general.1, namespace: default}
involvedObject: {kind: NodePool, name: general, uid: general}
type: Normal
reason: DisruptionBlocked
message: No allowed disruptions for disruption reason Drifted due to blocking budget
lastTimestamp: "2025-12-31T23:58:00Z"
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: general-abcde, labels: {karpenter.sh/nodepool: general}}
status: {conditions: [{type: Ready, status: "True"}, {type: Drifted, status: "True", reason: NodePoolDrifted}]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: classless}
spec: {template: {spec: {nodeClassRef: {group: karpenter.example.com, kind: ExampleNodeClass, name: gone}}}}
status:
  conditions:
    - {type: NodeClassReady, status: "False", reason: NodeClassNotFound, message: NodeClass not found on cluster}
    - {type: Ready, status: "False", reason: UnhealthyDependents, message: NodeClassReady=False}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.example.com, kind: ExampleNodeClass, name: default}
      taints: [{key: nvidia.com/gpu, effect: NoSchedule}]
status:
  conditions:
    - {type: Ready, status: "True"}
    - {type: NodeRegistrationHealthy, status: "False", reason: RegistrationFailed, message: Failed to register node}
---
apiVersion: karpenter.example.com/v1
kind: ExampleNodeClass
metadata: {name: default}
status: {conditions: [{type: Ready, status: "True"}]}
