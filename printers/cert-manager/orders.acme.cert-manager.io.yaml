apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: orders.acme.cert-manager.io
spec:
  match:
    group: acme.cert-manager.io
    kinds: [Order]
  imports: [cert-manager-common]
  related:
    - {name: challenges, group: acme.cert-manager.io, kind: Challenge, ownedBy: "variables.phase == 'valid' ? [] : [self]", role: parts}
  variables:
    - {name: phase, expression: "self.?status.?state.orValue('')"}
  states:
    - when: variables.phase == 'valid'
      state: Finished
      message: the ACME server issued the certificate
    - when: variables.phase in ['invalid', 'errored', 'expired']
      state: Failed
      messageExpression: "['the order is ' + variables.phase, self.status.?reason.orValue('')]"
    # To ACME, "ready" means ready to be signed.
    - when: variables.phase in ['ready', 'processing']
      state: Progressing
      message: every domain is validated, and the certificate is being signed
      progressDeadlineSeconds: 3600
    # If no solver fits a domain, the Order stays pending for good, and only an Event says so.
    - when: variables.phase == 'pending' && events(self)[0].reason == 'Solver'
      state: Blocked
      messageExpression: lastWarning(self)
      next: Give the issuer a solver whose selector covers each domain. A wildcard needs DNS-01.
    - when: variables.phase == 'pending' && size(related.challenges) == 0 && now - timestamp(self.metadata.creationTimestamp) > duration('10m')
      state: Blocked
      message: it has no Challenge, most likely as no solver of its issuer fits a domain
      next: Give the issuer a solver whose selector covers each domain. A wildcard needs DNS-01.
    - when: variables.phase == 'pending'
      state: Progressing
      message: its domains are being validated
      progressDeadlineSeconds: 3600
    - when: has(self.metadata.uid)
      state: Waiting
      messageExpression: "['the ACME server has not taken the order yet', self.?status.?reason.orValue('')]"
      next: If this lasts, read cert-manager's log. It may not reach the server.
      progressDeadlineSeconds: 600
  columns:
    - {name: Domains, jsonPath: ".spec.dnsNames[*]"}
    - {name: Issuer, jsonPath: .spec.issuerRef.name}
  fields:
    - {name: Domains, jsonPath: ".spec.dnsNames[*]", limit: 10}
    - {name: Issuer, expression: variables.issuerAndState}
    - {name: URL, jsonPath: .status.url}
    - name: Challenges
      eachExpression: related.challenges
      limit: 10
      columns:
        - {name: Name, jsonPath: .metadata.name}
        - {name: State, expression: state(item)}
        - {name: Message, expression: message(item)}
