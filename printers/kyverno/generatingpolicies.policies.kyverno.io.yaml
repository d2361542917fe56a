# Kyverno's GeneratingPolicy. Its state and first fields come from kyverno-cel-policy.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: generatingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [GeneratingPolicy, NamespacedGeneratingPolicy]
    shortNames: {GeneratingPolicy: [gpol], NamespacedGeneratingPolicy: [ngpol]}
  extends: kyverno-cel-policy
  hide: [Action, Background, Native, Autogen]
  columns:
    - {name: Synced, type: boolean, expression: "enabled('synchronize', false)"}
  fields:
    - {name: Runs, expression: "runs(enabled('admission', true), false, '')"}
    - {name: Creates, type: lines, limit: 10, expression: variables.words.creates}
    - name: Options
      expression: >-
        [enabled('synchronize', false) ? 'kept in sync' : 'not kept in sync',
         enabled('generateExisting', false) ? 'also for existing resources' : '',
         enabled('orphanDownstreamOnPolicyDelete', false) ? 'outlives the policy' : '',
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
