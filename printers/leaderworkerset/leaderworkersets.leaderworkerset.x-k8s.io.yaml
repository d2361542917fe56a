apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: leaderworkersets.leaderworkerset.x-k8s.io
spec:
  match:
    group: leaderworkerset.x-k8s.io
    kinds: [LeaderWorkerSet]
    shortNames: {LeaderWorkerSet: [lws]}
  extends: queued-job
  related:
    - {name: pods, kind: Pod, selector: "{'leaderworkerset.sigs.k8s.io/name': self.metadata.name}"}
  variables:
    - {name: ready, expression: "text(self.?status.readyReplicas.orValue(0)) + '/' + text(self.spec.?replicas.orValue(1))"}
  states:
    - {when: self.spec.replicas == 0, state: Suspended, message: it is scaled to 0}
    - {when: holds('UpdateInProgress'), state: Progressing, messageExpression: "'rolling out; ' + variables.ready + ' groups ready'"}
    # Available may be left from an earlier size or template, so the groups are counted too.
    - when: holds('Available') && self.status.?readyReplicas.orValue(0) < self.spec.?replicas.orValue(1)
      state: Progressing
      messageExpression: variables.ready + ' groups ready'
    - {when: holds('Available'), state: Running, messageExpression: variables.ready + ' groups ready'}
    - when: holds('Progressing')
      state: Progressing
      messageExpression: variables.ready + ' groups ready'
      progressDeadlineSeconds: 3600
  columns:
    - {name: Ready, expression: variables.ready}
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - name: Groups
      expression: variables.ready + ' ready, each of ' + count(self.spec.leaderWorkerTemplate.?size.orValue(1), 'Pod')
    - name: Images
      limit: 3
      expression: images([self.spec.leaderWorkerTemplate.?leaderTemplate, self.spec.leaderWorkerTemplate.?workerTemplate].compact())
