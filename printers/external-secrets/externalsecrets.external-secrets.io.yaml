apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: externalsecrets.external-secrets.io
spec:
  match:
    group: external-secrets.io
    kinds: [ExternalSecret]
    shortNames: {ExternalSecret: [es]}
  imports: [common]
  related:
    - name: store
      group: external-secrets.io
      kind: SecretStore
      role: dependsOn
      refs: "[self.spec.secretStoreRef]"
    # A key may name a store of its own.
    - name: keyStores
      group: external-secrets.io
      kind: SecretStore
      role: dependsOn
      refs: >-
        (self.spec.?data.orValue([]) + self.spec.?dataFrom.orValue([]))
        .filter(key, has(key.sourceRef.storeRef)).map(key, key.sourceRef.storeRef).distinct()
  variables:
    # With a generator as its only source, it names no store.
    - name: store
      expression: >-
        self.spec.?secretStoreRef.?name.orValue('') == '' ? ''
        : self.spec.secretStoreRef.?kind.orValue('SecretStore') + ' ' + self.spec.secretStoreRef.name
    - {name: secret, expression: "self.spec.?target.?name.orValue(self.metadata.name)"}
    - {name: targetKind, expression: "self.spec.?target.?manifest.?kind.orValue('Secret')"}
    - {name: interval, expression: "duration(self.spec.?refreshInterval.orValue('1h'))"}
    - name: isPeriodic
      expression: >-
        self.spec.?refreshPolicy.orValue('Periodic') == 'Periodic' && !self.spec.?target.?immutable.orValue(false)
        && self.spec.?refreshInterval.orValue('1h') != '0' && variables.interval > duration('0s')
    - name: lastSync
      expression: "has(self.status.refreshTime) ? 'last synced ' + relative(self.status.refreshTime) : ''"
    # One that has synced and is never refreshed does not need its store again.
    - {name: needsStore, expression: "variables.isPeriodic || !isTrue(self, 'Ready')"}
    - {name: windows, expression: "self.spec.?syncWindows.?windows.orValue([])"}
  states:
    - when: variables.needsStore && variables.store != '' && size(related.store) == 0
      state: Blocked
      messageExpression: "[variables.store + ' does not exist', variables.lastSync]"
      next: Create the store, or correct secretStoreRef. With no kind it means a SecretStore in this namespace.
    - when: variables.needsStore && needsAPerson(related.store[0])
      state: Blocked
      messageExpression: variables.lastSync
    # The condition has only a stock phrase. The provider's answer is in an Event.
    - when: isFalse(self, 'Ready')
      state: Failed
      messageExpression: "[[said(condition(self, 'Ready')), lastWarning(self)].compact().join(': '), variables.lastSync]"
      nextExpression: >-
        ['Once it is fixed, sync at once with:',
          'kubectl annotate externalsecret ' + shell(self.metadata.name) + inNamespace(self) + ' --overwrite force-sync=$(date +%s)']
    # The operator calls these Ready, though nothing was written.
    - when: reasonOf(self, 'Ready') in ['SecretMissing', 'ResourceMissing']
      state: Blocked
      messageExpression: "'there is no ' + variables.targetKind + ' ' + variables.secret + ': ' + said(condition(self, 'Ready'))"
      next: Create it, or set target.creationPolicy to Owner.
    - when: reasonOf(self, 'Ready') in ['SecretDeleted', 'ResourceDeleted']
      state: Blocked
      messageExpression: "'there is no ' + variables.targetKind + ' ' + variables.secret + ': ' + said(condition(self, 'Ready'))"
      next: The provider has no data for it. Check that its remote keys exist.
    - when: said(condition(self, 'Ready')).contains('DeletionPolicy=Retain')
      state: Blocked
      messageExpression: "'the provider has no data for it, so any old ' + variables.targetKind + ' ' + variables.secret + ' is kept as it was'"
      next: Check that its remote keys exist.
    - when: >-
        variables.isPeriodic && size(variables.windows) == 0
        && now - timestamp(self.status.refreshTime) > variables.interval + variables.interval + duration('10m')
      state: Blocked
      messageExpression: "variables.lastSync + ', though it is due every ' + self.spec.?refreshInterval.orValue('1h')"
      next: Check that the operator is running.
    - when: state(self) == 'Ready'
      state: Ready
      messageExpression: variables.lastSync
  columns:
    - {name: Store, jsonPath: .spec.secretStoreRef.name}
    - {name: Secret, expression: variables.secret}
    - {name: Synced, type: date, jsonPath: .status.refreshTime}
    - {name: Interval, type: duration, jsonPath: .spec.refreshInterval, priority: 1}
  fields:
    - name: Secret
      expression: >-
        [variables.secret + (variables.targetKind == 'Secret' ? '' : ' (a ' + variables.targetKind + ')'), self.spec.?target.?template.?type.orValue(''), has(self.spec.target.template.data) ? 'templated' : '',
          self.spec.?target.?creationPolicy.orValue('Owner') == 'Owner' ? '' : 'creationPolicy ' + self.spec.target.creationPolicy]
    - name: Store
      when: variables.store != ''
      expression: "phrase([variables.store, known(related.store) ? standing(related.store) : ''])"
    - name: Refresh
      expression: >-
        variables.isPeriodic ? 'every ' + self.spec.?refreshInterval.orValue('1h')
        : self.spec.?refreshPolicy.orValue('') == 'OnChange' ? 'only when this object changes' : 'never'
    - name: Windows
      expression: "variables.windows.map(w, self.spec.syncWindows.kind + ' for ' + w.duration + ' from \"' + w.schedule + '\"')"
    - name: Keys
      each: .spec.data[*]
      limit: 15
      columns:
        - {name: Key, jsonPath: .secretKey}
        - {name: Remote key, jsonPath: .remoteRef.key}
        - {name: Property, jsonPath: .remoteRef.property}
        - {name: Version, jsonPath: .remoteRef.version}
        - {name: Store, jsonPath: .sourceRef.storeRef.name}
    - name: All keys of
      type: lines
      expression: >-
        self.spec.dataFrom.map(d, phrase([
          has(d.extract) ? d.extract.key : has(d.find) ? 'those found by ' + text(d.find)
          : 'the generator ' + d.sourceRef.generatorRef.kind + ' ' + d.sourceRef.generatorRef.name,
          has(d.sourceRef.storeRef) ? 'in the store ' + d.sourceRef.storeRef.name : '', has(d.rewrite) ? '(renamed)' : '']))
