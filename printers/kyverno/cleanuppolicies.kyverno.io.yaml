# Kyverno's CleanupPolicy and ClusterCleanupPolicy.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: cleanuppolicies.kyverno.io
spec:
  match:
    group: kyverno.io
    kinds: [ClusterCleanupPolicy, CleanupPolicy]
    shortNames: {ClusterCleanupPolicy: [ccleanpol], CleanupPolicy: [cleanpol]}
  extends: kyverno-base
  states:
    - when: condition(self, 'Ready').status == 'False'
      state: Blocked
      messageExpression: condition(self, 'Ready').message
    - when: isOverdue(self.spec.schedule, self.status.lastExecutionTime)
      state: Unknown
      messageExpression: "'overdue: it last ran ' + relative(self.status.lastExecutionTime)"
      next: Check that Kyverno's cleanup controller runs, and that it may list and delete these kinds.
    - when: has(self.status.lastExecutionTime)
      state: Ready
      messageExpression: "'last ran ' + relative(self.status.lastExecutionTime)"
    - {state: Unknown, message: no run is recorded}
  columns:
    - {name: Schedule, jsonPath: .spec.schedule}
    - {name: Deletes, expression: kyvernoMatch(self.spec.match).kinds.distinct().cut(3)}
    - {name: Last run, type: date, jsonPath: .status.lastExecutionTime}
  fields:
    - {name: About, type: lines, priority: 1, expression: variables.about}
    - {name: Schedule, jsonPath: .spec.schedule}
    - {name: Deletes, type: lines, expression: kyvernoMatch(self.spec.match).lines}
    - {name: Exclude, type: lines, expression: kyvernoMatch(self.spec.exclude).lines}
    - {name: When, type: lines, expression: "kyvernoConditions(self.spec.?conditions)", default: always}
    - {name: Variables, type: lines, limit: 10, expression: kyvernoContext(self.spec.context)}
    - {name: Propagation, jsonPath: .spec.deletionPropagationPolicy}
