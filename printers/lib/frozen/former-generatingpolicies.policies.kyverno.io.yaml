# What a release of generatingpolicies.policies.kyverno.io had, for the Printers that extend it.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: former-generatingpolicies.policies.kyverno.io
spec:
  imports: [generatingpolicies.policies.kyverno.io, kyverno-cel]
  functions:
    - name: fromTemplate
      params: [source]
      expression: >-
        source.replaceRegex('(?m)^---.*$', '\x00').split('\x00').filter(part, part.trim() != '').map(part,
          cel.bind(made, fromYaml(part), type(made) != map ? [squash(part).cut(400)]
            : [text(made.?kind) + say(' ', nameOf(made.?metadata))] + settings(leaves(made)
                .filter(l, !(l.path in ['apiVersion', 'kind', 'metadata.name', 'metadata.namespace']))
                .map(l, [l.path, text(made.?kind) == 'Secret' && l.path.matches('^(data|stringData)') ? '***'
                  : squash([l.?value]).cut(160)])))).flatten()
