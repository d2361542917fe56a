# A template holds the code, and makes a kind of constraint. Its state is worked out in Rust.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: constrainttemplates.templates.gatekeeper.sh
spec:
  match: {group: templates.gatekeeper.sh, kinds: [ConstraintTemplate]}
  extends: gatekeeper-common
  related:
    - {name: constraints, group: constraints.gatekeeper.sh, kindExpression: self.spec.crd.spec.names.kind}
  variables:
    - {name: code, expression: "asList(self.?spec.targets).map(t, asList(t.?code)).flatten()"}
    - {name: cel, expression: "variables.code.having('engine', 'K8sNativeValidation').map(c, c.source)"}
    - name: rego
      expression: >-
        (asList(self.?spec.targets).map(t, text(t.?rego))
         + variables.code.having('engine', 'Rego').map(c, text(c.?source.rego))).compact().distinct()
    - {name: schema, expression: self.spec.crd.spec.validation.openAPIV3Schema.properties}
  columns:
    - {name: Kind, jsonPath: .spec.crd.spec.names.kind}
    - name: Language
      expression: "[size(variables.cel) > 0 ? 'CEL' : '', size(variables.rego) > 0 ? 'Rego' : ''].compact()"
    - {name: Constraints, type: integer, expression: size(related.constraints)}
    - name: Violations
      type: integer
      expression: related.constraints.map(c, c.status.totalViolations).sum()
  fields:
    - {name: About, expression: code(self.metadata.annotations.description)}
    - {name: Kind, jsonPath: .spec.crd.spec.names.kind}
    - name: Parameters
      expression: "variables.schema.map(name, name + after(': ', variables.schema[name].?type))"
    - {name: Variables, type: lines, limit: 10, expression: "variables.cel.map(c, definitions(c.?variables)).flatten()"}
    - {name: When, type: lines, expression: "variables.cel.map(c, expressions(c.?matchConditions)).flatten()"}
    - {name: Requires, type: lines, limit: 20, expression: "variables.cel.map(c, expressions(c.?validations)).flatten()"}
    - name: Rego
      type: lines
      limit: 15
      # Gatekeeper runs the CEL of a template that has both.
      when: size(variables.cel) == 0 || isWide()
      expression: >-
        variables.rego.map(source, source.split('\n')).flatten()
          .filter(line, isWide() || !line.matches(r'^\s*(#|package |import |$)'))
    - name: Constraints
      eachExpression: related.constraints
      limit: 10
      columns:
        - {name: Constraint, jsonPath: .metadata.name}
        - {name: Action, expression: "actionOf(item.?spec)"}
        - {name: Violations, type: integer, jsonPath: .status.totalViolations}
        - {name: Kinds, expression: "matchedKinds(item.?spec)", default: any kind}
