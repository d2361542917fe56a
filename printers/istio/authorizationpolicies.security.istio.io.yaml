apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: authorizationpolicies.security.istio.io
spec:
  match:
    group: security.istio.io
    kinds: [AuthorizationPolicy]
    shortNames: {AuthorizationPolicy: [ap]}
  extends: istio-policy
  functions:
    # All keys of one entry must hold, and any one entry of a list will do.
    - name: entries
      params: [list]
      expression: "list.map(e, '(' + e.map(key, key + ' ' + e[key].cut(5).join(', ')).join(' and ') + ')').join(' or ')"
    - name: clause
      params: [c]
      expression: >-
        phrase([c.key, has(c.values) ? 'in ' + c.values.cut(5).join(', ') : '', has(c.notValues) ? 'not in ' + c.notValues.cut(5).join(', ') : ''])
    # Once any ALLOW policy selects a Pod, what none of them allows is denied.
    - name: inWords
      params: [action, what]
      expression: >-
        action == 'DENY' ? 'it denies ' + what
        : action == 'AUDIT' ? 'it logs ' + what
        : action == 'CUSTOM' ? 'it has ' + self.spec.?provider.?name.orValue('a provider') + ' judge ' + what
        : what == 'every request' ? 'it allows every request'
        : 'it allows ' + what + ', and all that no other policy allows is denied'
  related:
    - {name: attached, refs: "variables.targets.map(t, {'group': t.?group.orValue('').replaceRegex('^core$', ''), 'kind': t.kind, 'name': t.name})"}
  variables:
    - {name: targets, expression: "self.?spec.?targetRefs.orValue(asList(self.?spec.?targetRef))"}
    - name: effect
      expression: >-
        cel.bind(rules, self.?spec.?rules.orValue([]), cel.bind(action, self.?spec.?action.orValue('ALLOW'),
          (self.metadata.?annotations[?'istio.io/dry-run'].orValue('') == 'true' ? 'as a dry run only, ' : '')
          + inWords(action, size(rules) == 0 ? 'no request' : rules.exists(r, isEmpty(r)) ? 'every request' : 'what its rules match')))
  states:
    - when: size(related.attached) < size(variables.targets)
      state: Blocked
      messageExpression: "variables.targets.filter(t, !related.attached.exists(o, o.kind == t.kind && o.metadata.name == t.name)).map(t, t.kind + ' ' + t.name + ' does not exist')"
      next: Correct targetRefs. Until then the policy does not hold there.
  columns:
    - {name: Action, jsonPath: .spec.action, default: ALLOW, before: Applies to}
    - {name: Rules, expression: "size(self.?spec.?rules.orValue([]))"}
  fields:
    - {name: Action, jsonPath: .spec.action, default: ALLOW}
    # Such as that ztunnel cannot check HTTP attributes, and so denies more than the rules say.
    - name: Caveats
      type: lines
      expression: self.status.conditions.filter(c, c.status == 'True' && c.?reason.orValue('Accepted') != 'Accepted').map(c, said(c))
    - name: Rules
      type: lines
      limit: 15
      expression: >-
        self.spec.rules.map(r, phrase(['from', isEmpty(r.?from) ? 'anyone' : entries(r.from.map(f, f.source)),
          'to', isEmpty(r.?to) ? 'anything' : entries(r.to.map(t, t.operation)),
          has(r.when) ? 'when ' + r.when.map(c, clause(c)).join(' and ') : '']))
