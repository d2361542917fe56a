# Kyverno's ValidatingPolicy. Its state and first fields come from kyverno-cel.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: validatingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [ValidatingPolicy, NamespacedValidatingPolicy]
    shortNames: {ValidatingPolicy: [vpol], NamespacedValidatingPolicy: [nvpol]}
  extends: kyverno-cel
  fields:
    - {name: Requires, type: lines, limit: 20, expression: celChecks(self.spec.validations)}
    - {name: Message, type: lines, expression: celMessages(self.spec.validations)}
    - {name: Exceptions, type: lines, limit: 10, expression: variables.exceptions}
    - {name: Results, expression: variables.results}
    - name: Failing
      eachExpression: variables.failing
      limit: 10
      columns:
        - {name: Resource, expression: "resourceName(item.scope)"}
        - {name: Result, jsonPath: .result.result}
        - {name: Message, jsonPath: .result.message}
