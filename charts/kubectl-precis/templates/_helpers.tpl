{{- /* The Deployment of manifests/ with the values applied, as YAML. */}}
{{- define "kubectl-precis.deployment" }}
  {{- $deployment := .Files.Get "manifests/deployment.yaml" | splitList "\n---\n" | first | fromYaml }}
  {{- $image := first (.Files.Get "manifests/kustomization.yaml" | fromYaml).images }}
  {{- $values := .Values }}
  {{- $pod := $deployment.spec.template.spec }}
  {{- $server := first $pod.containers }}

  {{- $repository := $values.image.repository | default $image.newName }}
  {{- $_ := set $server "image" (print $repository ":" ($values.image.tag | default $image.newTag)) }}
  {{- range $part := list "flavors" "verdicts" }}
    {{- if get $values $part }}{{ $_ := set $server "command" (append $server.command (print "--annotate-" $part)) }}{{ end }}
  {{- end }}
  {{- range $key := list "args" "resources" }}
    {{- with get $values $key }}{{ $_ := set $server $key . }}{{ end }}
  {{- end }}
  {{- range $key := list "imagePullSecrets" "nodeSelector" "tolerations" "priorityClassName" }}
    {{- with get $values $key }}{{ $_ := set $pod $key . }}{{ end }}
  {{- end }}
  {{- with $values.podAnnotations }}{{ $_ := set $deployment.spec.template.metadata "annotations" . }}{{ end }}
  {{- if not (kindIs "invalid" $values.replicas) }}{{ $_ := set $deployment.spec "replicas" $values.replicas }}{{ end }}
  {{- toYaml $deployment }}
{{- end }}

{{- /* Every Printer of the release, as YAML: the spec of each, by its name. */}}
{{- define "kubectl-precis.printers" }}
  {{- $specs := dict }}
  {{- if or .Values.publish.summaries .Values.publish.columns }}
    {{- range $text := .Files.Get "manifests/publish/printers.yaml" | splitList "\n---\n" }}
      {{- $printer := fromYaml $text }}
      {{- if $.Values.publish.columns }}{{ $_ := set $printer.spec.publish "columns" true }}{{ end }}
      {{- $_ := set $specs $printer.metadata.name $printer.spec }}
    {{- end }}
  {{- end }}
  {{- range $name, $spec := .Values.printers }}
    {{- if $spec }}{{ $_ := set $specs $name $spec }}{{ end }}
  {{- end }}
  {{- toYaml $specs }}
{{- end }}

{{- /* Which folders of manifests/ give the release their rights, as YAML: true or false, by name. */}}
{{- define "kubectl-precis.overlays" }}
  {{- $columns := false }}
  {{- range $spec := include "kubectl-precis.printers" . | fromYaml }}
    {{- if dig "publish" "columns" false $spec }}{{ $columns = true }}{{ end }}
  {{- end }}
batch-user: {{ .Values.batchUser }}
columns: {{ $columns }}
flavors: {{ .Values.flavors }}
publish: {{ or .Values.publish.summaries .Values.publish.columns }}
verdicts: {{ .Values.verdicts }}
{{- end }}

{{- /* Binds a ClusterRole to the server's account. Takes the metadata that the two share. */}}
{{- define "kubectl-precis.binding" -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {{ toJson . }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ .name }}}
subjects:
  - {kind: ServiceAccount, name: kubectl-precis, namespace: kubectl-precis}
{{- end }}
