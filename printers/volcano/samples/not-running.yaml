# args: podgroups,vcjob --show-events=false
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: default}
spec: {capability: {cpu: "0", nvidia.com/gpu: "8"}}
status: {state: Open}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: bound, namespace: ml, creationTimestamp: "2025-12-31T23:55:00Z"}
spec: {minMember: 1}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: bound-0, namespace: ml, annotations: {scheduling.k8s.io/group-name: bound}}
spec: {containers: [{name: main, image: "train:none"}]}
status:
  phase: Pending
  containerStatuses: [{name: main, image: "train:none", state: {waiting: {reason: ImagePullBackOff}}}]
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: starting, namespace: ml, creationTimestamp: "2025-12-31T23:55:00Z"}
spec: {minMember: 4}
status: {phase: Running, running: 1}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: enough, namespace: ml}
spec: {minMember: 2}
status: {phase: Completed, succeeded: 2, failed: 1}
---
# A capability of no CPU is no limit.
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: outside, namespace: ml, uid: outside}
spec: {minMember: 1, minResources: {cpu: "4", nvidia.com/gpu: "4"}}
status: {phase: Pending}
---
apiVersion: v1
kind: Event
metadata: {name: outside.1, namespace: ml}
involvedObject: {kind: PodGroup, name: outside, uid: outside}
type: Normal
reason: Unschedulable
message: "queue resource quota insufficient: insufficient nvidia.com/gpu"
lastTimestamp: "2025-12-31T23:59:00Z"
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: refused, namespace: ml, uid: refused}
spec: {minAvailable: 1}
status: {state: {phase: Pending}}
---
apiVersion: v1
kind: Event
metadata: {name: refused.1, namespace: ml}
involvedObject: {kind: Job, name: refused, uid: refused}
type: Warning
reason: FailedCreate
message: 'Error creating pods: [pods "refused-main-0" is forbidden: serviceaccount "trainer" not found]'
lastTimestamp: "2025-12-31T23:59:00Z"
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: exhausted, namespace: ml}
spec: {minAvailable: 1, maxRetry: 2}
status: {state: {phase: Failed}, retryCount: 2}
