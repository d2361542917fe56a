# Every kind of constraint, since templates make the kinds at run time. Their state is worked out in Rust.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: constraints.gatekeeper.sh
spec:
  match:
    group: constraints.gatekeeper.sh
    kinds: ['*']
    shortNames: {'*': [constraint, constraints]}
  extends: gatekeeper-common
  related:
    - {name: template, group: templates.gatekeeper.sh, kind: ConstraintTemplate, refs: self.kind.lowerAscii()}
  variables:
    - {name: kinds, expression: "size(matchedKinds(variables.spec)) == 0 ? ['any kind'] : matchedKinds(variables.spec)"}
    - {name: listed, expression: "asList(self.?status.violations)"}
    - name: cel
      expression: >-
        asList(related.template[0].?spec.targets).map(t, asList(t.?code)).flatten()
          .having('engine', 'K8sNativeValidation').map(c, c.source)
  columns:
    - {name: Action, expression: actionOf(variables.spec)}
    - {name: Kinds, expression: variables.kinds.cut(3)}
    - {name: Violations, type: integer, jsonPath: .status.totalViolations}
    - {name: Audited, type: date, priority: 1, jsonPath: .status.auditTimestamp}
  fields:
    - {name: About, expression: "code(related.template[0].metadata.annotations.description)"}
    - {name: Action, expression: actionOf(variables.spec)}
    - {name: Match, type: lines, expression: "[text(variables.kinds)] + limits(variables.spec)"}
    - {name: Exclude, expression: "after('namespaces ', variables.spec.match.excludedNamespaces)"}
    - {name: Requires, type: lines, limit: 20, expression: "variables.cel.map(c, expressions(c.?validations)).flatten()"}
    - {name: Parameters, type: lines, limit: 20, expression: settings(variables.spec.parameters)}
    - name: Audit
      expression: >-
        count(self.status.?totalViolations.orValue(0), 'violation') + ', ' + relative(self.status.auditTimestamp)
        + (size(variables.listed) < self.status.?totalViolations.orValue(0)
           ? '; Gatekeeper lists only ' + text(size(variables.listed)) : '')
      default: none so far
    - name: Violations
      eachExpression: variables.listed
      limit: 10
      columns:
        - {name: Resource, expression: objectName(item)}
        - {name: Message, jsonPath: .message}
