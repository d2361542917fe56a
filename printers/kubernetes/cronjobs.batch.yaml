apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: cronjobs.batch
spec:
  match: {group: batch, kinds: [CronJob]}
  extends: queued-job
  related:
    - {name: jobs, group: batch, kind: Job, ownedBy: self}
  variables:
    - {name: newestFirst, expression: "related.jobs.sortBy(j, j.metadata.creationTimestamp).reverse()"}
    - {name: last, expression: "variables.newestFirst[0]"}
  states:
    - {when: self.spec.suspend, state: Suspended, message: "spec.suspend is true, so it starts no Jobs"}
    - when: "!(state(variables.last) in ['Finished', 'Failed'])"
      state: Progressing
      messageExpression: "'job/' + variables.last.metadata.name + ' is ' + state(variables.last) + ': ' + message(variables.last)"
    - when: state(variables.last) == 'Finished'
      state: Ready
      messageExpression: "'its last run, job/' + variables.last.metadata.name + ', ' + message(variables.last)"
    - {when: size(self.status.active) > 0, state: Unknown, message: "a Job is active, but cannot be read"}
    - when: timestamp(self.status.lastSuccessfulTime) >= timestamp(self.status.lastScheduleTime)
      state: Ready
      messageExpression: "'its last run succeeded ' + relative(self.status.lastSuccessfulTime)"
    - {when: has(self.status.lastScheduleTime), state: Unknown, message: its last run has not succeeded}
    - {state: Waiting, message: it has not run yet}
  columns:
    - {name: Schedule, jsonPath: .spec.schedule}
    - {name: Last run, type: date, jsonPath: .status.lastScheduleTime}
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - name: Schedule
      expression: >-
        self.spec.schedule + (has(self.spec.timeZone) ? ' (' + self.spec.timeZone + ')' : '')
        + (self.spec.?concurrencyPolicy.orValue('Allow') == 'Allow' ? '' : ', concurrencyPolicy ' + self.spec.concurrencyPolicy)
    - {name: Images, expression: "images([self.spec.jobTemplate.spec.template])", limit: 3}
    - name: Runs
      eachExpression: variables.newestFirst
      limit: 3
      columns:
        - {name: Job, jsonPath: .metadata.name}
        - {name: State, expression: state(item)}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
