apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: issuers.cert-manager.io
spec:
  match:
    group: cert-manager.io
    kinds: [Issuer, ClusterIssuer]
    shortNames: {Issuer: [iss], ClusterIssuer: [ciss]}
  imports: [common]
  related:
    # A ClusterIssuer has no namespace, so for it this looks in all of them.
    - name: certificates
      group: cert-manager.io
      kind: Certificate
      onDemand: true
      filter: >-
        item.spec.issuerRef.name == self.metadata.name && item.spec.issuerRef.?group.orValue('') in ['', 'cert-manager.io']
        && [item.spec.issuerRef.?kind.orValue(''), 'Issuer'].compact()[0] == self.kind
  variables:
    - {name: type, expression: "['acme', 'ca', 'selfSigned', 'vault', 'venafi'].filter(t, t in self.spec)"}
    - name: server
      expression: "withoutLogin(has(self.spec.acme) ? self.spec.acme.server : has(self.spec.vault) ? self.spec.vault.server : self.spec.venafi.tpp.url)"
  states:
    - when: isFalse(self, 'Ready')
      state: Failed
      messageExpression: message(self)
      nextExpression: >-
        self.kind == 'ClusterIssuer' && message(self).lowerAscii().contains('secret')
        ? 'A ClusterIssuer reads its Secrets from the cluster resource namespace, which is cert-manager by default.' : ''
  columns:
    - {name: Type, expression: variables.type}
    - {name: Server, expression: variables.server}
  fields:
    - {name: Type, expression: variables.type}
    - name: Server
      expression: "variables.server + (variables.server.contains('acme-staging') ? ' (staging: clients do not trust it)' : '')"
    - {name: Email, jsonPath: .spec.acme.email}
    - {name: Account key, expression: "'Secret ' + self.spec.acme.privateKeySecretRef.name"}
    - {name: Signing key, expression: "'Secret ' + self.spec.ca.secretName"}
    - {name: Path, jsonPath: .spec.vault.path}
    - {name: Login, expression: "self.spec.vault.auth.map(method, method)"}
    - {name: Zone, jsonPath: .spec.venafi.zone}
    - name: Solvers
      each: .spec.acme.solvers[*]
      columns:
        - {name: Type, expression: "has(item.dns01) ? 'DNS-01' : 'HTTP-01'"}
        - {name: By, expression: "item.?dns01.orValue(item.?http01.orValue({})).filter(k, k != 'cnameStrategy')"}
        - {name: Class, jsonPath: ".http01.ingress['ingressClassName','class']"}
        - name: For
          default: any name
          expression: >-
            item.selector.?dnsNames.orValue([]) + item.selector.?dnsZones.orValue([]).map(zone, 'zone ' + zone)
            + (has(item.selector.matchLabels) ? ['labels ' + text(item.selector.matchLabels)] : [])
    - name: Certificates
      eachExpression: related.certificates.sortBy(c, c.?status.?notAfter.orValue(''))
      limit: 10
      columns:
        - {name: Namespace, jsonPath: .metadata.namespace, when: self.kind == 'ClusterIssuer'}
        - {name: Name, jsonPath: .metadata.name}
        - {name: Ready, expression: "condition(item, 'Ready').status"}
        - {name: Expires, type: date, jsonPath: .status.notAfter}
