# Kyverno's MutatingPolicy. Its state and first fields come from kyverno-cel.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: mutatingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [MutatingPolicy, NamespacedMutatingPolicy]
    shortNames: {MutatingPolicy: [mpol], NamespacedMutatingPolicy: [nmpol]}
  extends: kyverno-cel
  hide: [Action, Background]
  columns:
    - {name: Existing, type: boolean, expression: "enabled('mutateExisting', false)"}
  fields:
    - name: Targets
      type: lines
      expression: >-
        cel.bind(targets, self.spec.?targetMatchConstraints.orValue({}),
          matching(targets) + [code(targets.?expression)] + excluded(targets).map(line, 'except ' + line))
        + celConditions(self.spec.?targetMatchConditions).map(line, 'where ' + line)
    - name: Patches
      type: lines
      limit: 10
      expression: >-
        numbered(self.spec.mutations.map(m, built(m.?applyConfiguration.expression.or(m.?jsonPatch.expression))))
    - name: Options
      expression: >-
        [enabled('mutateExisting', false) ? 'also for existing resources' : '',
         self.spec.?reinvocationPolicy.orValue('') == 'IfNeeded' ? 'runs again after other mutations' : '',
         self.spec.?evaluation.skipBackgroundRequests.orValue(true) ? '' : "also on Kyverno's own background requests"]
    - {name: Exceptions, type: lines, limit: 10, expression: variables.exceptions}
    - {name: Results, expression: variables.results}
    - name: Failing
      eachExpression: variables.failing
      limit: 10
      columns:
        - {name: Resource, expression: "resourceName(item.scope)"}
        - {name: Result, jsonPath: .result.result}
        - {name: Message, jsonPath: .result.message}
