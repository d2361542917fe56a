{{- /* The chart holds no object of its own. It reads those of manifests/, through a link, so it cannot drift. */}}
{{- $publishes := or .Values.publish.summaries .Values.publish.columns }}
{{- if and $publishes (not (.Capabilities.APIVersions.Has "kubectl-precis.dev/v1alpha1")) }}
  {{- fail "the Printer CRD must exist first: install without publish.*, then set it in an upgrade" }}
{{- end }}

{{- $folders := list "manifests" }}
{{- range $name, $on := dict "batch-user" .Values.batchUser "flavors" .Values.flavors "publish" $publishes "columns" .Values.publish.columns }}
  {{- if $on }}{{ $folders = append $folders (print "manifests/" $name) }}{{ end }}
{{- end }}

{{- $base := .Files.Get "manifests/kustomization.yaml" | fromYaml }}
{{- range $folder := $folders }}
  {{- range $file := ($.Files.Get (print $folder "/kustomization.yaml") | fromYaml).resources }}
    {{- range $text := $.Files.Get (print $folder "/" $file) | splitList "\n---\n" | compact }}
      {{- $object := fromYaml $text }}
      {{- $_ := merge $object.metadata (dict "labels" (deepCopy (first $base.labels).pairs)) }}
      {{- if eq $object.kind "Deployment" }}
        {{- include "kubectl-precis.configure" (list $object $.Values (first $base.images)) }}
      {{- else if and (eq $object.kind "Printer") $.Values.publish.columns }}
        {{- $_ := set $object.spec.publish "columns" true }}
      {{- end }}
      {{- /* Helm needs a release's own namespace to exist already, and would refuse to adopt it. */}}
      {{- if not (and (eq $object.kind "Namespace") (eq $object.metadata.name $.Release.Namespace)) }}
---
{{ toYaml $object }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
