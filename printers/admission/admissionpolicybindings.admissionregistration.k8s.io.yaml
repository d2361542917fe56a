# A binding says where a policy applies, with which action and which parameters. Its state is worked out in Rust.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: admissionpolicybindings.admissionregistration.k8s.io
spec:
  match:
    group: admissionregistration.k8s.io
    kinds: [ValidatingAdmissionPolicyBinding, MutatingAdmissionPolicyBinding]
  extends: admission-binding
  related:
    - name: policy
      group: admissionregistration.k8s.io
      kindExpression: self.kind.replace('Binding', '')
      refs: self.spec.policyName
    - name: named
      kindExpression: readableKind(related.policy[0].spec.paramKind)
      refs: self.spec.paramRef
    - name: selected
      kindExpression: readableKind(related.policy[0].spec.paramKind)
      selector: self.spec.paramRef.selector
      filter: "!has(self.spec.paramRef.namespace) || text(item.metadata.?namespace) == self.spec.paramRef.namespace"
  variables:
    - {name: policy, expression: "related.policy[0].spec"}
  columns:
    - {name: Policy, jsonPath: .spec.policyName}
    - {name: Action, jsonPath: ".spec.validationActions[*]"}
    - {name: Parameters, expression: paramName(self.spec.paramRef)}
    - {name: Where, priority: 1, expression: reach(self.spec.matchResources)}
  fields:
    - {name: Policy, jsonPath: .spec.policyName}
    - {name: Action, jsonPath: ".spec.validationActions[*]"}
    - name: Match
      type: lines
      expression: >-
        resourceRules(variables.policy.matchConstraints.?resourceRules) + narrowing(variables.policy.matchConstraints)
    - {name: Exclude, type: lines, expression: resourceRules(variables.policy.matchConstraints.excludeResourceRules)}
    - {name: Where, expression: reach(self.spec.matchResources), default: all that the policy matches}
    - {name: When, type: lines, expression: expressions(variables.policy.matchConditions)}
    - {name: Requires, type: lines, limit: 20, expression: expressions(variables.policy.validations)}
    - name: Parameters
      expression: >-
        paramName(self.spec.paramRef)
        + (text(self.spec.paramRef.?parameterNotFoundAction) == 'Allow' ? ' (optional)' : '')
    - {name: Values, type: lines, limit: 10, expression: "(related.named + related.selected).map(p, paramValues(p))"}
    - {name: Made from, expression: "self.metadata.ownerReferences.map(o, objectName(o))"}
