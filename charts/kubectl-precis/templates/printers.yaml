{{- /*
Helm refuses an object whose CRD is in the same release and does not exist yet. So on a first install
the Printers are hooks, which come after the CRD. They bear Helm's marks, and the next upgrade adopts them.
*/}}
{{- $apiVersion := "kubectl-precis.dev/v1alpha1" }}
{{- $hasCrd := .Capabilities.APIVersions.Has $apiVersion }}
{{- $specs := include "kubectl-precis.printers" . | fromYaml }}
{{- range $name, $spec := $specs }}
---
apiVersion: {{ $apiVersion }}
kind: Printer
metadata:
  name: {{ quote $name }}
  labels:
    app.kubernetes.io/name: kubectl-precis
  {{- if not $hasCrd }}
    app.kubernetes.io/managed-by: {{ $.Release.Service }}
  annotations:
    helm.sh/hook: post-install,post-upgrade
    meta.helm.sh/release-name: {{ quote $.Release.Name }}
    meta.helm.sh/release-namespace: {{ quote $.Release.Namespace }}
  {{- end }}
spec:
  {{- toYaml $spec | nindent 2 }}
{{- end }}

{{- /* An upgrade does not delete a former hook that it no longer wants, unless that is a hook once more. */}}
{{- if and $hasCrd .Release.IsUpgrade }}
  {{- range $stored := (lookup $apiVersion "Printer" "" "").items }}
    {{- $annotations := $stored.metadata.annotations | default dict }}
    {{- $isOurs := eq (get $annotations "meta.helm.sh/release-name") $.Release.Name }}
    {{- if and $isOurs (hasKey $annotations "helm.sh/hook") (not (hasKey $specs $stored.metadata.name)) }}
---
apiVersion: {{ $apiVersion }}
kind: Printer
metadata:
  name: {{ quote $stored.metadata.name }}
  annotations:
    helm.sh/hook: post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec: {}
    {{- end }}
  {{- end }}
{{- end }}
