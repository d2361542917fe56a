apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: prometheusrules.monitoring.coreos.com
spec:
  match:
    group: monitoring.coreos.com
    kinds: [PrometheusRule]
    shortNames: {PrometheusRule: [promrule]}
  extends: prometheus-selected
  variables:
    - {name: rules, expression: "self.spec.?groups.orValue([]).map(g, g.?rules.orValue([])).flatten()"}
    - {name: alerts, expression: "size(variables.rules.filter(r, has(r.alert)))"}
    - {name: records, expression: size(variables.rules) - variables.alerts}
  states:
    - when: variables.isInUse
      state: Ready
      messageExpression: count(variables.alerts, 'alert') + ' and ' + count(variables.records, 'recording rule')
  columns:
    - {name: Alerts, expression: variables.alerts}
    - {name: Records, expression: variables.records}
  fields:
    - name: Rules
      eachExpression: variables.rules
      limit: 15
      columns:
        - {name: Name, expression: "item.?alert.or(item.?record)"}
        - {name: Severity, jsonPath: .labels.severity}
        - {name: For, jsonPath: .for}
        - {name: Expression, expression: squash(item.expr)}
