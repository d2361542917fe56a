apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: rayclusters.ray.io
spec:
  match: {group: ray.io, kinds: [RayCluster]}
  extends: queued-job
  related:
    - {name: pods, kind: Pod, selector: "{'ray.io/cluster': self.metadata.name}"}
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
        self.spec.workerGroupSpecs.map(group, group.groupName + ' (' + text(group.?replicas.orValue(0))
          + (self.spec.?enableInTreeAutoscaling.orValue(false)
              ? ', scales ' + text(group.?minReplicas.orValue(0)) + ' to ' + text(group.?maxReplicas.orValue('any')) : '') + ')')
    - {name: Head, jsonPath: .status.head.serviceName}
    - {name: Images, expression: "images([self.spec.headGroupSpec.template])", limit: 3}
