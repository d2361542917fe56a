apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: jobs.kubeflow.org
spec:
  match:
    group: kubeflow.org
    kinds: [MPIJob, PyTorchJob, TFJob, XGBoostJob, PaddleJob, JAXJob]
  extends: queued-job
  related:
    # Kinds may share a job's name, so a Pod must also come from this job or from its launcher Job.
    - name: pods
      kind: Pod
      selector: "{'training.kubeflow.org/job-name': self.metadata.name}"
      filter: >-
        item.metadata.?ownerReferences.orValue([]).all(owner,
          owner.kind == 'Job' ? self.kind == 'MPIJob' : owner.uid == self.metadata.uid)
  functions:
    - name: started
      params: [role]
      expression: "cel.bind(part, self.status.replicaStatuses[?role].orValue({}), part.?active.orValue(0) + part.?succeeded.orValue(0))"
  variables:
    # Each kind has its own key for them, such as pytorchReplicaSpecs.
    - {name: roles, expression: "self.spec[self.spec.filter(key, key.endsWith('ReplicaSpecs'))[0]]"}
    # The condition Running means only that the master runs, so each role's Pods are counted.
    - name: short
      expression: >-
        !has(self.status.replicaStatuses) ? [] : variables.roles
          .filter(role, started(role) < variables.roles[role].?replicas.orValue(1))
          .map(role, text(started(role)) + ' of ' + text(variables.roles[role].?replicas.orValue(1)) + ' ' + role)
  states:
    - {when: holds('Failed'), state: Failed, messageExpression: said('Failed')}
    - {when: holds('Succeeded'), state: Finished, messageExpression: said('Succeeded')}
    - {when: self.spec.runPolicy.suspend, state: Suspended, message: spec.runPolicy.suspend is true}
    - {when: holds('Restarting'), state: Progressing, messageExpression: said('Restarting'), progressDeadlineSeconds: 3600}
    - when: holds('Running') && size(variables.short) > 0
      state: Progressing
      messageExpression: "'only ' + variables.short.join(' and ') + ' Pods are running'"
    - {when: holds('Running'), state: Running}
    - {when: holds('Created'), state: Progressing, message: its Pods are not running yet, progressDeadlineSeconds: 3600}
  columns:
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - name: Replicas
      expression: >-
        variables.roles.map(role, role + ' (' + text(variables.roles[role].?replicas.orValue(1))
          + cel.bind(part, self.?status.replicaStatuses[?role].orValue({}), ['active', 'succeeded', 'failed']
              .filter(key, part[?key].orValue(0) > 0).map(key, ', ' + text(part[key]) + ' ' + key).join('')) + ')')
    - {name: Images, expression: "images(variables.roles.map(role, variables.roles[role].template))", limit: 3}
    - {name: Deadline, type: duration, jsonPath: .spec.runPolicy.activeDeadlineSeconds}
