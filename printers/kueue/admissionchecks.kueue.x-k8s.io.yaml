apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: admissionchecks.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [AdmissionCheck]
    shortNames: {AdmissionCheck: [ac]}
  otherReleases: [.spec.admissionChecks]
  related:
    - name: queues
      group: kueue.x-k8s.io
      kind: ClusterQueue
      filter: >-
        self.metadata.name in item.spec.?admissionChecks.orValue([])
        || item.spec.admissionChecksStrategy.admissionChecks.exists(check, check.name == self.metadata.name)
  states:
    - {when: "condition(self, 'Active').status == 'True'", state: Ready}
    - when: condition(self, 'Active').status == 'False'
      state: Blocked
      messageExpression: "['not active, so its ClusterQueues admit nothing', condition(self, 'Active').?message]"
      next: An admin must put that right.
    - state: Unknown
      message: its controller has not marked it active, and until then its ClusterQueues admit nothing
      nextExpression: "'Check that the controller ' + self.spec.controllerName + ' is running.'"
  columns:
    - {name: Controller, jsonPath: .spec.controllerName}
    - {name: Parameters, expression: "self.spec.parameters.kind + '/' + self.spec.parameters.name"}
  fields:
    - {name: Controller, jsonPath: .spec.controllerName}
    - {name: Parameters, expression: "self.spec.parameters.kind + '/' + self.spec.parameters.name"}
    - {name: Used by, expression: "related.queues.map(q, q.metadata.name)", default: no ClusterQueue}
