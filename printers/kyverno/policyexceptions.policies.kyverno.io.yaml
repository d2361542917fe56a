# The PolicyException of the CEL kinds. ClusterPolicies have another, in kyverno.io.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: policyexceptions.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [PolicyException]
  extends: kyverno-base
  related:
    - {name: policies, group: policies.kyverno.io, refs: variables.clusterPolicies}
  variables:
    # A reference has no namespace, so a namespaced policy could be anywhere.
    - {name: clusterPolicies, expression: "asList(self.?spec.policyRefs).filter(p, !p.kind.startsWith('Namespaced'))"}
  states:
    - when: timestamp(self.spec.expiresAt) < now
      state: Finished
      messageExpression: "'expired ' + relative(self.spec.expiresAt) + ', so it exempts nothing'"
    # It has no status, and Kyverno's chart turns exceptions off by default.
    - {state: Unknown, message: it applies only if Kyverno has exceptions turned on for its namespace}
  columns:
    - {name: Policies, expression: "self.spec.policyRefs.map(p, p.name).cut(3)"}
    - {name: Expires, type: date, jsonPath: .spec.expiresAt}
  fields:
    - {name: Exempts, expression: exemption(self.spec)}
    - {name: When, type: lines, expression: kyvernoConditions(self.spec.matchConditions)}
    - {name: From, type: lines, expression: "self.spec.policyRefs.map(p, resourceName(p))"}
    - {name: Expires, type: date, jsonPath: .spec.expiresAt}
    - {name: Reported as, when: self.spec.reportResult != 'skip', jsonPath: .spec.reportResult}
    - {name: Mode, when: self.spec.evaluationMode != 'Kubernetes', jsonPath: .spec.evaluationMode}
    - {name: Properties, jsonPath: .spec.properties}
    - name: No such policy
      expression: >-
        variables.clusterPolicies.map(ref, resourceName(ref))
          .filter(name, !related.policies.exists(p, p.kind + ' ' + p.metadata.name == name))
