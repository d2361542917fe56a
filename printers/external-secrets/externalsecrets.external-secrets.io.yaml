apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: externalsecrets.external-secrets.io
spec:
  match:
    group: external-secrets.io
    kinds: [ExternalSecret]
    shortNames: {ExternalSecret: [es]}
  extends: common
  related:
    - name: store
      group: external-secrets.io
      kind: SecretStore
      role: dependsOn
      refs: "[self.spec.secretStoreRef]"
  variables:
    # With a generator as its only source, it names no store.
    - name: store
      expression: >-
        self.spec.?secretStoreRef.?name.orValue('') == '' ? ''
        : self.spec.secretStoreRef.?kind.orValue('SecretStore') + ' ' + self.spec.secretStoreRef.name
    - {name: secret, expression: "self.spec.?target.?name.orValue(self.metadata.name)"}
    - {name: interval, expression: "duration(self.spec.?refreshInterval.orValue('1h'))"}
    - name: isPeriodic
      expression: >-
        self.spec.?refreshPolicy.orValue('Periodic') == 'Periodic' && !self.spec.?target.?immutable.orValue(false)
        && self.spec.?refreshInterval.orValue('1h') != '0' && variables.interval > duration('0s')
    - name: lastSync
      expression: "has(self.status.refreshTime) ? 'last synced ' + relative(self.status.refreshTime) : ''"
  states:
    - when: variables.store != '' && size(related.store) == 0
      state: Blocked
      messageExpression: "[variables.store + ' does not exist', variables.lastSync]"
      next: Create the store, or correct secretStoreRef. With no kind it means a SecretStore in this namespace.
    - when: needsAPerson(related.store[0])
      state: Blocked
      messageExpression: variables.lastSync
    - when: isFalse(self, 'Ready')
      state: Failed
      messageExpression: "[said(condition(self, 'Ready')), variables.lastSync]"
      nextExpression: >-
        ['Its Events have the answer of the provider. Once it is fixed, sync at once with:',
          'kubectl annotate externalsecret ' + shell(self.metadata.name) + inNamespace(self) + ' --overwrite force-sync=$(date +%s)']
    # The operator calls these Ready, though there is no Secret.
    - when: reasonOf(self, 'Ready') in ['SecretMissing', 'SecretDeleted']
      state: Blocked
      messageExpression: "'there is no Secret ' + variables.secret + ': ' + said(condition(self, 'Ready'))"
    - when: variables.isPeriodic && now - timestamp(self.status.refreshTime) > variables.interval + variables.interval + duration('10m')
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
        [variables.secret, self.spec.?target.?template.?type.orValue(''), has(self.spec.target.template.data) ? 'templated' : '',
          self.spec.?target.?creationPolicy.orValue('Owner') == 'Owner' ? '' : 'creationPolicy ' + self.spec.target.creationPolicy]
    - name: Store
      when: variables.store != ''
      expression: "phrase([variables.store, known(related.store) ? standing(related.store) : ''])"
    - name: Refresh
      expression: >-
        variables.isPeriodic ? 'every ' + self.spec.?refreshInterval.orValue('1h')
        : self.spec.?refreshPolicy.orValue('') == 'OnChange' ? 'only when this object changes' : 'never'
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
