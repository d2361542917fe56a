apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: taskruns.tekton.dev
spec:
  match:
    group: tekton.dev
    kinds: [TaskRun]
    shortNames: {TaskRun: [tr, trs]}
  extends: tekton-run
  related:
    - {name: pod, kind: Pod, refs: self.status.podName}
    # Once the run has ended its steps tell more, since the Pod shows skipped steps as failed too.
    - {name: livePod, kind: Pod, role: parts, refs: "variables.hasEnded ? [] : [self.status.podName]"}
  functions:
    - name: outcome
      params: [step]
      expression: >-
        has(step.running) ? (step.name == variables.current[0].name ? 'Running' : 'Waiting')
        : step.?terminationReason.or(step.?terminated.reason).or(step.?waiting.reason).orValue('Waiting')
  variables:
    - {name: steps, expression: "self.?status.steps.orValue([])"}
    # The containers of all steps start at once, and each waits for the one before it.
    - {name: current, expression: "variables.steps.filter(s, has(s.running))"}
    - name: failed
      expression: >-
        variables.steps.filter(s, s.?terminated.exitCode.orValue(0) != 0
          && s.?terminationReason.or(s.terminated.?reason).orValue('') in ['Error', 'OOMKilled'])
    - {name: cutOff, expression: "variables.steps.filter(s, s.?terminated.reason.orValue('') == 'TaskRunTimeout')"}
    - {name: isPodGone, expression: "known(related.pod) && size(related.pod) == 0"}
    - name: memoryLimit
      expression: >-
        !known(related.pod) ? '' : related.pod.map(p, p.spec.containers.having('name', variables.failed[0].container))
          .flatten().map(c, c.?resources.limits.memory.orValue('')).join('')
    - name: log
      expression: >-
        variables.isPodGone ? 'Its Pod is gone, and the log with it.'
        : logOf(self.status.podName, variables.failed[?0].container.orValue(''))
  states:
    - when: variables.hasFailed && variables.failed[0].terminated.reason == 'OOMKilled'
      state: Failed
      messageExpression: >-
        'step ' + variables.failed[0].name + ' was killed for lack of memory ('
        + ['OOMKilled', variables.memoryLimit].compact().join(', limit ') + ')'
      nextExpression: "['Raise the memory limit in its computeResources.', variables.log]"
    # An eviction ends the steps too, and older releases give it the reason Failed.
    - when: >-
        variables.hasFailed && size(variables.failed) > 0 && variables.reason in ['StepFailed', 'Failed', 'FailureIgnored']
        && variables.report.contains('exited with code')
      state: Failed
      messageExpression: "'step ' + variables.failed[0].name + ' exited with code ' + string(variables.failed[0].terminated.exitCode)"
      nextExpression: variables.log
    - when: variables.reason == 'TaskRunTimeout' && size(variables.cutOff) > 0
      state: Failed
      messageExpression: "[variables.report, 'it got no further than step ' + variables.cutOff[0].name]"
      next: If it needs longer, raise its timeout. Tekton deletes the Pod at a timeout, unless keep-pod-on-cancel is set.
    - when: variables.hasFailed
      state: Failed
      messageExpression: >-
        [variables.report] + variables.steps.filter(s, has(s.waiting.message)).map(s, 'step ' + s.name + ': ' + s.waiting.message)
      nextExpression: >-
        variables.reason.matches('^(Failed|FailureIgnored|Step|Sidecar|InitContainer)') ? variables.log
        : variables.reason == 'TaskRunCancelled' ? '' : 'Put that right, and start a new run.'
    - when: variables.reason == 'ExceededResourceQuota'
      state: Blocked
      messageExpression: "'a ResourceQuota refuses its Pod: ' + variables.report.replaceRegex('^.*is forbidden: ', '')"
      nextExpression: "['Tekton tries again until there is room. To see what is used:', 'kubectl describe resourcequota' + inNamespace(self)]"
    - when: variables.reason == 'Running' && size(variables.current) > 0 && !variables.isOverdue
      state: Running
      messageExpression: >-
        'step ' + variables.current[0].name + ', ' + string(variables.steps.map(s, s.name).indexOf(variables.current[0].name) + 1)
        + ' of ' + string(size(variables.steps))
    - {when: "variables.reason in ['Started', 'Pending'] && !variables.isOverdue", state: Progressing, message: its Pod is starting}
  columns:
    - {name: Task, expression: "self.metadata.?labels[?'tekton.dev/pipelineTask'].orValue(variables.source)"}
    - {name: Took, type: duration, expression: tookOf(self)}
    - {name: Pod, jsonPath: .status.podName, priority: 1}
  fields:
    - {name: Task, expression: variables.source}
    - {name: Parameters, type: lines, limit: 5, expression: "self.spec.params.filter(p, has(p.value)).map(p, parameter(p))"}
    - {name: Took, type: duration, expression: tookOf(self)}
    - name: Timeout
      type: duration
      expression: variables.timeout
      when: variables.hasTimeout && !variables.hasEnded || variables.reason == 'TaskRunTimeout'
    - {name: Retries, expression: "string(size(self.status.retriesStatus)) + ' of ' + string(self.spec.retries) + ' used'"}
    - {name: Pod, jsonPath: .status.podName}
    - {name: Log, when: "!variables.hasEnded", expression: "logOf(self.status.podName, variables.current[0].container)"}
    - name: Steps
      eachExpression: variables.steps
      columns:
        - {name: Step, jsonPath: .name}
        - {name: Outcome, expression: outcome(item)}
        - {name: Exit code, jsonPath: .terminated.exitCode, when: "outcome(item) != 'Skipped'"}
        - name: Took
          type: duration
          expression: elapsed(item.terminated.startedAt, item.terminated.finishedAt)
          when: outcome(item) != 'Skipped'
    - {name: Results, jsonPath: ".status.results[*].name"}
