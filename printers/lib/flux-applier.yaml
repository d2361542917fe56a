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
  variables:
    # A Printer that extends this one replaces these two.
    - {name: sourceRef, expression: self.spec.sourceRef}
    - {name: running, expression: "''"}
    - {name: source, expression: "variables.sourceRef.kind + ' ' + fullName(variables.sourceRef)"}
    - {name: sourceAndState, expression: "phrase([variables.source, known(related.source) ? standing(related.source) : ''])"}
    - {name: isHeld, expression: "reasonOf(self, 'Ready') == 'DependencyNotReady'"}
    - {name: lost, expression: "self.spec.dependsOn.filter(d, size(lookUp(d, related.dependencies)) == 0)"}
    - name: broken
      expression: related.dependencies.filter(d, isFalse(d, 'Ready') && reasonOf(d, 'Ready') != 'DependencyNotReady')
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
    - when: state(self) == 'Failed'
      state: Failed
      messageExpression: "isFalse(self, 'Released') ? said(condition(self, 'Released')) : message(self)"
      nextExpression: >-
        reasonOf(self, 'Stalled') == 'RetriesExceeded'
        ? 'Flux has given up. Once it is fixed: ' + flux('reconcile') + ' --reset'
        : 'Once it is fixed: ' + flux('reconcile') + ' --with-source'
    - when: state(self) == 'Ready'
      state: Ready
      messageExpression: >-
        [variables.running, known(related.source) && related.source.exists(s, state(s) == 'Suspended')
          ? 'its source is suspended, so no change will arrive' : '']
