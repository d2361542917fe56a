apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: prometheus-server
spec:
  # What the kinds that the Prometheus operator runs as StatefulSets share.
  extends: common
  related:
    - {name: sets, group: apps, kind: StatefulSet, role: parts, ownedBy: self}
  functions:
    - {name: wanted, params: [labels], expression: "selector(labels) == '' ? 'any' : selector(labels)"}
  variables:
    - {name: ready, expression: "[self.?status.availableReplicas.orValue(0), self.spec.?replicas.orValue(1) * self.spec.?shards.orValue(1)]"}
    - {name: claim, expression: self.spec.storage.volumeClaimTemplate.spec}
  states:
    - {when: self.spec.paused, state: Suspended, message: "spec.paused is true, so the operator applies no change"}
    - when: isFalse(self, 'Reconciled')
      state: Blocked
      messageExpression: "'the operator cannot apply its spec: ' + said(condition(self, 'Reconciled'))"
    - {when: self.spec.replicas == 0, state: Suspended, message: spec.replicas is 0}
    - when: "!has(self.status.conditions) && has(self.metadata.uid)"
      state: Progressing
      message: the operator has not taken it up
      next: That takes seconds. If it lasts, check that the operator runs, and watches this namespace.
      progressDeadlineSeconds: 600
    # The condition only repeats what its Pods say, even while they start.
    - when: condition(self, 'Available').status in ['False', 'Degraded'] && !has(self.metadata.deletionTimestamp)
      state: Progressing
      messageExpression: >-
        [string(variables.ready[0]) + ' of ' + count(variables.ready[1], 'replica') + ' available',
          known(related.sets) && size(related.sets) > 0 ? '' : cut(said(condition(self, 'Available')), 300)]
      progressDeadlineSeconds: 900
  columns:
    - {name: Ready, type: usage, expression: variables.ready}
    - {name: Version, jsonPath: .spec.version}
  fields:
    - {name: Ready, type: usage, expression: variables.ready}
    - {name: Version, expression: "self.spec.?version.or(self.spec.?image)"}
    - {name: Notice, when: "isTrue(self, 'Reconciled')", expression: "said(condition(self, 'Reconciled'))"}
    - name: Storage
      expression: >-
        has(self.spec.storage.volumeClaimTemplate) && !has(self.spec.storage.emptyDir) && !has(self.spec.storage.ephemeral)
        ? [variables.claim.?resources.requests.storage, variables.claim.?storageClassName].compact() : ['none that outlives a Pod']
    - {name: Retention, expression: "[self.spec.?retention, self.spec.?retentionSize].compact()"}
    - {name: Address, jsonPath: .spec.externalUrl}
