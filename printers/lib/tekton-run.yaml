apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: tekton-run
spec:
  # What a TaskRun and a PipelineRun share. Both tell their state in the condition Succeeded.
  extends: runs-common
  functions:
    # A run that fails before its Pod starts may have no completionTime.
    - name: tookOf
      params: [run]
      expression: >-
        elapsed(run.status.startTime, isFalse(run, 'Succeeded') ? condition(run, 'Succeeded').?lastTransitionTime : run.status.?completionTime)
  variables:
    - {name: reason, expression: "reasonOf(self, 'Succeeded')"}
    - {name: report, expression: "said(condition(self, 'Succeeded'))"}
    - {name: hasFailed, expression: "isFalse(self, 'Succeeded')"}
    - {name: hasEnded, expression: "variables.hasFailed || isTrue(self, 'Succeeded')"}
    - {name: timeout, expression: "self.spec.?timeout.or(self.spec.?timeouts.pipeline).orValue('0s')"}
    - {name: hasTimeout, expression: "duration(variables.timeout) > duration('0s')"}
    - name: isOverdue
      expression: >-
        !variables.hasEnded && has(self.status.startTime) && variables.hasTimeout
        && now - timestamp(self.status.startTime) > duration(variables.timeout) + duration('1h')
    - name: source
      expression: >-
        cel.bind(ref, self.spec[?(self.kind == 'TaskRun' ? 'taskRef' : 'pipelineRef')].orValue({}),
          has(ref.resolver) ? 'from the ' + ref.resolver + ' resolver' : ref.?name.orValue('written in the run'))
  states:
    - {when: "isTrue(self, 'Succeeded')", state: Finished, messageExpression: variables.report}
    - when: "!variables.hasEnded && self.spec.status.endsWith('RunPending')"
      state: Suspended
      messageExpression: "'spec.status is ' + self.spec.status"
      next: Remove spec.status to start it.
    - when: variables.reason == '' && has(self.metadata.uid)
      state: Progressing
      message: Tekton has not taken it up
      next: That takes seconds. If it lasts, check that Tekton's controller runs.
      progressDeadlineSeconds: 600
    - when: variables.reason.startsWith('Resolving')
      state: Waiting
      messageExpression: variables.report
      next: If it lasts, check that Tekton's resolvers run.
      progressDeadlineSeconds: 600
    - when: variables.isOverdue
      state: Unknown
      message: it is long past its timeout, and has not been ended
      next: Check that Tekton's controller runs.
    - {when: "condition(self, 'Succeeded').status == 'Unknown'", state: Progressing, messageExpression: variables.report}
