# Kyverno's ImageValidatingPolicy. Its state and first fields come from kyverno-cel.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: imagevalidatingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [ImageValidatingPolicy, NamespacedImageValidatingPolicy]
    shortNames: {ImageValidatingPolicy: [ivpol], NamespacedImageValidatingPolicy: [nivpol]}
  extends: kyverno-cel
  hide: [Native]
  fields:
    - name: Images
      expression: few(asList(self.spec.?matchImageReferences).map(m, text(m.?glob) + code(m.?expression)))
      default: all
    - {name: Images at, type: lines, expression: celVariables(self.spec.images)}
    - name: Attestors
      type: lines
      expression: >-
        self.spec.attestors.map(a, text(a.?name) + ' = '
          + (has(a.notary) ? 'notary' + aside(pairs(a.notary)) : 'cosign' + aside(pairs(a.?cosign))))
    - name: Attestations
      type: lines
      expression: >-
        self.spec.attestations.map(a, text(a.?name) + ' =' + say(' in-toto ', a.?intoto.type)
          + say(' referrer ', a.?referrer.type))
    - {name: Requires, type: lines, limit: 20, expression: celChecks(self.spec.validations)}
    - {name: Message, type: lines, expression: celMessages(self.spec.validations)}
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
