# Kyverno's GeneratingPolicy. Its state and first fields come from kyverno-cel.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: generatingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [GeneratingPolicy, NamespacedGeneratingPolicy]
    shortNames: {GeneratingPolicy: [gpol], NamespacedGeneratingPolicy: [ngpol]}
  extends: kyverno-cel
  hide: [Action, Background, Native, Autogen]
  functions:
    - name: fromTemplate
      params: [source]
      expression: >-
        source.replaceRegex('(?m)^---.*$', '\x00').split('\x00').filter(part, part.trim() != '').map(part,
          cel.bind(made, fromYaml(part), type(made) != map ? [squash(part).cut(400)]
            : [text(made.?kind) + say(' ', nameOf(made.?metadata))] + settings(leaves(made)
                .filter(l, !(l.path in ['apiVersion', 'kind', 'metadata.name', 'metadata.namespace']))
                .map(l, [l.path, text(made.?kind) == 'Secret' && l.path.matches('^(data|stringData)')
                  ? mask(squash([l.?value])) : squash([l.?value]).cut(160)])))).flatten()
  columns:
    - {name: Synced, type: boolean, expression: "enabled('synchronize', false)"}
  fields:
    - {name: Runs, expression: "runs(enabled('admission', true), false, '')"}
    - name: Creates
      type: lines
      limit: 10
      expression: >-
        self.spec.generate.map(g, has(g.template.value) ? fromTemplate(g.template.value) : [built(g.?expression)])
          .flatten()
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
