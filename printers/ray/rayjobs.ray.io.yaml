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
  states:
    - when: variables.stage in ['Failed', 'ValidationFailed'] || self.status.jobStatus == 'FAILED'
      state: Failed
      messageExpression: "[self.status.?reason, cut(squash(self.status.?message), 300)]"
    - {when: "self.status.jobStatus == 'STOPPED'", state: Finished, message: it was stopped}
    - {when: "variables.stage == 'Complete'", state: Finished, message: succeeded}
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - {when: "self.status.jobStatus == 'RUNNING'", state: Running}
    - {when: "variables.stage == 'Waiting'", state: Waiting, message: for its user to submit the Ray job}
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
