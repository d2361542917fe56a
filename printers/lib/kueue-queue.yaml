apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kueue-queue
spec:
  # What the Printers of Kueue's queues, Cohorts, flavors and Topologies share.
  functions:
    - {name: nonZero, params: [amount], expression: "amount > 0 ? amount : null"}
    - {name: active, expression: "condition(self, 'Active')"}
    - name: taint
      params: [t]
      expression: "t.key + (isEmpty(t.?value) ? '' : '=' + t.value) + ':' + t.effect"
    - name: resume
      params: [target]
      expression: >-
        ['An admin can resume it:', 'kubectl patch ' + target + " --type=merge -p '" + '{"spec":{"stopPolicy":"None"}}' + "'"]
  variables:
    - {name: queue, expression: queue(self)}
    - {name: cannotStart, expression: "variables.queue.waiting.having('state', 'Blocked')"}
    - {name: canStart, expression: "variables.queue.waiting.having('canStart', true)"}
    - {name: areNodesShort, expression: "variables.queue.quota.exists(row, row.freeNow < row.free)"}
    - {name: isStopped, expression: "self.?spec.stopPolicy.orValue('None') != 'None'"}
    - name: load
      expression: >-
        text(self.status.?reservingWorkloads.orValue(0)) + ' holding quota, '
        + text(self.status.?pendingWorkloads.orValue(0)) + ' waiting'
