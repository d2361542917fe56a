apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: secretstores.external-secrets.io
spec:
  match:
    group: external-secrets.io
    kinds: [SecretStore, ClusterSecretStore]
    shortNames: {SecretStore: [ss], ClusterSecretStore: [css]}
  imports: [common]
  related:
    # A ClusterSecretStore has no namespace, so for it this looks in all of them.
    - name: users
      group: external-secrets.io
      kind: ExternalSecret
      onDemand: true
      filter: >-
        item.spec.secretStoreRef.name == self.metadata.name && item.spec.secretStoreRef.?kind.orValue('SecretStore') == self.kind
  variables:
    - {name: provider, expression: "self.spec.provider.map(key, key)[0]"}
    - {name: settings, expression: "self.spec.provider[variables.provider]"}
    # Only settings that say where: some providers keep credentials or values beside them.
    - name: where
      expression: >-
        ['server', 'vaultUrl', 'service', 'region', 'projectID', 'path', 'namespace', 'remoteNamespace', 'project', 'config']
        .filter(key, key in variables.settings && type(variables.settings[key]) == string)
        .map(key, key + '=' + withoutLogin(variables.settings[key]))
  states:
    # The condition has only a stock phrase. The provider's answer is in an Event.
    - when: isFalse(self, 'Ready')
      state: Failed
      messageExpression: "[said(condition(self, 'Ready')), lastWarning(self)].compact().join(': ')"
      next: Check the store's address and its login.
    - when: reasonOf(self, 'Ready') == 'ValidationUnknown'
      state: Unknown
      message: this provider cannot be checked; its ExternalSecrets show whether it works
  columns:
    - {name: Provider, expression: variables.provider}
    - {name: Access, jsonPath: .status.capabilities}
    - {name: Where, expression: variables.where, priority: 1}
  fields:
    - {name: Provider, expression: variables.provider}
    - {name: Where, expression: variables.where}
    - name: Login
      expression: >-
        variables.settings.?auth.orValue({}).map(method, method)
        + [variables.settings.?authType.orValue(''), has(variables.settings.role) ? 'role ' + variables.settings.role : '']
    - {name: Access, jsonPath: .status.capabilities}
    - name: Open to
      when: self.kind == 'ClusterSecretStore'
      default: every namespace
      expression: >-
        self.spec.conditions.map(c, c.?namespaces.orValue([]) + c.?namespaceRegexes.orValue([]).map(r, 'names matching ' + r)
          + (has(c.namespaceSelector) ? ['namespaces with ' + selector(c.namespaceSelector)] : [])).flatten()
    - name: Used by
      eachExpression: "related.users.sortBy(e, isTrue(e, 'Ready') ? 1 : 0)"
      limit: 10
      columns:
        - {name: Namespace, jsonPath: .metadata.namespace}
        - {name: ExternalSecret, jsonPath: .metadata.name}
        - {name: Ready, expression: "condition(item, 'Ready').status"}
        - {name: Synced, type: date, jsonPath: .status.refreshTime}
