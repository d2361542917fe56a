# Kyverno's ImageValidatingPolicy. Its state and first fields come from kyverno-cel-policy.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: imagevalidatingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [ImageValidatingPolicy, NamespacedImageValidatingPolicy]
    shortNames: {ImageValidatingPolicy: [ivpol], NamespacedImageValidatingPolicy: [nivpol]}
  extends: kyverno-cel-policy
  hide: [Native]
  fields:
    - {name: Images, expression: variables.words.images, default: all}
    - {name: Images at, type: lines, expression: variables.words.imagesAt}
    - {name: Attestors, type: lines, expression: variables.words.attestors}
    - {name: Attestations, type: lines, expression: variables.words.attestations}
    - {name: Requires, type: lines, limit: 20, expression: variables.words.requires}
    - {name: Message, type: lines, expression: variables.words.message}
    - name: Options
      expression: cel.bind(options, self.spec.validationConfigurations, options.map(k, !options[k], k + '=false'))
    - {name: Exceptions, type: lines, limit: 10, expression: variables.exceptions}
    - {name: Results, expression: variables.results}
    - name: Failing
      eachExpression: variables.failing
      limit: 10
      columns:
        - {name: Resource, expression: "resourceName(item.scope)"}
        - {name: Result, jsonPath: .result.result}
        - {name: Message, jsonPath: .result.message}
