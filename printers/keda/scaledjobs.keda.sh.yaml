apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: scaledjobs.keda.sh
spec:
  match:
    group: keda.sh
    kinds: [ScaledJob]
    shortNames: {ScaledJob: [sj]}
  extends: keda-common
  related:
    - {name: jobs, group: batch, kind: Job, role: parts, selector: "{'scaledjob.keda.sh/name': self.metadata.name}"}
  variables:
    - name: ended
      expression: >-
        related.jobs.filter(j, isTrue(j, 'Complete') || isTrue(j, 'Failed')).sortBy(j, j.metadata.creationTimestamp).reverse()
    - {name: unfinished, expression: size(related.jobs) - size(variables.ended)}
    # Where no Job that succeeds is kept, those that failed tell nothing of the rest.
    - name: hasLastFailed
      expression: isTrue(self, 'Ready') && self.spec.?successfulJobsHistoryLimit.orValue(1) > 0 && isTrue(variables.ended[0], 'Failed')
    - {name: most, expression: "self.spec.?maxReplicaCount.orValue(100)"}
  states:
    - when: isTrue(self, 'Paused')
      state: Suspended
      message: paused
      next: To resume, remove the annotation autoscaling.keda.sh/paused.
    - when: variables.hasLastFailed && variables.unfinished == 0
      state: Failed
      message: its last Job failed
    # While Jobs run, one failure after a success may be a single bad message.
    - when: variables.hasLastFailed && (size(variables.ended) == 1 || isTrue(variables.ended[1], 'Failed'))
      state: Failed
      message: it still starts Jobs, and its latest to end have failed
      nextExpression: look(variables.ended[0])
    - {when: "isTrue(self, 'Ready') && !has(self.metadata.deletionTimestamp)", state: Ready, messageExpression: variables.activity}
  columns:
    - {name: Max, before: Triggers, expression: variables.most}
  fields:
    - name: Jobs
      before: Last active
      expression: >-
        [string(variables.unfinished) + ' unfinished of at most ' + string(variables.most),
          string(size(variables.ended.filter(j, isTrue(j, 'Complete')))) + ' complete',
          string(size(variables.ended.filter(j, isTrue(j, 'Failed')))) + ' failed']
    - {name: Images, before: Last active, jsonPath: ".spec.jobTargetRef.template.spec.containers[*].image"}
    - {name: Strategy, before: Last active, jsonPath: .spec.scalingStrategy.strategy}
