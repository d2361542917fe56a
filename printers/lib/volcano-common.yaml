apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: volcano-common
spec:
  # What Volcano's Jobs and PodGroups share: the queue that they name.
  extends: common
  functions:
    # To the scheduler, a capability of no CPU or no memory means that there is no limit.
    - name: isCapped
      params: [capability, resource]
      expression: resource in capability && (quantity(capability[resource]) > 0.0 || !(resource in ['cpu', 'memory']))
  related:
    - {name: queue, group: scheduling.volcano.sh, kind: Queue, refs: "[variables.queue]"}
  variables:
    - {name: queue, expression: "self.spec.?queue.orValue('default')"}
    - name: queueAndState
      expression: >-
        variables.queue + (!known(related.queue) ? '' : size(related.queue) == 0 ? ' (not found)'
          : ' (' + related.queue[0].?status.?state.orValue('no state') + ')')
    # Why the queue will never start it, or ''.
    - name: queueProblem
      expression: >-
        size(related.queue) == 0 ? 'the queue ' + variables.queue + ' does not exist'
        : related.queue[0].status.state != 'Open' ? 'the queue ' + variables.queue + ' is ' + related.queue[0].status.state : ''
