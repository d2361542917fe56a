apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: jobs.batch
spec:
  match: {group: batch, kinds: [Job]}
  extends: queued-job
  states:
    - {when: holds('Failed'), state: Failed, messageExpression: said('Failed')}
    - {when: holds('FailureTarget'), state: Failed, messageExpression: said('FailureTarget')}
    - {when: holds('Complete'), state: Finished, message: succeeded}
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - when: self.status.ready > 0
      state: Running
      messageExpression: count(self.status.ready, 'Pod') + ' ready'
    - when: self.status.active > 0
      state: Progressing
      messageExpression: count(self.status.active, 'Pod') + ' active, none ready'
    - when: self.status.failed > 0
      state: Progressing
      messageExpression: count(self.status.failed, 'Pod') + ' failed; the Job will try again'
    - {when: has(self.status.startTime), state: Progressing, message: it has no Pods yet}
    - {state: Unknown, message: the Job controller has not started it}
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
         has(self.status.failed)
           ? text(self.status.failed) + ' failed (backoffLimit ' + text(self.spec.?backoffLimit.orValue(6)) + ')' : '',
         self.spec.?parallelism.orValue(1) != 1 ? text(self.spec.parallelism) + ' at a time' : ''].compact().join(', ')
    - {name: Images, expression: "images([self.spec.template])", limit: 3}
    - {name: Deadline, type: duration, jsonPath: .spec.activeDeadlineSeconds}
    - {name: Started, type: date, jsonPath: .status.startTime, priority: 1}
    - {name: Owner, expression: "self.metadata.ownerReferences.map(o, o.kind + '/' + o.name)", priority: 1}
