apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: challenges.acme.cert-manager.io
spec:
  match:
    group: acme.cert-manager.io
    kinds: [Challenge]
  extends: common
  variables:
    - {name: phase, expression: "self.?status.?state.orValue('')"}
    - {name: reason, expression: "self.?status.?reason.orValue('')"}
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
      progressDeadlineSeconds: 3600
  columns:
    - {name: Domain, expression: variables.domain}
    - {name: Type, jsonPath: .spec.type}
  fields:
    - {name: Domain, expression: variables.domain}
    - {name: Solver, expression: "self.spec.type + ' by ' + self.spec.solver.?dns01.orValue(self.spec.solver.?http01.orValue({})).filter(k, k != 'cnameStrategy').join(', ')"}
    - {name: Issuer, jsonPath: .spec.issuerRef.name}
    - {name: Order, jsonPath: ".metadata.ownerReferences[*].name"}
