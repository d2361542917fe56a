apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: prometheuses.monitoring.coreos.com
spec:
  match:
    group: monitoring.coreos.com
    kinds: [Prometheus, PrometheusAgent]
    shortNames: {Prometheus: [prom], PrometheusAgent: [promagent]}
  extends: prometheus-server
  fields:
    - {name: Alerts go to, expression: "self.spec.alerting.alertmanagers.map(a, a.?namespace.orValue(self.metadata.namespace) + '/' + a.name)"}
    - {name: Writes to, jsonPath: ".spec.remoteWrite[*].url"}
    - name: Selects
      eachExpression: >-
        [['ServiceMonitors', 'serviceMonitor'], ['PodMonitors', 'podMonitor'], ['Probes', 'probe'], ['ScrapeConfigs', 'scrapeConfig']]
        + (self.kind == 'Prometheus' ? [['PrometheusRules', 'rule']] : [])
      columns:
        - {name: Kind, expression: "item[0]"}
        - {name: With labels, expression: "wanted(self.spec[item[1] + 'Selector'])", default: none is selected}
        - name: In namespaces
          when: item[1] + 'Selector' in self.spec
          expression: wanted(self.spec[item[1] + 'NamespaceSelector'])
          default: its own
