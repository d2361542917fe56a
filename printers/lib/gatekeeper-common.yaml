# What Gatekeeper's kinds share. It matches no kind.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: gatekeeper-common
spec:
  extends: admission-common
  functions:
    # In a match, a list that is left out stands for all.
    - name: isAll
      params: [words]
      expression: size(asList(words)) == 0 || '*' in asList(words)
    # "Deployment (apps)"
    - name: kindsIn
      params: [kinds, groups]
      expression: >-
        (isAll(kinds) ? 'any kind' : text(kinds))
        + (isAll(groups) || asList(groups) == [''] && !isAll(kinds) ? ''
           : ' (' + asList(groups).map(g, g == '' ? 'core' : g).join(', ') + ')')
    - name: matchedKinds
      params: [spec]
      expression: asList(spec.?match.kinds).map(k, kindsIn(k.?kinds, k.?apiGroups))
    - name: limits
      params: [spec]
      expression: >-
        [after('only named ', spec.?match.name), after('only of scope ', text(spec.?match.scope).replace('*', '')),
         labelled('only with labels ', spec.?match.labelSelector),
         after('only in namespaces ', spec.?match.namespaces),
         labelled('only in namespaces labelled ', spec.?match.namespaceSelector),
         after('only from source ', text(spec.?match.source).replace('All', ''))].compact()
    - name: pointName
      params: [point]
      expression: >-
        {'*': 'everywhere', 'validation.gatekeeper.sh': 'webhook', 'vap.k8s.io': 'API server'}[?point]
          .orValue(point.replace('.gatekeeper.sh', ''))
    - name: actionOf
      params: [spec]
      expression: >-
        text(spec.?enforcementAction) == 'scoped'
          ? asList(spec.?scopedEnforcementActions).map(s, text(s.?action) + ' ('
              + asList(s.?enforcementPoints).map(p, pointName(text(p.?name))).join(', ') + ')')
          : [[text(spec.?enforcementAction), 'deny'].compact()[0]]
  variables:
    - {name: spec, expression: "self.?spec.orValue({})"}
