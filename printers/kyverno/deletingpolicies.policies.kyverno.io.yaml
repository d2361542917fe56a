# Kyverno's DeletingPolicy.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: deletingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [DeletingPolicy, NamespacedDeletingPolicy]
    shortNames: {DeletingPolicy: [dpol], NamespacedDeletingPolicy: [ndpol]}
  extends: kyverno-cel-policy
  hide: [Action, Admission, Background, Timeout, Native, Autogen]
  # It has no webhook, so its last run is the only sign of life.
  states:
    - when: isOverdue(self.spec.schedule, self.status.lastExecutionTime)
      state: Unknown
      messageExpression: "'overdue: it last ran ' + relative(self.status.lastExecutionTime)"
      next: Check that Kyverno's cleanup controller runs, and that it may list and delete these resources.
    - when: has(self.status.lastExecutionTime) && self.status.?conditionStatus.ready.orValue(true)
      state: Ready
      messageExpression: "'last ran ' + relative(self.status.lastExecutionTime)"
    - {when: "!has(self.status.conditionStatus.ready)", state: Unknown, message: no run is recorded}
  columns:
    - {name: Schedule, jsonPath: .spec.schedule}
    - {name: Last run, type: date, jsonPath: .status.lastExecutionTime}
  fields:
    - {name: Runs, expression: "'on the schedule ' + self.spec.schedule + ', and deletes what matches'"}
    - {name: When, type: lines, expression: variables.words.when, default: always}
    - {name: Propagation, jsonPath: .spec.deletionPropagationPolicy}
    - {name: Exceptions, type: lines, limit: 10, expression: variables.exceptions}
