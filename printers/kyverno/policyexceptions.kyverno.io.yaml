# The PolicyException of ClusterPolicies and Policies. The CEL kinds have another, in policies.kyverno.io.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: policyexceptions.kyverno.io
spec:
  match:
    group: kyverno.io
    kinds: [PolicyException]
    shortNames: {PolicyException: [polex]}
  extends: kyverno-base
  related:
    - name: policies
      group: kyverno.io
      refs: >-
        variables.policies.map(p, p.split('/')).map(p, size(p) == 1 ? {'kind': 'ClusterPolicy', 'name': p[0]}
          : {'kind': 'Policy', 'namespace': p[0], 'name': p[1]})
    # A Policy that was named without its namespace.
    - {name: namesakes, group: kyverno.io, kind: Policy, refs: "variables.missing.filter(p, !p.contains('/'))"}
  variables:
    - {name: policies, expression: "asList(self.?spec.exceptions).map(e, text(e.?policyName)).distinct()"}
    - {name: words, expression: "kyvernoException({?'spec': self.?spec})"}
    - name: missing
      expression: variables.policies.filter(name, !related.policies.exists(p, nameOf(p.metadata) == name))
    - name: effects
      expression: >-
        kyvernoException(self, related.policies + (known(related.namesakes) ? related.namesakes : [])).effects
    - {name: problems, expression: "variables.effects.map(e, e.problem).compact()"}
  states:
    - when: size(variables.effects) > 0 && !variables.effects.exists(e, e.hasEffect)
      state: Blocked
      messageExpression: "'it has no effect: ' + variables.problems.cut(2).join('; ')"
      next: Correct its policyName, ruleNames or kinds.
    # Its policies may be yet to come.
    - when: size(variables.missing) > 0 && size(variables.effects) == 0
      state: Unknown
      message: it has no effect, since no policy that it names exists
    # It has no status, and Kyverno's chart turns exceptions off by default.
    - {state: Unknown, message: it applies only if Kyverno has exceptions turned on for its namespace}
  columns:
    - {name: Policies, expression: variables.policies.cut(3)}
    - {name: Exempts, expression: variables.words.summary}
  fields:
    - {name: Exempts, type: lines, expression: variables.words.exempts}
    - {name: When, type: lines, expression: variables.words.when}
    - {name: From, type: lines, expression: variables.words.from}
    - {name: Only for, type: lines, expression: variables.words.onlyFor}
    - {name: Options, when: "!self.spec.background", expression: "'not in background scans'"}
    - {name: No effect, type: lines, expression: variables.problems}
    - {name: No such policy, expression: variables.missing}
