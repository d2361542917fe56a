{{- if .Values.serviceMonitor.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: kubectl-precis-metrics
  namespace: kubectl-precis
  labels:
    app.kubernetes.io/name: kubectl-precis
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  # A replica that is not ready is the one whose metrics are wanted most.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: kubectl-precis
  ports:
    - {name: admin, port: 8080, targetPort: admin}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: kubectl-precis
  namespace: kubectl-precis
  labels:
    {{- toYaml (merge (dict "app.kubernetes.io/name" "kubectl-precis") .Values.serviceMonitor.labels) | nindent 4 }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: kubectl-precis
      app.kubernetes.io/component: metrics
  endpoints:
    - {port: admin, path: /metrics, interval: {{ .Values.serviceMonitor.interval }}}
{{- end }}
