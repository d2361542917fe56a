apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: workflows.argoproj.io
spec:
  match:
    group: argoproj.io
    kinds: [Workflow]
    shortNames: {Workflow: [wf]}
  imports: [runs-common]
  functions:
    - {name: templateOf, params: [node], expression: "node.?templateName.or(node.?templateRef.template).orValue('')"}
    # The status does not hold a Pod's name. It ends in the same hash as the node's ID.
    - name: podOf
      params: [node]
      expression: >-
        node.id == self.metadata.name || self.metadata.?annotations[?'workflows.argoproj.io/pod-name-format'].orValue('') == 'v1'
        ? node.id : [self.metadata.name, templateOf(node), node.id.find('[0-9]+$')].compact().join('-')
    # Older releases do not name the container. The phase Error means one of Argo's own, so all are asked for.
    - name: containerOf
      params: [node]
      expression: >-
        node.?message.orValue('').matches('^[a-z0-9-]+: [A-Za-z]* [(]exit code') ? node.message.split(':')[0]
        : node.phase == 'Error' ? '' : 'main'
    - {name: step, params: [node], expression: "['step ' + node.displayName, squash(node.?message.orValue(''))].compact().join(': ')"}
    - {name: starting, params: [node], expression: "has(node.message) ? step(node) : 'step ' + node.displayName + ' is starting'"}
    - {name: argo, params: [verb], expression: "'argo ' + verb + ' ' + shell(self.metadata.name) + inNamespace(self)"}
  related:
    - name: stepPods
      kind: Pod
      selector: "{'workflows.argoproj.io/workflow': self.metadata.name}"
    - name: livePods
      kind: Pod
      role: parts
      selector: "variables.phase == 'Running' ? {'workflows.argoproj.io/workflow': self.metadata.name} : null"
      filter: "!(item.status.phase in ['Succeeded', 'Failed'])"
  variables:
    - {name: phase, expression: "self.?status.phase.orValue('')"}
    - {name: took, expression: "elapsed(self.status.startedAt, self.status.?finishedAt)"}
    - {name: nodes, expression: "self.?status.nodes.orValue({}).map(id, self.status.nodes[id])"}
    - {name: areNodesPacked, expression: has(self.status.compressedNodes) || has(self.status.offloadNodeStatusVersion)}
    # The nodes that do work, with only the last of each step's attempts. The others group them.
    - name: steps
      expression: >-
        (variables.nodes.filter(n, n.type in ['Pod', 'Suspend', 'HTTP', 'Plugin', 'Skipped'] && !n.?nodeFlag.retried.orValue(false))
          + variables.nodes.having('type', 'Retry').filter(r, has(r.children)).map(r, r.children.map(id, self.status.nodes[id])
            .filter(n, n.?nodeFlag.retried.orValue(false)).reverse()).filter(tries, size(tries) > 0).map(tries, tries[0]))
    - {name: failed, expression: "variables.steps.filter(n, n.phase in ['Failed', 'Error']).sortBy(n, n.?finishedAt.orValue(''))"}
    - {name: running, expression: "variables.steps.having('phase', 'Running').filter(n, n.type != 'Suspend')"}
    - {name: pending, expression: "variables.steps.having('phase', 'Pending')"}
    - {name: refused, expression: "variables.pending.filter(n, n.?message.orValue('').contains('forbidden'))"}
    - {name: suspended, expression: "variables.steps.having('phase', 'Running').having('type', 'Suspend')"}
    - name: timers
      expression: >-
        (self.spec.?templates.orValue([]) + self.?status.storedTemplates.orValue({}).map(key, self.status.storedTemplates[key]))
          .filter(t, has(t.suspend.duration)).map(t, t.name)
    - name: locks
      expression: >-
        self.?status.synchronization.mutex.waiting.orValue([]).map(m, [m.mutex, m.?holder.orValue('')])
        + self.?status.synchronization.semaphore.waiting.orValue([]).map(s, [s.semaphore, s.?holders.orValue([]).join(', ')])
    - {name: isLocked, expression: "variables.phase == 'Pending' || variables.nodes.exists(n, has(n.synchronizationStatus.waiting))"}
    - name: logs
      expression: >-
        variables.failed.slice(0, math.least(size(variables.failed), 3)).filter(n, has(n.hostNodeName)).map(n,
          known(related.stepPods) && !related.stepPods.exists(p, p.metadata.name == podOf(n))
          ? 'The Pod of step ' + n.displayName + ' is gone. If its log was archived, it is among the artifacts.' : logOf(podOf(n), containerOf(n)))
  states:
    - when: variables.phase == 'Succeeded'
      state: Finished
      messageExpression: "size(variables.failed) > 0 ? 'it went on after ' + count(size(variables.failed), 'failed step') : ''"
    - when: variables.phase in ['Failed', 'Error']
      state: Failed
      messageExpression: >-
        [size(variables.failed) == 0 || self.status.?message.orValue('').matches('^(Stopped|Max duration)') ? self.status.?message.orValue('') : '']
        + cut(variables.failed.map(n, step(n)), 3)
      nextExpression: "variables.areNodesPacked ? [argo('get')] : variables.logs"
    - when: variables.phase == '' && has(self.metadata.uid)
      state: Progressing
      message: no controller has taken it up
      next: If it lasts, check that the workflow controller runs, watches this namespace, and wants no instance ID label.
      progressDeadlineSeconds: 600
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true, nextExpression: argo('resume')}
    - when: size(variables.refused) > 0
      state: Blocked
      messageExpression: step(variables.refused[0])
      nextExpression: "['Argo tries again until there is room. To see what is used:', 'kubectl describe resourcequota' + inNamespace(self)]"
    - when: size(variables.running) > 0
      state: Running
      messageExpression: >-
        [(size(variables.running) == 1 ? 'step ' : 'steps ') + cut(variables.running.map(n, n.displayName), 5).join(', '),
          size(variables.failed) > 0 ? count(size(variables.failed), 'step') + ' failed so far' : '']
    - when: variables.isLocked && size(variables.locks) > 0
      state: Waiting
      messageExpression: variables.locks.map(lock, ['it needs the lock ' + lock[0], lock[1]].compact().join(', held by '))
    - when: size(variables.pending) == 0 && variables.suspended.exists(n, !(templateOf(n) in variables.timers))
      state: Suspended
      messageExpression: >-
        'step ' + variables.suspended.filter(n, !(templateOf(n) in variables.timers))[0].displayName
        + ' waits until someone resumes it'
      nextExpression: argo('resume')
    - when: size(variables.pending) == 0 && size(variables.suspended) > 0
      state: Waiting
      messageExpression: "'step ' + variables.suspended[0].displayName + ' pauses for a set time'"
    - {when: "variables.phase == 'Pending'", state: Waiting, messageExpression: self.status.message}
    - when: variables.areNodesPacked && related.livePods.exists(p, p.status.phase == 'Running')
      state: Running
    - when: >-
        variables.phase == 'Running' && size(variables.steps) > 0 && size(variables.pending) == 0
        && size(variables.nodes.having('phase', 'Running').having('type', 'Retry')) == 0
      state: Progressing
      message: its steps so far have ended, and no other has started
      next: That takes seconds. If it lasts, check that the workflow controller runs, and search its log for this name.
      progressDeadlineSeconds: 1800
      sinceExpression: variables.steps.map(n, n.?finishedAt).compact().max()
    - when: variables.phase == 'Running'
      state: Progressing
      messageExpression: >-
        size(variables.pending) > 0 ? starting(variables.pending[0])
        : variables.nodes.having('phase', 'Running').having('type', 'Retry').map(n, step(n))
      message: no step is known to run
  columns:
    - {name: Progress, jsonPath: .status.progress}
    - {name: Took, type: duration, expression: variables.took}
    - {name: Template, jsonPath: .spec.workflowTemplateRef.name}
  fields:
    - {name: Template, jsonPath: .spec.workflowTemplateRef.name}
    - {name: Parameters, type: lines, limit: 5, expression: "self.spec.arguments.parameters.filter(p, has(p.value)).map(p, parameter(p))"}
    - {name: Took, type: duration, expression: variables.took}
    - {name: Progress, jsonPath: .status.progress}
    - name: Warnings
      type: lines
      expression: self.status.conditions.filter(c, c.type.matches('Warning|Error') && c.status == 'True').map(c, said(c))
    - {name: Nodes, when: variables.areNodesPacked, expression: "'too many to be kept as plain text; to see them: ' + argo('get')"}
    - name: Steps
      eachExpression: >-
        variables.steps.sortBy(n, string(['Failed', 'Error', 'Pending', 'Running', n.phase].indexOf(n.phase)) + n.?startedAt.orValue(''))
      limit: 10
      columns:
        - {name: Step, jsonPath: .displayName}
        - {name: Phase, jsonPath: .phase}
        - {name: Took, type: duration, expression: "elapsed(item.startedAt, item.?finishedAt)", when: "item.type != 'Skipped'"}
        - {name: Pod, expression: podOf(item), when: "item.type == 'Pod' && has(item.hostNodeName)"}
        - {name: Message, jsonPath: .message}
