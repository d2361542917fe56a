apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: cronworkflows.argoproj.io
spec:
  match:
    group: argoproj.io
    kinds: [CronWorkflow]
    shortNames: {CronWorkflow: [cwf, cronwf]}
  imports: [runs-common]
  otherReleases: [.spec.schedule]
  related:
    - name: runs
      group: argoproj.io
      kind: Workflow
      role: parts
      selector: "{'workflows.argoproj.io/cron-workflow': self.metadata.name}"
  variables:
    - {name: schedules, expression: "self.spec.?schedules.orValue([]) + asList(self.spec.?schedule)"}
    - {name: runs, expression: newestFirst(related.runs)}
    # The list in the status lags behind the runs.
    - name: active
      expression: >-
        known(related.runs) ? related.runs.filter(run, isEmpty(run.?status.finishedAt)).map(run, run.metadata.name)
        : self.?status.active.orValue([]).map(run, run.name)
    # Failed runs may be kept for longer than those that came after them.
    - name: hasLastRunFailed
      expression: >-
        variables.runs[0].status.phase in ['Failed', 'Error'] && variables.runs[0].metadata.creationTimestamp >= self.status.lastScheduledTime
    - {name: lastTurn, expression: "[self.metadata.?creationTimestamp, self.?status.lastScheduledTime].compact().max()"}
  states:
    - when: isTrue(self, 'SpecError')
      state: Blocked
      messageExpression: said(condition(self, 'SpecError'))
      next: Correct its spec. No run starts until then.
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - {when: "self.status.phase == 'Stopped'", state: Finished, messageExpression: "'its stop strategy holds: ' + self.spec.stopStrategy.expression"}
    - {when: "isTrue(self, 'SubmissionError')", state: Blocked, messageExpression: "said(condition(self, 'SubmissionError'))"}
    - {when: variables.hasLastRunFailed, state: Failed, message: its last run failed}
    - when: size(variables.active) > 0
      state: Running
      messageExpression: >-
        [cut(variables.active, 3).join(', '), self.spec.?concurrencyPolicy.orValue('') == 'Forbid' ? 'no other run starts until it ends' : '']
    - when: "!has(self.spec.when) && variables.schedules.exists(s, hasMissedATurn(s, variables.lastTurn))"
      state: Unknown
      messageExpression: "'it has missed a turn, and has started no run since ' + variables.lastTurn"
      next: Unless it was suspended or held back by a long run, check that the workflow controller runs.
    - when: has(self.status.lastScheduledTime)
      state: Ready
      messageExpression: "'the last run started ' + relative(self.status.lastScheduledTime)"
    # The controller writes no status before the first run, even if it has refused the spec.
    - state: Unknown
      message: it has not run yet
      next: If it is overdue, check it with argo cron lint. Only the controller's log tells of a wrong schedule or template.
  columns:
    - {name: Schedule, expression: variables.schedules.join('; ')}
    - {name: Last run, type: date, jsonPath: .status.lastScheduledTime}
    - {name: Time zone, jsonPath: .spec.timezone}
  fields:
    - {name: Schedule, expression: "variables.schedules.join('; ') + ' (' + self.spec.?timezone.orValue(\"in the controller's time zone\") + ')'"}
    - {name: Only when, jsonPath: .spec.when}
    - {name: Concurrency, jsonPath: .spec.concurrencyPolicy}
    - {name: Template, jsonPath: .spec.workflowSpec.workflowTemplateRef.name}
    - {name: So far, expression: "[string(self.status.succeeded) + ' succeeded', string(self.status.failed) + ' failed']"}
    - name: Runs
      eachExpression: variables.runs
      limit: 5
      columns:
        - {name: Name, jsonPath: .metadata.name}
        - {name: State, expression: state(item)}
        - {name: Took, type: duration, expression: "elapsed(item.status.startedAt, item.status.?finishedAt)"}
        - {name: Age, type: age, jsonPath: .metadata.creationTimestamp}
