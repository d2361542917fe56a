apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: pipelineruns.tekton.dev
spec:
  match:
    group: tekton.dev
    kinds: [PipelineRun]
    shortNames: {PipelineRun: [pr, prs]}
  extends: tekton-run
  functions:
    - {name: taskOf, params: [run], expression: "run.metadata.?labels[?'tekton.dev/pipelineTask'].orValue(run.metadata.name)"}
    # A run that was cancelled, or whose failure the pipeline ignores, is not why the pipeline fails.
    - name: isAtFault
      params: [run]
      expression: isFalse(run, 'Succeeded') && !reasonOf(run, 'Succeeded').matches('Cancelled|FailureIgnored')
  related:
    - {name: runs, refs: self.status.childReferences}
    - name: decisiveRuns
      role: parts
      refs: self.status.childReferences
      filter: "variables.hasFailed || size(variables.failed) > 0 ? isAtFault(item) : !isFalse(item, 'Succeeded')"
  variables:
    - {name: runs, expression: "known(related.runs) ? related.runs : []"}
    - {name: failed, expression: "variables.runs.filter(r, isAtFault(r)).map(r, taskOf(r))"}
    - {name: running, expression: "variables.runs.filter(r, state(r) == 'Running').map(r, taskOf(r))"}
    - {name: open, expression: "size(variables.runs.filter(r, !isTrue(r, 'Succeeded')))"}
    - {name: skipped, expression: "self.?status.skippedTasks.orValue([])"}
    - name: tasks
      expression: (self.?status.pipelineSpec.tasks.orValue([]) + self.?status.pipelineSpec.finally.orValue([])).map(t, t.name)
    - {name: started, expression: "self.?status.childReferences.orValue([]).map(r, r.pipelineTaskName)"}
  states:
    - when: "!isTrue(self, 'Succeeded') && size(variables.failed) > 0"
      state: Failed
      messageExpression: >-
        [(size(variables.failed) == 1 ? 'task ' : 'tasks ') + cut(variables.failed, 5).join(', ') + ' failed',
          !variables.hasEnded ? 'the others are finishing' : variables.reason == 'Failed' ? '' : variables.report]
    - {when: "variables.hasFailed || variables.reason == 'PipelineRunStopping'", state: Failed, messageExpression: variables.report}
    - when: variables.reason == 'Running' && size(variables.running) > 0 && !variables.isOverdue
      state: Running
      messageExpression: "(size(variables.running) == 1 ? 'task ' : 'tasks ') + cut(variables.running, 5).join(', ')"
    - when: variables.reason == 'Running' && size(variables.runs) > 0 && !variables.isOverdue
      state: Progressing
      message: no task runs at the moment
  columns:
    - {name: Pipeline, expression: variables.source}
    - name: Succeeded
      type: usage
      expression: "[size(related.runs.filter(r, isTrue(r, 'Succeeded')).map(r, taskOf(r)).distinct()), size(variables.tasks)]"
      when: size(variables.tasks) > 0
    - {name: Took, type: duration, expression: tookOf(self)}
  fields:
    - {name: Pipeline, expression: variables.source}
    - {name: Parameters, type: lines, limit: 5, expression: "self.spec.params.filter(p, has(p.value)).map(p, parameter(p))"}
    - {name: Took, type: duration, expression: tookOf(self)}
    - name: Timeout
      type: duration
      expression: variables.timeout
      when: variables.hasTimeout && !variables.hasEnded || variables.reason == 'PipelineRunTimeout'
    - name: Tasks
      eachExpression: "variables.runs.sortBy(r, (isTrue(r, 'Succeeded') ? '1' : '0') + r.metadata.?creationTimestamp.orValue(''))"
      limit: 15
      columns:
        - {name: Task, expression: taskOf(item)}
        - {name: State, expression: state(item)}
        - {name: Took, type: duration, expression: tookOf(item)}
        - {name: Run, jsonPath: .metadata.name}
        # The verdict has the message of a run that is the only one in trouble.
        - name: Detail
          expression: message(item)
          when: "!isTrue(item, 'Succeeded') && (size(variables.running) > 0 || variables.open > 1 || variables.hasEnded && !isAtFault(item))"
    - name: Skipped
      type: lines
      expression: variables.skipped.map(t, [t.reason, t.name]).grouped().map(g, g.values.join(', ') + ' (' + g.key + ')')
    - {name: Not started, expression: "variables.tasks.filter(t, !(t in variables.started) && size(variables.skipped.having('name', t)) == 0)"}
    - {name: Results, jsonPath: ".status.results[*].name"}
