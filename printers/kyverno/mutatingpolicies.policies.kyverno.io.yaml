# Kyverno's MutatingPolicy. Its state and first fields come from kyverno-cel-policy.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: mutatingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [MutatingPolicy, NamespacedMutatingPolicy]
    shortNames: {MutatingPolicy: [mpol], NamespacedMutatingPolicy: [nmpol]}
  extends: kyverno-cel-policy
  hide: [Action, Background]
  columns:
    - {name: Existing, type: boolean, expression: "enabled('mutateExisting', false)"}
  fields:
    - {name: Targets, type: lines, expression: variables.words.targets}
    - {name: Patches, type: lines, limit: 12, expression: variables.words.patches}
    - name: Left out
      when: variables.words.isReduced
      expression: "'the CEL that decides which patches apply; -o wide shows it'"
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
