apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: alertmanagers.monitoring.coreos.com
spec:
  match:
    group: monitoring.coreos.com
    kinds: [Alertmanager]
    shortNames: {Alertmanager: [am]}
  extends: prometheus-server
  fields:
    - name: Configuration
      expression: >-
        has(self.spec.alertmanagerConfiguration) ? 'AlertmanagerConfig ' + self.spec.alertmanagerConfiguration.name
        : 'Secret ' + self.spec.?configSecret.orValue('alertmanager-' + self.metadata.name)
    - name: Selects
      expression: >-
        'AlertmanagerConfigs with labels: ' + wanted(self.spec.alertmanagerConfigSelector) + '; in namespaces: '
        + (has(self.spec.alertmanagerConfigNamespaceSelector) ? wanted(self.spec.alertmanagerConfigNamespaceSelector) : 'its own')
      default: no AlertmanagerConfig
