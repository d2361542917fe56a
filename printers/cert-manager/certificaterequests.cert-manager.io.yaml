apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: certificaterequests.cert-manager.io
spec:
  match:
    group: cert-manager.io
    kinds: [CertificateRequest]
    shortNames: {CertificateRequest: [cr, crs]}
  imports: [cert-manager-common]
  related:
    - {name: orders, group: acme.cert-manager.io, kind: Order, ownedBy: "isTrue(self, 'Ready') ? [] : [self]", role: parts}
    - name: signer
      role: dependsOn
      refs: "related.issuer.map(i, {'apiVersion': i.apiVersion, 'kind': i.kind, 'name': i.metadata.name})"
  states:
    - when: isTrue(self, 'Denied')
      state: Failed
      messageExpression: "'denied by ' + reasonOf(self, 'Denied') + ': ' + said(condition(self, 'Denied'))"
      next: A denial is final. Change the Certificate or the approval policy, and a new request will be made.
    - when: isTrue(self, 'InvalidRequest')
      state: Failed
      messageExpression: said(condition(self, 'InvalidRequest'))
    - when: isTrue(self, 'Ready')
      state: Finished
      message: the certificate was issued
    - when: reasonOf(self, 'Ready') == 'Failed'
      state: Failed
      messageExpression: said(condition(self, 'Ready'))
    - when: has(self.metadata.uid) && !isTrue(self, 'Approved')
      state: Waiting
      message: nobody has approved it yet
      nextExpression: "'If no approver is meant to: cmctl approve ' + shell(self.metadata.name) + inNamespace(self)"
      progressDeadlineSeconds: 3600
    - when: size(related.issuer) == 0
      state: Blocked
      messageExpression: variables.issuer + ' does not exist'
      next: Create the issuer. A request cannot be changed.
    - {when: "needsAPerson(related.issuer[0])", state: Blocked}
    - when: reasonOf(self, 'Ready') == 'Pending'
      state: Waiting
      messageExpression: said(condition(self, 'Ready'))
      progressDeadlineSeconds: 3600
    - when: isTrue(self, 'Approved')
      state: Waiting
      messageExpression: "'it is approved, and ' + variables.issuer + ' has not answered'"
      next: If this lasts, check spec.issuerRef's kind and group, and that the issuer's controller runs.
      progressDeadlineSeconds: 600
  columns:
    - {name: Certificate, jsonPath: ".metadata.annotations['cert-manager.io/certificate-name']"}
    - {name: Issuer, jsonPath: .spec.issuerRef.name}
    - {name: Requester, jsonPath: .spec.username, priority: 1}
  fields:
    - {name: Certificate, jsonPath: ".metadata.annotations['cert-manager.io/certificate-name']"}
    - {name: Revision, jsonPath: ".metadata.annotations['cert-manager.io/certificate-revision']"}
    - {name: Issuer, expression: variables.issuerAndState}
    - {name: Requester, jsonPath: .spec.username}
    - {name: Approved by, when: "isTrue(self, 'Approved')", expression: "reasonOf(self, 'Approved')"}
    - {name: Duration, type: duration, jsonPath: .spec.duration}
    - {name: Order, expression: "related.orders.map(o, o.metadata.name + ' ' + standing([o]))"}
