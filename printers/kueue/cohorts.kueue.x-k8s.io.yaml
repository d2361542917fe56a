apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: cohorts.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [Cohort]
    shortNames: {Cohort: [co]}
  extends: kueue-queue
  related:
    - name: queues
      group: kueue.x-k8s.io
      kind: ClusterQueue
      filter: item.spec.cohortName == self.metadata.name || item.spec.cohort == self.metadata.name
    - {name: children, group: kueue.x-k8s.io, kind: Cohort, filter: item.spec.parentName == self.metadata.name}
  otherReleases: [.spec.cohort]
  variables:
    - {name: broken, expression: "related.queues.filter(q, state(q) == 'Blocked').map(q, q.metadata.name)"}
  states:
    - when: size(variables.broken) > 0
      state: Blocked
      messageExpression: "'these ClusterQueues admit nothing: ' + variables.broken.join(', ')"
      nextExpression: "'kubectl precis ' + shell('clusterqueue/' + variables.broken[0])"
    - when: size(related.queues) + size(related.children) > 0
      state: Ready
      messageExpression: >-
        [count(size(related.queues), 'ClusterQueue'), size(related.children) > 0 ? count(size(related.children), 'Cohort') : '']
          .compact().join(' and ')
    - {when: size(related.queues) == 0, state: Unknown, message: no ClusterQueue or Cohort belongs to it}
  columns:
    - {name: Parent, jsonPath: .spec.parentName}
    - {name: Queues, expression: "related.queues.map(q, q.metadata.name)"}
  fields:
    - name: Object
      when: "'kubectl-precis.dev/implied' in self.metadata.annotations"
      expression: "'none; the cohort exists because its members name it'"
    - {name: Parent, jsonPath: .spec.parentName}
    - {name: Cohorts, expression: "related.children.map(c, c.metadata.name)"}
    - {name: Weight, jsonPath: .spec.fairSharing.weight}
    - name: Cohort tree
      eachExpression: variables.queue.tree
      limit: 40
      columns:
        - {name: Member, expression: "item.branch + item.name + (item.kind == 'Cohort' ? ' (cohort)' : '')"}
        - {name: Used/Quota, jsonPath: .usage}
        - {name: Waiting, type: integer, expression: nonZero(item.waiting)}
        - {name: Weight, jsonPath: .weight}
        - {name: Share, type: integer, jsonPath: .share}
        - {name: Limits, jsonPath: .limits}
    - name: Quota
      description: Its own and that of everything below it.
      eachExpression: variables.queue.quota
      limit: 20
      columns:
        - {name: Flavor, jsonPath: .flavor}
        - {name: Resource, jsonPath: .resource}
        - {name: Used/Quota, type: usage, expression: "[item.used, item.nominal]"}
        - {name: Borrowed, type: quantity, expression: nonZero(item.borrowed)}
        - {name: Lent, type: quantity, expression: "has(self.spec.parentName) ? nonZero(item.lent) : null"}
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
    - name: By queue
      eachExpression: variables.queue.members
      limit: 20
      columns:
        - {name: Queue, jsonPath: .clusterQueue}
        - {name: Flavor, jsonPath: .flavor}
        - {name: Resource, jsonPath: .resource}
        - {name: Used/Quota, type: usage, expression: "[item.used, item.nominal]"}
        - {name: Borrowed, type: quantity, expression: nonZero(item.borrowed)}
        - {name: Lent, type: quantity, expression: nonZero(item.lent)}
        - {name: May borrow, type: quantity, jsonPath: .borrowingLimit}
        - {name: May lend, type: quantity, jsonPath: .lendingLimit}
    - name: Holding quota
      eachExpression: variables.queue.holders
      limit: 10
      columns:
        - {name: Job, jsonPath: .job}
        - {name: Workload, jsonPath: .workload, priority: 1}
        - {name: Queue, jsonPath: .clusterQueue}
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
        - {name: Queue, jsonPath: .clusterQueue}
        - {name: Priority, jsonPath: .priority}
        - {name: Age, type: date, jsonPath: .since}
        - {name: Wants, jsonPath: .requests}
        - {name: Reason, jsonPath: .reason}
    - name: Cannot start
      eachExpression: variables.cannotStart
      limit: 10
      columns: *waiting
