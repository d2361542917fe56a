apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: jobsets.jobset.x-k8s.io
spec:
  match: {group: jobset.x-k8s.io, kinds: [JobSet]}
  extends: queued-job
  related:
    - {name: pods, kind: Pod, selector: "{'jobset.sigs.k8s.io/jobset-name': self.metadata.name}"}
  variables:
    - {name: parts, expression: "self.?status.replicatedJobsStatus.orValue([])"}
  states:
    - {when: holds('Failed'), state: Failed, messageExpression: said('Failed')}
    - {when: holds('Completed'), state: Finished, messageExpression: said('Completed')}
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - when: variables.parts.exists(p, p.ready > 0) && variables.parts.all(p, p.ready >= p.active)
      state: Running
    - {when: size(variables.parts) > 0, state: Progressing, message: not all of its Jobs are ready}
  columns:
    - {name: Restarts, jsonPath: .status.restarts}
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - name: Jobs
      limit: 4
      expression: >-
        self.spec.replicatedJobs.map(job, job.name + ' (' + text(job.?replicas.orValue(1)) + ' x '
          + count(job.?template.spec.parallelism.orValue(1), 'Pod')
          + variables.parts.having('name', job.name).map(part,
              ['ready', 'succeeded', 'failed'].filter(key, part[?key].orValue(0) > 0).map(key, ', ' + text(part[key]) + ' ' + key)
            ).flatten().join('') + ')')
    - name: Restarts
      when: self.status.restarts > 0
      expression: "text(self.status.restarts) + ' of ' + text(self.spec.?failurePolicy.maxRestarts.orValue(0))"
    - {name: Images, expression: "images(self.spec.replicatedJobs.map(job, job.template.spec.template))", limit: 3}
