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
  functions:
    # Each JSONPatch{...} in an expression, as "add /path = value". The regex allows for three levels of braces in it.
    - name: operations
      params: [source]
      expression: >-
        oneLine(source).findAll(r'JSONPatch ?\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}')
          .map(patch, built(patch).replaceRegex(r'^\{op: ?["\x27]([a-z]+)["\x27], ?path: ?(.*?),?\}$', '$1 $2')
            .replaceRegex('^(.*?), ?value: ?', '$1 = ').replaceRegex('^([a-z]+) "([^"]*)"( =|$)', '$1 $2$3').cut(200))
    # Long CEL is mostly guards, so its start would not show what it does.
    - name: isReduced
      params: [source]
      expression: >-
        !isWide() && size(built(source)) > 200 && size(operations(source)) > 0
        && size(operations(source)) == size(source.findAll(r'JSONPatch[ \n]*\{'))
  variables:
    - name: mutations
      expression: >-
        asList(self.?spec.mutations).map(m, text(m.?applyConfiguration.expression.or(m.?jsonPatch.expression)))
          .map(source, {'source': source, 'isReduced': isReduced(source)})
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
      limit: 12
      expression: >-
        variables.mutations.map(m, m.isReduced ? operations(m.source) : [built(m.source)]).flatten().distinct()
    - name: Left out
      when: variables.mutations.exists(m, m.isReduced)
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
