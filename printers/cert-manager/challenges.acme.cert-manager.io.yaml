apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: challenges.acme.cert-manager.io
spec:
  match:
    group: acme.cert-manager.io
    kinds: [Challenge]
  imports: [common]
  related:
    - name: solvers
      kind: Pod
      role: parts
      ownedBy: "self.spec.type == 'HTTP-01' && variables.phase == 'pending' ? [self] : []"
      selector: "{'acme.cert-manager.io/http01-solver': 'true'}"
  variables:
    - {name: phase, expression: "self.?status.?state.orValue('')"}
    # A cloud's errors are taken out of the status, and left in the Event.
    - name: reason
      expression: >-
        cel.bind(text, self.?status.?reason.orValue(''), text.contains('<redacted') && lastWarning(self) != '' ? lastWarning(self) : text)
    - {name: domain, expression: "(self.spec.?wildcard.orValue(false) ? '*.' : '') + self.spec.dnsName"}
    - {name: what, expression: "self.spec.type + ' for ' + variables.domain"}
    - name: check
      expression: >-
        self.spec.type == 'DNS-01'
        ? 'See whether the record is public: dig +short TXT ' + shell('_acme-challenge.' + self.spec.dnsName)
        : 'See whether the solver answers: curl -i '
          + shell('http://' + self.spec.dnsName + '/.well-known/acme-challenge/' + self.spec.token)
  states:
    - when: variables.phase == 'valid'
      state: Finished
      messageExpression: variables.what + ' passed'
    - when: variables.phase in ['invalid', 'errored', 'expired']
      state: Failed
      messageExpression: "[variables.what + ' is ' + variables.phase, variables.reason].compact().join(': ')"
    - when: variables.reason != '' && !self.status.?presented.orValue(false)
      state: Blocked
      messageExpression: "variables.what + ' cannot be set up: ' + variables.reason"
      next: Check the issuer's solver and its credentials.
    # Records and routes spread within minutes.
    - when: variables.reason != '' && now - timestamp(self.metadata.creationTimestamp) > duration('1h')
      state: Blocked
      messageExpression: "variables.what + ' does not pass: ' + variables.reason"
      nextExpression: variables.check
    - when: self.status.processing
      state: Progressing
      messageExpression: "[variables.what, variables.reason].compact().join(': ')"
      progressDeadlineSeconds: 3600
    - when: has(self.metadata.uid)
      state: Waiting
      messageExpression: variables.what + ' has not been started'
      next: It waits while another Challenge for the same name is under way, in any namespace.
      progressDeadlineSeconds: 3600
  columns:
    - {name: Domain, expression: variables.domain}
    - {name: Type, jsonPath: .spec.type}
  fields:
    - {name: Domain, expression: variables.domain}
    - {name: Solver, expression: "self.spec.type + ' by ' + self.spec.solver.?dns01.orValue(self.spec.solver.?http01.orValue({})).filter(k, k != 'cnameStrategy').join(', ')"}
    - {name: Issuer, jsonPath: .spec.issuerRef.name}
    - {name: Order, jsonPath: ".metadata.ownerReferences[*].name"}
