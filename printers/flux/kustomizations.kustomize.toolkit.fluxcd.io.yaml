apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kustomizations.kustomize.toolkit.fluxcd.io
spec:
  match:
    group: kustomize.toolkit.fluxcd.io
    kinds: [Kustomization]
    shortNames: {Kustomization: [ks]}
  extends: flux-applier
  variables:
    - {name: applied, expression: "self.?status.?lastAppliedRevision.orValue('')"}
    - {name: running, expression: "has(self.status.lastAppliedRevision) ? 'applied ' + short(self.status.lastAppliedRevision) : ''"}
    - name: lastFailure
      expression: >-
        isFalse(self, 'Ready') ? said(condition(self, 'Ready'))
        : events(self).filter(e, e.type == 'Warning')[?0].?message.orValue(self.?status.?history[?0].?lastReconciledStatus.orValue(''))
  states:
    # Each retry sets Ready back to Unknown, and a health check keeps it there for nearly all of the time.
    - when: >-
        condition(self, 'Ready').status == 'Unknown' && state(self) != 'Suspended' && !has(self.metadata.deletionTimestamp)
        && self.status.history[0].lastReconciledStatus != 'ReconciliationSucceeded'
        && self.status.history[0].metadata.revision == self.status.lastAttemptedRevision
      state: Failed
      messageExpression: "'it is trying again, and the last try failed: ' + variables.lastFailure.cut(800)"
      nextExpression: variables.awaitedAdvice + [variables.retryAdvice]
    # Flux takes up a new revision at once, so a Ready that stays on the old one means that its controller is down.
    - when: >-
        state(self) == 'Ready' && isTrue(related.source[0], 'Ready')
        && !(related.source[0].status.artifact.revision in [variables.applied, self.status.lastAttemptedRevision])
      state: Waiting
      messageExpression: "[variables.running, 'it has not taken up ' + short(related.source[0].status.artifact.revision)]"
      next: If this lasts, check that kustomize-controller runs.
      progressDeadlineSeconds: 1800
      sinceExpression: related.source[0].status.artifact.lastUpdateTime
  columns:
    - {name: Applied, expression: short(variables.applied)}
    - {name: Source, expression: fullName(variables.sourceRef)}
    - {name: Path, jsonPath: .spec.path, priority: 1}
  fields:
    - {name: Applied, expression: short(variables.applied), when: "!message(self).contains(variables.running)"}
    - {name: Attempted, expression: short(self.status.lastAttemptedRevision), when: self.status.lastAttemptedRevision != variables.applied}
    - name: Newest
      expression: short(related.source[0].status.artifact.revision) + ', not applied'
      when: "!(related.source[0].status.artifact.revision in [variables.applied, self.?status.?lastAttemptedRevision.orValue('')])"
    - {name: Source, expression: variables.sourceAndState}
    - {name: URL, expression: "withoutLogin(related.source[0].spec.url)"}
    - {name: Path, jsonPath: .spec.path}
    - {name: Depends on, expression: variables.dependencies}
    - {name: Into, expression: "'namespace ' + self.spec.targetNamespace"}
    - {name: Cluster, expression: variables.remoteCluster}
    - {name: As, expression: "'ServiceAccount ' + self.spec.serviceAccountName"}
    - name: Runs
      expression: >-
        ['every ' + self.spec.interval, self.spec.?prune.orValue(false) ? 'prunes' : 'does not prune',
          self.spec.?wait.orValue(false) || has(self.spec.healthChecks) ? 'waits for health' : 'does not check health',
          self.spec.?force.orValue(false) ? 'recreates what it cannot change' : '']
    # An entry's id is NAMESPACE_NAME_GROUP_KIND.
    - name: Manages
      limit: 8
      expression: >-
        cel.bind(kinds, self.status.inventory.entries.map(e, e.id.substring(e.id.lastIndexOf('_') + 1)).tally(),
          kinds.map(kind, kind).sortBy(kind, -kinds[kind]).map(kind, count(kinds[kind], kind)))
