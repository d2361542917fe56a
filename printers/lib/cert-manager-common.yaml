apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: cert-manager-common
spec:
  # What Certificates, their requests and Orders share: the issuer that they name.
  extends: common
  related:
    - name: issuer
      refs: >-
        [{'name': self.spec.issuerRef.name, 'kind': variables.issuerKind,
          'group': self.spec.issuerRef.?group.orValue('') != '' ? self.spec.issuerRef.group : 'cert-manager.io'}]
  variables:
    - name: issuerKind
      expression: "self.spec.issuerRef.?kind.orValue('') != '' ? self.spec.issuerRef.kind : 'Issuer'"
    - name: issuer
      expression: variables.issuerKind + ' ' + self.spec.issuerRef.name
    - name: issuerAndState
      expression: "phrase([variables.issuer, known(related.issuer) ? standing(related.issuer) : ''])"
