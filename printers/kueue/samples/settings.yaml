# Kueue's smaller kinds, and queues that admit nothing.
apiVersion: v1
kind: List
items:
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: AdmissionCheck
    metadata: {name: capacity}
    spec:
      controllerName: kueue.x-k8s.io/provisioning-request
      parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: atomic}
    status: {conditions: [{type: Active, status: "False", message: the ProvisioningRequest API is not served}]}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ProvisioningRequestConfig
    metadata: {name: atomic}
    spec:
      provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io
      retryStrategy: {backoffLimitCount: 3, backoffBaseSeconds: 60, backoffMaxSeconds: 1800}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: burst}
    spec:
      namespaceSelector: {}
      admissionChecksStrategy: {admissionChecks: [{name: capacity, onFlavors: [racked]}]}
    status:
      conditions:
        - {type: Active, status: "False", message: "Can't admit new workloads: references inactive AdmissionCheck(s): capacity."}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    metadata: {name: burst, namespace: lab}
    spec: {clusterQueue: burst}
    status: {conditions: [{type: Active, status: "False", reason: ClusterQueueIsInactive}]}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    metadata: {name: paused, namespace: lab}
    spec: {clusterQueue: burst, stopPolicy: Hold}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: racked}, spec: {topologyName: halls}}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Topology
    metadata: {name: hall}
    spec: {levels: [{nodeLabel: example.com/rack}, {nodeLabel: kubernetes.io/hostname}]}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 900, description: Paged work}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: idle}, value: -5}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: MultiKueueConfig, metadata: {name: fleet}, spec: {clusters: [east, west, north]}}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: MultiKueueCluster
    metadata: {name: east}
    spec: {clusterSource: {kubeConfig: {locationType: Secret, location: east-config}}}
    status: {conditions: [{type: Active, status: "True"}]}
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: MultiKueueCluster
    metadata: {name: west}
    spec: {kubeConfig: {location: west-config}}
    status: {conditions: [{type: Active, status: "False", message: connection refused}]}
