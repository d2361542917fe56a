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
  extends: kyverno-jmespath
  related:
    - name: policies
      group: kyverno.io
      refs: >-
        variables.policies.map(p, p.split('/')).map(p, size(p) == 1 ? {'kind': 'ClusterPolicy', 'name': p[0]}
          : {'kind': 'Policy', 'namespace': p[0], 'name': p[1]})
  variables:
    - {name: policies, expression: "asList(self.?spec.exceptions).map(e, text(e.?policyName)).distinct()"}
  states:
    # It has no status, and Kyverno's chart turns exceptions off by default.
    - {state: Unknown, message: it applies only if Kyverno has exceptions turned on for its namespace}
  columns:
    - {name: Policies, expression: variables.policies.cut(3)}
    - {name: Exempts, expression: exempted(self.spec)}
  fields:
    - {name: Exempts, type: lines, expression: matching(self.spec.match)}
    - {name: When, type: lines, expression: allOf(conditions(self.spec.conditions))}
    - name: From
      type: lines
      expression: "self.spec.exceptions.map(e, text(e.?policyName) + aside(say('rule ', few(e.?ruleNames))))"
    - {name: Only for, type: lines, expression: podSecurityExemptions(self.spec.podSecurity)}
    - {name: Options, when: "!self.spec.background", expression: "'not in background scans'"}
    - name: No effect
      type: lines
      expression: >-
        self.spec.exceptions
          .filter(e, related.policies.exists(p, nameOf(p.metadata) == text(e.?policyName) && !hasRule(p, e.?ruleNames)))
          .map(e, e.policyName + ' has no rule ' + few(e.?ruleNames).join(' or '))
    - name: No such policy
      expression: variables.policies.filter(name, !related.policies.exists(p, nameOf(p.metadata) == name))
