apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: jobsets.jobset.x-k8s.io
spec:
  match: {group: jobset.x-k8s.io, kinds: [JobSet]}
  extends: queued-job
  related:
    - {name: pods, kind: Pod, selector: "{'jobset.sigs.k8s.io/jobset-name': self.metadata.name}"}
  functions:
    # A Job that has no Pod is counted nowhere, not even as active.
    - name: started
      params: [job]
      expression: >-
        sum(self.status.replicatedJobsStatus.having('name', job.name)
          .map(part, part.?ready.orValue(0) + part.?succeeded.orValue(0) + part.?failed.orValue(0)))
  variables:
    - {name: parts, expression: "self.?status.replicatedJobsStatus.orValue([])"}
    # Its Jobs are resumed within a second of the JobSet, unless startupPolicy has some wait for others.
    - name: isHeld
      expression: variables.parts.exists(p, p.?suspended.orValue(0) > 0) && variables.parts.all(p, p.?active.orValue(0) == 0)
    - {name: resumed, expression: "condition(self, 'Suspended').?lastTransitionTime.orValue(self.metadata.creationTimestamp)"}
  states:
    - {when: holds('Failed'), state: Failed, messageExpression: said('Failed')}
    - {when: holds('Completed'), state: Finished, messageExpression: said('Completed')}
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - when: variables.isHeld && !holds('Suspended') && now - timestamp(variables.resumed) > duration('2m')
      state: Blocked
      message: it is not suspended, but its Jobs are, and none runs
      next: >-
        Something keeps suspending its Jobs, as Kueue does when their JobSet has no admitted Workload.
        Their Events say who.
    - when: >-
        variables.parts.exists(p, p.ready > 0) && variables.parts.all(p, p.ready >= p.active)
          && self.spec.replicatedJobs.all(job, has(job.dependsOn) || started(job) >= job.?replicas.orValue(1))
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
