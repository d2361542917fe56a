apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: jobs.batch.volcano.sh
spec:
  match:
    group: batch.volcano.sh
    kinds: [Job]
    shortNames: {Job: [vcjob, vj]}
  imports: [volcano-common]
  related:
    - {name: podGroup, group: scheduling.volcano.sh, kind: PodGroup, ownedBy: "variables.phase == 'Pending' ? [self] : []", role: parts}
    - {name: pods, kind: Pod, ownedBy: self, selector: "{'volcano.sh/job-name': self.metadata.name}"}
  variables:
    - {name: phase, expression: "self.?status.?state.?phase.orValue('')"}
    - {name: replicas, expression: "self.spec.tasks.map(t, t.?replicas.orValue(0)).sum()"}
    - name: counts
      expression: >-
        ['running', 'pending', 'succeeded', 'failed', 'terminating', 'unknown'].filter(k, self.status[?k].orValue(0) > 0)
        .map(k, string(self.status[k]) + ' ' + k).join(', ')
    - {name: pods, expression: "variables.counts == '' ? '' : 'Pods: ' + variables.counts"}
    - {name: why, expression: "said(self.status.state)"}
    # The controller says only in Events that it cannot make the Job's Pods, claims or PodGroup.
    - {name: refusal, expression: "recentEvent(self, ['FailedCreate', 'PVCError', 'PluginError', 'PodGroupError'])"}
    - name: brokenPods
      expression: >-
        known(related.pods) ? related.pods.filter(p, !isTrue(p, 'Ready') && !isFalse(p, 'PodScheduled')
          && p.?status.?phase.orValue('') != 'Succeeded' && needsAPerson(p)) : []
  states:
    - {when: variables.phase == 'Completed', state: Finished, messageExpression: variables.pods}
    - when: variables.phase in ['Failed', 'Terminated']
      state: Failed
      messageExpression: >-
        [variables.phase == 'Terminated' ? 'it was terminated' : '', variables.why, variables.pods,
          self.status.?retryCount.orValue(0) >= self.spec.?maxRetry.orValue(3) ? 'it has used up its retries' : '']
        + (size(variables.brokenPods) > 0 ? [report(variables.brokenPods[0])] : [])
      message: its phase is Failed
      nextExpression: look(variables.brokenPods[0])
    # A policy aborts a Job, and so does `vcctl job suspend`.
    - when: variables.phase == 'Aborted'
      state: Suspended
      messageExpression: "['it was aborted', variables.why, variables.pods]"
      nextExpression: "'vcctl job resume -N ' + shell(self.metadata.name) + inNamespace(self)"
    - when: variables.phase == 'Pending' && variables.queueProblem != ''
      state: Blocked
      messageExpression: variables.queueProblem
      next: kubectl get queues.scheduling.volcano.sh
    - when: variables.phase in ['', 'Pending'] && variables.counts == '' && variables.refusal != ''
      state: Blocked
      messageExpression: "'its controller cannot start it: ' + variables.refusal"
    - when: variables.phase == 'Pending'
      state: Waiting
      message: its Pods have not started
      nextExpression: look(related.queue[0])
    - {when: variables.phase == 'Running' && !has(self.metadata.deletionTimestamp), state: Running, messageExpression: variables.pods}
    - when: variables.phase in ['Restarting', 'Completing', 'Aborting', 'Terminating']
      state: Progressing
      messageExpression: "[variables.phase.lowerAscii(), variables.why, variables.pods]"
      progressDeadlineSeconds: 3600
      sinceExpression: self.status.state.lastTransitionTime
  columns:
    - {name: Queue, expression: variables.queue}
    - {name: Running, type: usage, expression: "[self.status.?running.orValue(0), variables.replicas]"}
    - {name: Gang, jsonPath: .spec.minAvailable}
    - {name: Retries, jsonPath: .status.retryCount, priority: 1}
  fields:
    - {name: Since, type: date, jsonPath: .status.state.lastTransitionTime}
    - {name: Queue, expression: variables.queueAndState}
    - {name: Priority, jsonPath: .spec.priorityClassName}
    - {name: Gang, expression: "string(self.spec.minAvailable) + ' of ' + count(variables.replicas, 'Pod') + ' must start together'"}
    - {name: Retries, expression: "string(self.status.retryCount) + ' of ' + string(self.spec.?maxRetry.orValue(3))"}
    - name: Policies
      expression: >-
        self.spec.policies.map(p, p.action + ' on '
          + (has(p.exitCode) ? 'exit code ' + string(p.exitCode) : (p.?events.orValue([]) + [p.?event.orValue('')]).compact().join(' or ')))
    - name: Tasks
      each: .spec.tasks[*]
      limit: 10
      columns:
        - {name: Task, jsonPath: .name}
        - {name: Replicas, jsonPath: .replicas}
        - {name: Pods, expression: "cel.bind(n, self.status.taskStatusCount[item.name].phase, n.map(p, string(n[p]) + ' ' + p))"}
        - name: Each wants
          expression: >-
            item.template.spec.containers.map(c, cel.bind(limits, c.?resources.?limits.orValue({}),
              cel.bind(requests, c.?resources.?requests.orValue({}),
                requests.map(r, r + '=' + text(requests[r])) + limits.filter(r, !(r in requests)).map(r, r + '=' + text(limits[r]))))).flatten()
        - {name: Image, jsonPath: ".template.spec.containers[*].image"}
    - name: Broken Pods
      when: size(variables.brokenPods) > 1 || variables.phase == 'Running' && variables.brokenPods.all(p, p.status.phase == 'Failed')
      eachExpression: variables.brokenPods
      limit: 5
      columns:
        - {name: Pod, jsonPath: .metadata.name}
        - {name: Node, jsonPath: .spec.nodeName}
        - {name: Message, expression: message(item)}
