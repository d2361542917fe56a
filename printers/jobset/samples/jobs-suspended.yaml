# args: get jobsets -n lab -o wide --now 2026-01-01T12:00:00Z
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: held, namespace: lab, creationTimestamp: '2026-01-01T11:00:00Z'}
spec: {replicatedJobs: [{name: workers, replicas: 2}]}
status: {replicatedJobsStatus: [{name: workers, active: 0, ready: 0, suspended: 2}]}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: just-resumed, namespace: lab, creationTimestamp: '2026-01-01T11:00:00Z'}
spec: {suspend: false, replicatedJobs: [{name: workers, replicas: 2}]}
status:
  conditions: [{type: Suspended, status: 'False', lastTransitionTime: '2026-01-01T11:59:58Z'}]
  replicatedJobsStatus: [{name: workers, active: 0, ready: 0, suspended: 2}]
