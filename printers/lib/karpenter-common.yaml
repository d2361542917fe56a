apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: karpenter-common
spec:
  # What NodePools and NodeClaims share.
  imports: [common]
  functions:
    # "kubernetes.io/arch in amd64, arm64"
    - name: requirement
      params: [r]
      expression: >-
        phrase([r.key, {'In': 'in', 'NotIn': 'not in', 'Exists': 'is set', 'DoesNotExist': 'is not set', 'Gt': '>', 'Lt': '<',
          'Gte': '>=', 'Lte': '<='}[?r.operator].orValue(r.operator), r.?values.orValue([]).cut(6).join(', '),
          has(r.minValues) ? '(at least ' + string(r.minValues) + ')' : ''])
    - name: taint
      params: [t]
      expression: "[t.key, t.?value.orValue('')].compact().join('=') + ':' + t.effect"
  related:
    - {name: nodeClass, refs: "[variables.classRef]", role: dependsOn}
  variables:
    - {name: classRef, expression: "self.kind == 'NodePool' ? self.spec.template.spec.nodeClassRef : self.spec.nodeClassRef"}
    - {name: class, expression: "variables.classRef.kind + ' ' + variables.classRef.name"}
    - {name: classAndState, expression: "phrase([variables.class, known(related.nodeClass) ? standing(related.nodeClass) : ''])"}
