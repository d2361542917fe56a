{{- /*
Runs `kubectl-precis cleanup` while the server's account still has its rights, so that the guard covers it too.
*/}}
{{- define "kubectl-precis.cleanup" }}
  {{- $pod := (include "kubectl-precis.deployment" .root | fromYaml).spec.template }}
  {{- $container := omit (first $pod.spec.containers) "args" "ports" "readinessProbe" "livenessProbe" }}
  {{- $_ := set $container "name" "cleanup" }}
  {{- $_ := set $container "command" (concat (list "kubectl-precis" "cleanup" "--skip-forbidden") .flags) }}
  {{- $spec := omit $pod.spec "topologySpreadConstraints" }}
  {{- $_ := set $spec "containers" (list $container) }}
  {{- $_ := set $spec "restartPolicy" "Never" }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: kubectl-precis-{{ .hook }}
  namespace: kubectl-precis
  labels:
    app.kubernetes.io/name: kubectl-precis
  annotations:
    helm.sh/hook: {{ .hook }}
    helm.sh/hook-weight: "1"
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 1
  template:
    metadata:
      # With the server's own label, its Service and its disruption budget would count this Pod.
      labels:
        app.kubernetes.io/name: kubectl-precis-cleanup
      {{- with $pod.metadata.annotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      {{- toYaml $spec | nindent 6 }}
{{- end }}

{{- if .Values.cleanup.enabled }}
  {{- $hook := dict "helm.sh/hook" "pre-delete" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
  {{- $metadata := dict "name" "kubectl-precis-cleanup" "labels" (dict "app.kubernetes.io/name" "kubectl-precis") "annotations" $hook }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{ toJson $metadata }}
rules:
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations]
    resourceNames: [kubectl-precis]
    verbs: [delete]
---
{{ include "kubectl-precis.binding" $metadata }}
  {{- include "kubectl-precis.cleanup" (dict "root" . "hook" "pre-delete" "flags" list) }}

  {{- /* An upgrade needs it only for the parts whose rights it takes away. */}}
  {{- $parts := list }}
  {{- if .Release.IsUpgrade }}
    {{- $overlays := include "kubectl-precis.overlays" . | fromYaml }}
    {{- range $folder, $part := dict "publish" "summaries" "columns" "columns" "flavors" "flavors" }}
      {{- $role := lookup "rbac.authorization.k8s.io/v1" "ClusterRole" "" (print "kubectl-precis-" $folder) }}
      {{- $isOurs := eq (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $role) $.Release.Name }}
      {{- if and $isOurs (not (get $overlays $folder)) }}{{ $parts = append $parts $part }}{{ end }}
    {{- end }}
    {{- range $rule := (lookup "rbac.authorization.k8s.io/v1" "ClusterRole" "" "kubectl-precis-extra").rules }}
      {{- if not (has $rule $.Values.extraRules) }}{{ $parts = append $parts "summaries" }}{{ end }}
    {{- end }}
  {{- end }}
  {{- with uniq $parts }}
    {{- include "kubectl-precis.cleanup" (dict "root" $ "hook" "pre-upgrade" "flags" (list (print "--only=" (join "," .)))) }}
  {{- end }}
{{- end }}
