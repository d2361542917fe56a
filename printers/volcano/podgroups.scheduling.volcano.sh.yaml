apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: podgroups.scheduling.volcano.sh
spec:
  match:
    group: scheduling.volcano.sh
    kinds: [PodGroup]
    shortNames: {PodGroup: [pg]}
  extends: volcano-common
  variables:
    - {name: phase, expression: "self.?status.?phase.orValue('')"}
    - {name: isWaiting, expression: "variables.phase in ['Pending', 'Inqueue']"}
    # The scheduler never clears this condition, so it counts only while the group waits.
    - {name: why, expression: "isTrue(self, 'Unschedulable') ? said(condition(self, 'Unschedulable')) : ''"}
    - {name: needs, expression: "self.spec.?minResources.orValue({})"}
    - {name: ceiling, expression: "related.queue[0].spec.?capability.orValue({})"}
    - name: tooLarge
      expression: variables.needs.filter(r, r in variables.ceiling && quantity(variables.needs[r]) > quantity(variables.ceiling[r]))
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
    - when: variables.isWaiting
      state: Waiting
      messageExpression: >-
        [variables.phase == 'Pending' ? 'the queue ' + variables.queue + ' has not let it in' : 'its Pods are not all placed', variables.why]
    - when: variables.phase == 'Unknown'
      state: Blocked
      messageExpression: "['some of its Pods run, and the rest cannot be placed', variables.why]"
    - when: variables.phase == 'Running'
      state: Running
      messageExpression: count(self.status.?running.orValue(0), 'Pod') + ' running'
    # The phase is Completed once its Pods have ended, well or not.
    - when: variables.phase == 'Completed' && self.status.failed > 0
      state: Failed
      messageExpression: count(self.status.failed, 'Pod') + ' failed'
    - {when: variables.phase == 'Completed', state: Finished, message: its Pods have ended}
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
        - {name: Of at most, type: quantity, expression: "variables.ceiling[item]"}
