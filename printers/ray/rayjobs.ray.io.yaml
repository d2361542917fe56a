apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: rayjobs.ray.io
spec:
  match: {group: ray.io, kinds: [RayJob]}
  extends: queued-job
  related:
    - name: pods
      kind: Pod
      selector: "self.status.rayClusterName == '' ? null : {'ray.io/cluster': self.status.rayClusterName}"
    # The Job that submits the work to Ray. Its Pod has none of the cluster's labels.
    - {name: submitter, group: batch, kind: Job, ownedBy: self}
    - {name: submitterPods, kind: Pod, ownedBy: related.submitter, role: pods}
  variables:
    - {name: stage, expression: "self.?status.jobDeploymentStatus.orValue('')"}
    - {name: cluster, expression: "self.?status.rayClusterStatus.orValue({})"}
    - {name: error, expression: "[self.status.?reason, cut(squash(self.status.?message), 300)].compact().join('; ')"}
  states:
    # jobStatus stays FAILED until the cluster of the failed try is gone.
    - when: variables.stage == 'Retrying'
      state: Progressing
      messageExpression: "['KubeRay is retrying it after ' + count(self.status.?failed.orValue(1), 'failure'), variables.error]"
    - when: variables.stage == 'ValidationFailed'
      state: Failed
      messageExpression: variables.error
      next: KubeRay does not look at it again. Correct that, delete it and submit it anew.
    - when: variables.stage == 'Failed' || self.status.jobStatus == 'FAILED'
      state: Failed
      messageExpression: variables.error
    - {when: "self.status.jobStatus == 'STOPPED'", state: Finished, message: it was stopped}
    - {when: "variables.stage == 'Complete'", state: Finished, message: succeeded}
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - when: self.status.jobStatus == 'RUNNING' && variables.cluster.?readyWorkerReplicas.orValue(0) < variables.cluster.desiredWorkerReplicas
      state: Progressing
      messageExpression: >-
        'it runs with ' + text(variables.cluster.?readyWorkerReplicas.orValue(0)) + '/'
          + text(variables.cluster.desiredWorkerReplicas) + ' workers ready'
    - {when: "self.status.jobStatus == 'RUNNING'", state: Running}
    - when: variables.stage == 'Waiting'
      state: Blocked
      message: it waits for its user to submit the Ray job
      next: Submit the job to the cluster, and put its id in spec.jobId.
    - when: variables.stage == 'Initializing'
      state: Progressing
      message: its cluster is starting
      progressDeadlineSeconds: 3600
      sinceExpression: self.status.startTime
    - {when: "variables.stage != ''", state: Progressing, messageExpression: "'its deployment is ' + variables.stage"}
  columns:
    - {name: Cluster, jsonPath: .status.rayClusterName, priority: 1}
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - {name: Ray job, expression: "[self.status.?jobId, self.status.?jobStatus].compact()"}
    - {name: Cluster, jsonPath: .status.rayClusterName}
    - {name: Dashboard, jsonPath: .status.dashboardURL}
    - {name: Images, expression: "images([self.spec.rayClusterSpec.headGroupSpec.template])", limit: 3}
