apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: flux-applier
spec:
  # What Kustomizations and HelmReleases share: a source, and others of their kind that they depend on.
  extends: common
  functions:
    - name: fullName
      params: [ref]
      expression: "(has(ref.namespace) && ref.namespace != self.metadata.?namespace.orValue('') ? ref.namespace + '/' : '') + ref.name"
    - name: flux
      params: [verb]
      expression: "'flux ' + verb + ' ' + shell(self.kind.lowerAscii()) + ' ' + shell(self.metadata.name) + inNamespace(self)"
    - name: lookUp
      params: [ref, found]
      expression: >-
        found.filter(d, d.metadata.name == ref.name
          && d.metadata.?namespace.orValue('') == ref.?namespace.orValue(self.metadata.?namespace.orValue('')))
  related:
    - {name: source, group: source.toolkit.fluxcd.io, refs: "[variables.sourceRef]", role: dependsOn}
    - name: dependencies
      role: dependsOn
      refs: >-
        self.spec.?dependsOn.orValue([]).map(d, {'apiVersion': self.apiVersion, 'kind': self.kind, 'name': d.name,
          'namespace': d.?namespace.orValue('')})
    # The workloads that Flux waited for in vain know why.
    - name: awaited
      role: dependsOn
      refs: >-
        has(self.spec.kubeConfig) || isTrue(self, 'Ready') ? []
        : variables.awaitedIds.filter(id, id[0] in ['Deployment', 'StatefulSet', 'DaemonSet', 'Job'])
          .map(id, {'group': id[0] == 'Job' ? 'batch' : 'apps', 'kind': id[0], 'namespace': id[1], 'name': id[2]})
  variables:
    # A Printer that extends this one replaces these three.
    - {name: sourceRef, expression: self.spec.sourceRef}
    - {name: running, expression: "''"}
    - {name: readyNotes, expression: "[]"}
    # After a rollback, Ready tells of the rollback and not of what made it necessary.
    - name: lastFailure
      expression: >-
        cel.bind(failed, ['Released', 'TestSuccess'].filter(t, isFalse(self, t)),
          said(condition(self, size(failed) > 0 && reasonOf(self, 'Ready') == reasonOf(self, 'Remediated') ? failed[0] : 'Ready')))
    # Each is a kind, a namespace and a name. A timeout does not always name them, and then any that it manages may be meant.
    - name: awaitedIds
      expression: >-
        cel.bind(named, variables.lastFailure.findAll('\\b[A-Za-z]+/[a-z0-9-]+/[a-z0-9.-]+ status').distinct(),
          size(named) > 0 || !variables.lastFailure.matches('deadline|HealthCheckFailed') ? named.map(id, id.split(' ')[0].split('/'))
          : self.status.inventory.entries.filter(e, e.id.contains('_apps_')).map(e, e.id.split('_')).map(id, [id[3], id[0], id[1]]))
    - {name: source, expression: "variables.sourceRef.kind + ' ' + fullName(variables.sourceRef)"}
    - {name: sourceAndState, expression: "phrase([variables.source, known(related.source) ? standing(related.source) : ''])"}
    - {name: isHeld, expression: "reasonOf(self, 'Ready') == 'DependencyNotReady'"}
    - name: isStale
      expression: >-
        cel.bind(wanted, self.metadata.?generation.orValue(0),
          condition(self, 'Ready').?observedGeneration.or(self.?status.?observedGeneration).orValue(wanted) < wanted)
    # Flux sums its other conditions up in Ready, and leaves out those that it was told to ignore.
    - {name: isReady, expression: "isTrue(self, 'Ready') && !variables.isStale && !has(self.metadata.deletionTimestamp)"}
    - {name: lost, expression: "self.spec.dependsOn.filter(d, size(lookUp(d, related.dependencies)) == 0)"}
    - name: broken
      expression: related.dependencies.filter(d, isFalse(d, 'Ready') && reasonOf(d, 'Ready') != 'DependencyNotReady' && needsAPerson(d))
    - name: lacksArtifact
      expression: reasonOf(self, 'Ready') == 'SourceNotReady' || said(condition(self, 'Ready')).startsWith('Source artifact not found')
    - name: remoteCluster
      expression: >-
        has(self.spec.kubeConfig.secretRef) ? 'the one in Secret ' + self.spec.kubeConfig.secretRef.name
        : 'the one in ConfigMap ' + self.spec.kubeConfig.configMapRef.name
    # Stalled says why Flux no longer tries, which Ready may leave out.
    - name: stall
      expression: >-
        isTrue(self, 'Stalled') && said(condition(self, 'Stalled')) != said(condition(self, 'Ready')) ? said(condition(self, 'Stalled')) : ''
    - name: awaitedAdvice
      expression: "known(related.awaited) ? related.awaited.filter(w, needsAPerson(w))[?0].optMap(w, next(w)).orValue([]) : []"
    - name: retryAdvice
      expression: >-
        reasonOf(self, 'Stalled') == 'RetriesExceeded' ? 'Flux has given up. Once it is fixed: ' + flux('reconcile') + ' --reset'
        : reasonOf(self, 'Stalled') == 'MissingRollbackTarget'
          ? 'There is no release to roll back to. Once it is fixed: ' + flux('reconcile') + ' --force'
        : 'Once it is fixed: ' + flux('reconcile') + ' --with-source'
    - name: dependencies
      expression: >-
        self.spec.dependsOn.map(d, fullName(d) + (!known(related.dependencies) ? ''
          : cel.bind(found, lookUp(d, related.dependencies),
            size(found) == 0 ? ' (not found)' : isTrue(found[0], 'Ready') ? '' : ' (not ready)')))
  states:
    - when: state(self) == 'Suspended'
      state: Suspended
      messageExpression: "[message(self), variables.running]"
      nextExpression: flux('resume')
    - when: size(related.source) == 0
      state: Blocked
      messageExpression: variables.source + ' does not exist'
      next: Create the source, or correct the reference. With no namespace it means this one.
    # Flux goes on applying the last artifact, and stays Ready while no change can arrive.
    - when: needsAPerson(related.source[0]) && (isTrue(self, 'Ready') || !has(related.source[0].status.artifact))
      state: Blocked
      messageExpression: variables.running
    - when: variables.isHeld && size(variables.lost) > 0
      state: Blocked
      messageExpression: "'it depends on ' + fullName(variables.lost[0]) + ', which does not exist'"
    - {when: variables.isHeld && size(variables.broken) > 0, state: Blocked, message: it waits for a dependency}
    - when: variables.isHeld
      state: Waiting
      messageExpression: said(condition(self, 'Ready'))
      nextExpression: related.dependencies.filter(d, !isTrue(d, 'Ready')).map(d, look(d))
      progressDeadlineSeconds: 3600
      sinceExpression: condition(self, 'Ready').lastTransitionTime
    - {when: variables.lacksArtifact, state: Waiting, message: its source has nothing for it yet, progressDeadlineSeconds: 3600}
    - when: reasonOf(self, 'Ready') == 'HealthCheckCanceled'
      state: Progressing
      messageExpression: said(condition(self, 'Ready'))
      progressDeadlineSeconds: 3600
    - when: isFalse(self, 'Ready') && !has(self.metadata.deletionTimestamp) && !variables.isStale
      state: Failed
      messageExpression: "[variables.lastFailure.cut(800), variables.stall]"
      nextExpression: variables.awaitedAdvice + [variables.retryAdvice]
    - when: has(self.metadata.uid) && !has(self.status.conditions) && !has(self.metadata.deletionTimestamp)
      state: Waiting
      message: Flux has not looked at it yet
      next: If this lasts, check that its controller runs and watches this namespace.
      progressDeadlineSeconds: 600
    - when: variables.isReady
      state: Ready
      messageExpression: >-
        [variables.running, known(related.source) && related.source.exists(s, state(s) == 'Suspended')
          ? 'its source is suspended, so no change will arrive' : ''] + variables.readyNotes
