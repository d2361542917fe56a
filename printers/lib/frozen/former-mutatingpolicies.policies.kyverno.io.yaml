# What a release of mutatingpolicies.policies.kyverno.io had, for the Printers that extend it.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: former-mutatingpolicies.policies.kyverno.io
spec:
  imports: [mutatingpolicies.policies.kyverno.io, kyverno-cel]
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
