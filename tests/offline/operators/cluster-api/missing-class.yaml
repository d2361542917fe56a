# why: "The ClusterClass standard-v2 does not exist."
# args: ["clusters.cluster.x-k8s.io/prod", "-n", "capi-missing-class"]
# now: "2026-12-25T21:14:18Z"
# states: ["Blocked", "Failed"]
# says: [["standard-v2"]]
# absent: ["Nothing to fix"]
--- {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {creationTimestamp: '2026-12-25T20:38:19Z', generation: 1, name: prod, namespace: capi-missing-class, uid: u1}, spec: {topology: {classRef: {name: standard-v2}, version: v1.34.0}}, status: {conditions: [{lastTransitionTime: '2026-12-25T20:38:21Z', message: 'failed to retrieve ClusterClass capi-missing-class/standard-v2: ClusterClass.cluster.x-k8s.io "standard-v2" not found', observedGeneration: 1, reason: ReconcileFailed, status: 'False', type: TopologyReconciled}]}}
