# Kyverno's ValidatingPolicy. Its state and first fields come from kyverno-cel-policy.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: validatingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [ValidatingPolicy, NamespacedValidatingPolicy]
    shortNames: {ValidatingPolicy: [vpol], NamespacedValidatingPolicy: [nvpol]}
  extends: kyverno-cel-policy
  fields:
    - {name: Requires, type: lines, limit: 20, expression: variables.words.requires}
    - {name: Message, type: lines, expression: variables.words.message}
    - {name: Exceptions, type: lines, limit: 10, expression: variables.exceptions}
    - {name: Results, expression: variables.results}
    - name: Failing
      eachExpression: variables.failing
      limit: 10
      columns:
        - {name: Resource, expression: "resourceName(item.scope)"}
        - {name: Result, jsonPath: .result.result}
        - {name: Message, jsonPath: .result.message}
