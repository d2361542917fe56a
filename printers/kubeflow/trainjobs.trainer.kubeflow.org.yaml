apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: trainjobs.trainer.kubeflow.org
spec:
  match: {group: trainer.kubeflow.org, kinds: [TrainJob]}
  extends: queued-job
  related:
    # A TrainJob runs as a JobSet of the same name.
    - {name: pods, kind: Pod, selector: "{'jobset.sigs.k8s.io/jobset-name': self.metadata.name}"}
  variables:
    - {name: parts, expression: "self.?status.jobsStatus.orValue([])"}
  states:
    - {when: holds('Failed'), state: Failed, messageExpression: said('Failed')}
    - {when: holds('Complete'), state: Finished, messageExpression: said('Complete')}
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - when: variables.parts.exists(p, p.ready > 0) && variables.parts.all(p, p.ready >= p.active)
      state: Running
    - {when: size(variables.parts) > 0, state: Progressing, message: not all of its Jobs are ready}
  columns:
    - {name: Runtime, jsonPath: .spec.runtimeRef.name}
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - {name: Runtime, expression: "self.spec.runtimeRef.?kind.orValue('ClusterTrainingRuntime') + '/' + self.spec.runtimeRef.name"}
    - name: Trainer
      expression: "[self.spec.trainer.?numNodes.optMap(n, count(n, 'node')), self.spec.trainer.?image].compact()"
    - name: Jobs
      expression: >-
        variables.parts.map(part, part.name + ' (' + ['active', 'ready', 'succeeded', 'failed', 'suspended']
          .filter(key, part[?key].orValue(0) > 0).map(key, text(part[key]) + ' ' + key).join(', ') + ')')
