apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: claims.crossplane.io
spec:
  match: {categories: [claim]}
  extends: crossplane-common
  related:
    - {name: composite, role: parts, refs: self.spec.resourceRef}
  states:
    - when: variables.isLive && variables.error == '' && reasonOf(self, 'Ready') == 'Waiting'
      state: Waiting
      messageExpression: "'it waits for ' + self.spec.resourceRef.kind + ' ' + self.spec.resourceRef.name + ' to be ready'"
      nextExpression: "known(related.composite) ? '' : 'Errors are reported only there, so ask someone who may read it.'"
      progressDeadlineSeconds: 3600
  fields:
    - name: Composite
      expression: "phrase([self.spec.resourceRef.kind, self.spec.resourceRef.name, known(related.composite) ? standing(related.composite) : ''])"
