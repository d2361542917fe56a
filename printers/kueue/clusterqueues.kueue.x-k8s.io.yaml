apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: clusterqueues.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [ClusterQueue]
    shortNames: {ClusterQueue: [cq]}
  extends: kueue-queue
  otherReleases: [.spec.cohort, .spec.admissionChecks]
  related:
    - name: feeders
      group: kueue.x-k8s.io
      kind: LocalQueue
      filter: item.spec.clusterQueue == self.metadata.name
  functions:
    - name: reserved
      params: [flavor, resource]
      expression: >-
        self.status.flavorsReservation.having('name', flavor).map(f, f.resources.having('name', resource))
          .flatten().map(r, quantity(r.?total.orValue(0))).sum()
  variables:
    - {name: cohort, expression: "self.spec.?cohortName.or(self.spec.?cohort).orValue('')"}
    - name: nominal
      expression: >-
        self.spec.resourceGroups.map(group, group.flavors.map(flavor, flavor.resources.map(resource,
          {'flavor': flavor.name, 'resource': resource.name, 'quota': resource.nominalQuota}))).flatten(2)
  states:
    - when: variables.isStopped
      state: Suspended
      messageExpression: "'stopped (stopPolicy: ' + self.spec.stopPolicy + '), so it admits nothing'"
      nextExpression: resume(shell('clusterqueue/' + self.metadata.name))
    - when: active().status == 'False'
      state: Blocked
      messageExpression: active().message
      next: An admin must create or repair what it names, or take that out of the ClusterQueue.
    - when: active().status == 'True' && !has(self.spec.namespaceSelector)
      state: Blocked
      message: it has no namespaceSelector, so it admits from no namespace
      next: "An admin can open it to all of them with namespaceSelector: {}."
    - {when: active().status == 'True', state: Ready, messageExpression: variables.load}
    - {state: Unknown, message: Kueue has not reported on it}
  columns:
    - {name: Cohort, expression: variables.cohort}
    - {name: Strategy, jsonPath: .spec.queueingStrategy, priority: 1}
    - {name: Admitted, type: integer, jsonPath: .status.admittedWorkloads}
    - {name: Pending, type: integer, jsonPath: .status.pendingWorkloads}
    - name: Fullest
      description: The resource of which the largest share is reserved.
      expression: >-
        variables.nominal.filter(one, quantity(one.quota) > 0.0).map(one, {'one': one, 'used': reserved(one.flavor, one.resource)})
          .sortBy(row, -double(row.used) / quantity(row.one.quota))
          .map(row, formatQuantity(row.used) + '/' + formatQuantity(row.one.quota) + ' ' + row.one.resource)[0]
  fields:
    - name: Order
      expression: "[self.spec.?queueingStrategy.orValue('BestEffortFIFO'), self.spec.?admissionScope.admissionMode].compact()"
    - name: Cohort
      expression: >-
        [variables.cohort, self.spec.?fairSharing.weight.optMap(weight, 'fair-sharing weight ' + text(weight))].compact()
    - name: Namespaces
      expression: "isEmpty(self.spec.namespaceSelector) ? 'all' : selector(self.spec.namespaceSelector)"
      default: none
    - {name: Fed by, expression: "related.feeders.map(q, q.metadata.namespace + '/' + q.metadata.name)", limit: 8}
    - name: Preempts
      expression: >-
        [['withinClusterQueue', self.spec.preemption.?withinClusterQueue.orValue('Never')],
         ['reclaimWithinCohort', self.spec.preemption.?reclaimWithinCohort.orValue('Never')],
         ['borrowWithinCohort', self.spec.preemption.?borrowWithinCohort.policy.orValue('Never')]]
          .filter(rule, rule[1] != 'Never').map(rule, rule[0] + ' ' + rule[1])
      default: never
    - name: Checks
      expression: >-
        self.spec.?admissionChecks.orValue([]) + self.spec.?admissionChecksStrategy.admissionChecks.orValue([])
          .map(check, check.name + (isEmpty(check.?onFlavors) ? '' : ' (on ' + check.onFlavors.join(' and ') + ')'))
    - name: Quota
      eachExpression: variables.queue.quota
      limit: 20
      columns:
        - {name: Flavor, jsonPath: .flavor}
        - {name: Resource, jsonPath: .resource}
        - {name: Used/Quota, type: usage, expression: "[item.used, item.nominal]"}
        - {name: Borrowed, type: quantity, expression: nonZero(item.borrowed)}
        - {name: Lent, type: quantity, expression: nonZero(item.lent)}
        - {name: Free now, type: quantity, jsonPath: .freeNow}
        - {name: Free quota, type: quantity, jsonPath: .free, when: variables.areNodesShort}
        - {name: At most, type: quantity, jsonPath: .capacity, when: "variables.cohort != ''"}
        - {name: May borrow, type: quantity, jsonPath: .borrowingLimit}
        - {name: May lend, type: quantity, jsonPath: .lendingLimit}
    - name: On the Nodes
      eachExpression: variables.queue.nodes
      limit: 20
      columns:
        - {name: Flavor, jsonPath: .flavor}
        - {name: Resource, jsonPath: .resource}
        - {name: Nodes, type: integer, jsonPath: .nodes}
        - {name: Allocatable, type: quantity, jsonPath: .allocatable}
        - {name: Cordoned, type: quantity, expression: nonZero(item.cordoned)}
        - {name: Not ready, type: quantity, expression: nonZero(item.notReady)}
        - {name: In Kueue, type: quantity, expression: nonZero(item.queued)}
        - {name: Outside Kueue, type: quantity, expression: nonZero(item.outside)}
        - {name: Free, type: quantity, jsonPath: .free}
    - name: Cohort tree
      eachExpression: variables.queue.tree
      limit: 12
      columns:
        - {name: Member, expression: "item.branch + item.name + (item.kind == 'Cohort' ? ' (cohort)' : '')"}
        - {name: Used/Quota, jsonPath: .usage}
        - {name: Waiting, type: integer, expression: nonZero(item.waiting)}
        - {name: Weight, jsonPath: .weight}
        - {name: Share, type: integer, jsonPath: .share}
        - {name: Limits, jsonPath: .limits}
    - name: Holding quota
      eachExpression: variables.queue.holders
      limit: 10
      columns:
        - {name: Job, jsonPath: .job}
        - {name: Workload, jsonPath: .workload, priority: 1}
        - {name: State, jsonPath: .state}
        - {name: Priority, jsonPath: .priority}
        - {name: For, type: age, jsonPath: .since}
        - {name: Holds, jsonPath: .requests}
        - {name: Note, jsonPath: .reason}
    - name: Waiting
      eachExpression: variables.canStart
      limit: 10
      columns: &waiting
        - {name: Place, jsonPath: .place}
        - {name: Job, jsonPath: .job}
        - {name: Workload, jsonPath: .workload, priority: 1}
        - {name: Priority, jsonPath: .priority}
        - {name: Age, type: date, jsonPath: .since}
        - {name: Wants, jsonPath: .requests}
        - {name: Reason, jsonPath: .reason}
    - name: Cannot start
      eachExpression: variables.cannotStart
      limit: 10
      columns: *waiting
