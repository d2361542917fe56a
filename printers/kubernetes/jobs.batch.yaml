apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: jobs.batch
spec:
  match: {group: batch, kinds: [Job]}
  extends: queued-job
  # Its state comes from the diagnosis, which also reads its queue and its Pods.
  variables:
    # With a limit for each index, the API server sets backoffLimit to the largest integer.
    - name: retries
      expression: >-
        self.spec.?backoffLimit.orValue(6) < 2147483647 ? ' (backoffLimit ' + text(self.spec.?backoffLimit.orValue(6)) + ')'
          : has(self.spec.backoffLimitPerIndex) ? ' (backoffLimitPerIndex ' + text(self.spec.backoffLimitPerIndex) + ')' : ''
  columns:
    - name: Completions
      expression: "text(self.?status.succeeded.orValue(0)) + '/' + text(self.spec.?completions.orValue(1))"
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - name: Progress
      when: self.spec.?completions.orValue(1) > 1 || self.spec.?parallelism.orValue(1) != 1 || has(self.status.failed)
      expression: >-
        [text(self.?status.succeeded.orValue(0)) + ' of ' + text(self.spec.?completions.orValue(1)) + ' succeeded',
         has(self.status.failed) ? text(self.status.failed) + ' failed' + variables.retries : '',
         self.spec.?parallelism.orValue(1) != 1 ? text(self.spec.parallelism) + ' at a time' : ''].compact().join(', ')
    - {name: Images, expression: "images([self.spec.template])", limit: 3}
    - {name: Deadline, type: duration, jsonPath: .spec.activeDeadlineSeconds}
    - {name: Started, type: date, jsonPath: .status.startTime, priority: 1}
    - {name: Owner, expression: "self.metadata.ownerReferences.map(o, o.kind + '/' + o.name)", priority: 1}
