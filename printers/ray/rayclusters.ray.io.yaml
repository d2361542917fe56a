apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: rayclusters.ray.io
spec:
  match: {group: ray.io, kinds: [RayCluster]}
  extends: queued-job
  related:
    - {name: pods, kind: Pod, selector: "{'ray.io/cluster': self.metadata.name}"}
  functions:
    - name: range
      params: [group]
      expression: >-
        !self.spec.?enableInTreeAutoscaling.orValue(false) ? ''
          : ', scales ' + text(group.?minReplicas.orValue(0)) + ' to '
            + (group.?maxReplicas.orValue(2147483647) == 2147483647 ? 'any' : text(group.maxReplicas))
    # A replica is a Pod on each of numOfHosts hosts.
    - name: groupSize
      params: [group]
      expression: >-
        group.?suspend.orValue(false) ? 'suspended' : text(group.?replicas.orValue(0))
          + (group.?numOfHosts.orValue(1) > 1 ? ' x ' + text(group.numOfHosts) + ' hosts' : '') + range(group)
  variables:
    - name: workers
      expression: "text(self.?status.readyWorkerReplicas.orValue(0)) + '/' + text(self.?status.desiredWorkerReplicas.orValue(0))"
  states:
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - {when: holds('ReplicaFailure'), state: Blocked, messageExpression: said('ReplicaFailure')}
    - {when: self.status.state == 'failed', state: Failed, messageExpression: self.status.reason}
    - when: "condition(self, 'HeadPodReady').status == 'False'"
      state: Progressing
      messageExpression: "['its head Pod is not ready', said('HeadPodReady')]"
      progressDeadlineSeconds: 3600
    - when: self.status.?readyWorkerReplicas.orValue(0) < self.status.desiredWorkerReplicas
      state: Progressing
      messageExpression: variables.workers + ' workers ready'
    - {when: "self.status.?state.orValue('') == 'ready' || holds('HeadPodReady')", state: Running}
  columns:
    - {name: Workers, expression: variables.workers}
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - name: Workers
      limit: 4
      expression: >-
        self.spec.workerGroupSpecs.map(group, group.groupName + ' (' + groupSize(group) + ')')
    - {name: Head, jsonPath: .status.head.serviceName}
    - {name: Images, expression: "images([self.spec.headGroupSpec.template])", limit: 3}
