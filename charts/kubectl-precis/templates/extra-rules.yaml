{{- with .Values.extraRules }}
  {{- $metadata := dict "name" "kubectl-precis-extra" "labels" (dict "app.kubernetes.io/name" "kubectl-precis") }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{ toJson $metadata }}
rules:
  {{- toYaml . | nindent 2 }}
---
{{ include "kubectl-precis.binding" $metadata }}
{{- end }}
