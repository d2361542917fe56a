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
      filter: item.spec.?cohortName.or(item.spec.?cohort).orValue('') == self.metadata.name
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
    - {name: Parent, jsonPath: .spec.parentName}
    - {name: Cohorts, expression: "related.children.map(c, c.metadata.name)"}
    - {name: Weight, jsonPath: .spec.fairSharing.weight}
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
