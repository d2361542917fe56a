apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: workloads.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [Workload]
    shortNames: {Workload: [kwl, kueueworkload, kueueworkloads, wl]}
  # The verdict, queue, quota and Pods come from the job diagnosis.
  variables:
    - {name: kueue, expression: kueue(self)}
  columns:
    - {name: Job type, expression: variables.kueue.job.type}
    - {name: Job name, expression: variables.kueue.job.name}
    - {name: LocalQueue, jsonPath: .spec.queueName}
    - {name: ClusterQueue, expression: variables.kueue.clusterQueue}
    - {name: State, expression: state(self)}
    - {name: Place, expression: variables.kueue.place}
    - {name: Priority, jsonPath: .spec.priority, priority: 1}
    - {name: Reason, expression: variables.kueue.reason}
  fields:
    - name: Pod sets
      limit: 5
      expression: >-
        self.spec.podSets.map(set, set.name + ' (' + (has(set.minCount) ? text(set.minCount) + ' to ' : '')
          + text(set.?count.orValue(1))
          + (has(set.topologyRequest.required) ? ', in one ' + set.topologyRequest.required : '') + ')')
    - {name: Checks, expression: "self.status.admissionChecks.map(check, check.name + ' ' + check.state)"}
    - {name: Time limit, type: duration, jsonPath: .spec.maximumExecutionTimeSeconds}
    - name: Conditions
      priority: 1
      each: .status.conditions[*]
      columns:
        - {name: Type, jsonPath: .type}
        - {name: Status, jsonPath: .status}
        - {name: For, type: age, jsonPath: .lastTransitionTime}
        - {name: Reason, jsonPath: .reason}
        - {name: Message, jsonPath: .message}
