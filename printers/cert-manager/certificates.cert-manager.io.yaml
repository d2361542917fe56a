apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: certificates.cert-manager.io
spec:
  match:
    group: cert-manager.io
    kinds: [Certificate]
    shortNames: {Certificate: [cert, certs]}
  imports: [cert-manager-common]
  related:
    # Only an issuance that is under way, or that failed, is followed.
    - name: requests
      group: cert-manager.io
      kind: CertificateRequest
      ownedBy: "variables.issuing || variables.issuanceFailed && !variables.isCurrent ? [self] : []"
      filter: >-
        item.metadata.annotations['cert-manager.io/certificate-revision'] == string(self.?status.?revision.orValue(0) + 1)
    # A request adds nothing to an issuer that is missing or broken.
    - name: blamedRequests
      group: cert-manager.io
      kind: CertificateRequest
      role: parts
      refs: "known(related.issuer) && related.issuer.all(i, needsAPerson(i)) ? [] : related.requests.map(r, r.metadata.name)"
    # These two are only listed. The diagnosis reaches them through the request.
    - {name: orders, group: acme.cert-manager.io, kind: Order, ownedBy: related.requests}
    - {name: challenges, group: acme.cert-manager.io, kind: Challenge, ownedBy: related.orders}
    - name: signer
      role: dependsOn
      refs: "related.issuer.map(i, {'apiVersion': i.apiVersion, 'kind': i.kind, 'name': i.metadata.name})"
  variables:
    - {name: issuing, expression: "isTrue(self, 'Issuing')"}
    # With its ServerSideApply gate on, cert-manager leaves the condition behind after a success too.
    - {name: issuanceFailed, expression: "isFalse(self, 'Issuing') && !(reasonOf(self, 'Issuing') in ['', 'Issued'])"}
    - {name: expired, expression: has(self.status.notAfter) && timestamp(self.status.notAfter) <= now}
    - {name: renewalIsOff, expression: "self.spec.?renewal.?policy.orValue('') == 'Disabled'"}
    # Whether the certificate in the Secret will do for now, so that nothing will be tried again.
    - name: isCurrent
      expression: >-
        isTrue(self, 'Ready') && !variables.issuing && !variables.expired
        && (variables.renewalIsOff || has(self.status.renewalTime) && timestamp(self.status.renewalTime) > now)
    - {name: work, expression: "has(self.status.notAfter) ? 'renewal' : 'issuance'"}
    # The first three stop an issuance, and are in no condition. The others show that it has gone on since.
    - name: refusal
      expression: >-
        events(self).filter(e, e.reason in ['CannotRegenerateKey', 'RequestFailed', 'KeystorePasswordSecretNotFound',
          'Generated', 'Reused', 'Requested'])[?0].optMap(e, e.type == 'Warning' ? e.message : '').orValue('')
    - name: validity
      expression: >-
        !has(self.status.notAfter) ? ''
        : (variables.expired ? 'expired ' : 'expires ') + relative(self.status.notAfter)
    # As much of the chain as can be read, from the request to its challenges.
    - name: steps
      expression: >-
        (known(related.requests) ? related.requests : []) + (known(related.orders) ? related.orders : [])
        + (known(related.challenges) ? related.challenges : [])
    - {name: renew, expression: "'cmctl renew ' + shell(self.metadata.name) + inNamespace(self)"}
    - name: why
      expression: "known(related.requests) && size(related.requests) > 0 ? '' : said(condition(self, 'Issuing'))"
  states:
    - when: variables.renewalIsOff && variables.isCurrent
      state: Ready
      messageExpression: "[variables.validity, 'it will not renew, as spec.renewal.policy is Disabled']"
    - when: variables.renewalIsOff && variables.expired && !variables.issuing && !variables.issuanceFailed
      state: Failed
      messageExpression: "[variables.validity, 'spec.renewal.policy is Disabled']"
      nextExpression: "'Remove that policy, or renew it once: ' + variables.renew"
    - when: size(related.issuer) == 0
      state: Blocked
      messageExpression: "[variables.validity, variables.work + ' needs ' + variables.issuer + ', which does not exist']"
      next: Create the issuer, or correct spec.issuerRef. With no kind it means an Issuer in this namespace.
    # It is valid for now, but cannot be renewed.
    - when: needsAPerson(related.issuer[0])
      state: Blocked
      messageExpression: variables.validity
    - when: variables.issuing && variables.refusal != ''
      state: Blocked
      messageExpression: "[variables.validity, variables.work + ' is stuck: ' + variables.refusal]"
    - when: variables.issuanceFailed && !variables.isCurrent
      state: Failed
      messageExpression: "[variables.validity, [variables.work + ' failed', variables.why].compact().join('. ')]"
      nextExpression: "'Once it is fixed, skip the back-off with: ' + variables.renew"
    # Of Certificates that name one Secret, cert-manager serves only the first.
    - when: "!variables.issuing && reasonOf(self, 'Ready') == 'IncorrectCertificate'"
      state: Blocked
      messageExpression: "'another Certificate has its Secret ' + self.spec.secretName + ': ' + said(condition(self, 'Ready'))"
      next: Give it a spec.secretName of its own, or delete the other Certificate.
    - when: variables.expired
      state: Failed
      messageExpression: "[variables.validity] + (variables.issuing ? [['renewal is not done', variables.why].compact().join('. ')] : ['no renewal is under way'])"
      nextExpression: "variables.issuing ? '' : 'Check that cert-manager is running.'"
    - when: variables.issuing && now - timestamp(condition(self, 'Issuing').lastTransitionTime) > duration('1h')
      state: Blocked
      messageExpression: "[variables.validity, [variables.work + ' is stuck', variables.why].compact().join('. ')]"
    - when: variables.issuing
      state: Progressing
      messageExpression: "[variables.validity, [variables.work + ' is under way', variables.why].compact().join('. ')]"
    - when: now - timestamp(self.status.renewalTime) > duration('1h')
      state: Blocked
      messageExpression: "[variables.validity, 'renewal was due ' + relative(self.status.renewalTime) + ' and has not begun']"
      next: Check that cert-manager is running.
    - when: variables.issuanceFailed
      state: Ready
      messageExpression: "[variables.validity, 'an issuance failed, and is no longer needed']"
    - when: state(self) == 'Ready'
      state: Ready
      messageExpression: variables.validity
  columns:
    - {name: Expires, type: date, jsonPath: .status.notAfter}
    - {name: Renews, type: date, jsonPath: .status.renewalTime}
    - {name: Issuer, jsonPath: .spec.issuerRef.name}
    - {name: Secret, jsonPath: .spec.secretName}
    - {name: Names, jsonPath: ".spec.dnsNames[*]", priority: 1}
  fields:
    - name: Names
      limit: 10
      expression: >-
        (self.spec.?commonName.orValue('').asList() + self.spec.?dnsNames.orValue([]) + self.spec.?ipAddresses.orValue([])
          + self.spec.?uris.orValue([]) + self.spec.?emailAddresses.orValue([])).compact().distinct()
    - name: Valid
      expression: "phrase([has(self.status.notBefore) ? 'from ' + self.status.notBefore : '', 'until', self.status.notAfter])"
    - {name: Renews, type: date, jsonPath: .status.renewalTime, when: "!variables.issuing && (!variables.issuanceFailed || variables.isCurrent)"}
    - name: Failures
      expression: string(self.status.?failedIssuanceAttempts.orValue(1)) + ' in a row, the last ' + relative(self.status.lastFailureTime)
    - {name: Issuer, expression: variables.issuerAndState}
    - {name: Secret, jsonPath: .spec.secretName}
    - {name: Key, expression: "phrase([self.spec.privateKey.algorithm, text(self.spec.privateKey.?size.orValue(''))])"}
    - {name: Authority, when: self.spec.isCA, expression: "'it may sign other certificates'"}
    - {name: Made for, expression: "self.metadata.ownerReferences.map(o, o.kind + ' ' + o.name)"}
    - name: Issuance
      eachExpression: variables.steps
      limit: 8
      columns:
        - {name: Kind, jsonPath: .kind}
        - {name: Name, jsonPath: .metadata.name}
        - {name: State, expression: state(item)}
        - {name: Age, type: age, jsonPath: .metadata.creationTimestamp}
        - {name: Domain, jsonPath: .spec.dnsName}
