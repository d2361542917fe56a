apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: podgroups.scheduling.volcano.sh
spec:
  match:
    group: scheduling.volcano.sh
    kinds: [PodGroup]
    shortNames: {PodGroup: [pg]}
  imports: [volcano-common]
  related:
    # Only an annotation links a Pod to its group, so they are sought only while some should run and do not.
    - name: members
      kind: Pod
      role: parts
      selector: "variables.isStarting ? {} : null"
      filter: item.metadata.annotations['scheduling.k8s.io/group-name'] == self.metadata.name
  variables:
    - {name: phase, expression: "self.?status.?phase.orValue('')"}
    - {name: isWaiting, expression: "variables.phase in ['Pending', 'Inqueue']"}
    - {name: started, expression: "['running', 'succeeded', 'failed'].map(k, self.?status[?k].orValue(0)).sum()"}
    # The phase is Running once enough Pods are bound to nodes.
    - name: isStarting
      expression: >-
        variables.phase == 'Running' && (self.status.?running.orValue(0) == 0 || variables.started < self.spec.?minMember.orValue(1))
    # The scheduler never clears this condition, so it counts only while the group waits.
    - {name: why, expression: "isTrue(self, 'Unschedulable') ? said(condition(self, 'Unschedulable')) : ''"}
    - {name: needs, expression: "self.spec.?minResources.orValue({})"}
    - {name: ceiling, expression: "related.queue[0].spec.?capability.orValue({})"}
    - name: tooLarge
      expression: >-
        variables.needs.filter(r, isCapped(variables.ceiling, r) && quantity(variables.needs[r]) > quantity(variables.ceiling[r]))
    # What kept it out of the queue is only in a Normal Event. The warnings repeat the condition.
    - name: refusal
      expression: >-
        events(self).filter(e, e.type == 'Normal' && e.reason == 'Unschedulable' && now - timestamp(e.time) < duration('20m'))
        [?0].?message.orValue(variables.why)
  states:
    - when: variables.isWaiting && variables.queueProblem != ''
      state: Blocked
      messageExpression: variables.queueProblem
      next: kubectl get queues.scheduling.volcano.sh
    - when: variables.isWaiting && size(variables.tooLarge) > 0
      state: Blocked
      messageExpression: >-
        variables.tooLarge.map(r, 'needs ' + text(variables.needs[r]) + ' ' + r + ', and the queue ' + variables.queue
          + ' may never hold more than ' + text(variables.ceiling[r]))
      next: Waiting will not help. Ask for less, use another queue, or raise the queue's capability.
    - when: variables.phase == 'Pending'
      state: Waiting
      messageExpression: "['the queue ' + variables.queue + ' has not let it in', variables.refusal]"
    - when: variables.phase == 'Inqueue'
      state: Waiting
      messageExpression: "['its Pods are not all placed', variables.why]"
    - when: variables.phase == 'Unknown'
      state: Blocked
      messageExpression: "['some of its Pods run, and the rest cannot be placed', variables.why]"
    - when: variables.isStarting
      state: Progressing
      messageExpression: >-
        'its Pods have nodes, and ' + string(self.status.?running.orValue(0)) + ' of ' + string(self.spec.?minMember.orValue(1)) + ' run'
      progressDeadlineSeconds: 3600
    - when: variables.phase == 'Running'
      state: Running
      messageExpression: count(self.status.?running.orValue(0), 'Pod') + ' running'
    # The phase is Completed once its Pods have ended, well or not.
    - when: variables.phase == 'Completed' && self.status.failed > 0 && self.status.?succeeded.orValue(0) < self.spec.?minMember.orValue(1)
      state: Failed
      messageExpression: count(self.status.failed, 'Pod') + ' failed'
    - when: variables.phase == 'Completed'
      state: Finished
      message: its Pods have ended
      messageExpression: "'enough of its Pods succeeded, and ' + string(self.status.failed) + ' failed'"
  columns:
    - {name: Queue, expression: variables.queue}
    - {name: Phase, jsonPath: .status.phase}
    - {name: Running, type: usage, expression: "[self.status.?running.orValue(0), self.spec.minMember]"}
  fields:
    - {name: For, expression: "self.metadata.ownerReferences.map(o, o.kind + ' ' + o.name)"}
    - {name: Queue, expression: variables.queueAndState}
    - {name: Priority, jsonPath: .spec.priorityClassName}
    - {name: Gang, expression: "count(self.spec.minMember, 'Pod')"}
    - name: Needs
      eachExpression: variables.needs.map(r, r)
      columns:
        - {name: Resource, expression: item}
        - {name: Wants, type: quantity, expression: "variables.needs[item]"}
        - {name: Queue holds, type: quantity, expression: "related.queue[0].status.allocated[item]"}
        - {name: Of at most, type: quantity, when: "isCapped(variables.ceiling, item)", expression: "variables.ceiling[item]"}
