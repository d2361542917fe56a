{{- /* The objects of manifests/. The chart reads them through a link, so it cannot drift. */}}
{{- $base := .Files.Get "manifests/kustomization.yaml" | fromYaml }}
{{- $files := $base.resources }}
{{- range $folder, $on := include "kubectl-precis.overlays" . | fromYaml }}
  {{- if $on }}{{ $files = append $files (print $folder "/rbac.yaml") }}{{ end }}
{{- end }}

{{- range $file := $files }}
  {{- range $text := $.Files.Get (print "manifests/" $file) | splitList "\n---\n" }}
    {{- $object := fromYaml $text }}
    {{- if eq $object.kind "Deployment" }}{{ $object = include "kubectl-precis.deployment" $ | fromYaml }}{{ end }}
    {{- $_ := merge $object.metadata (dict "labels" (deepCopy (first $base.labels).pairs)) }}
    {{- /* Helm needs a release's own namespace to exist already, and would refuse to adopt it. */}}
    {{- if not (and (eq $object.kind "Namespace") (eq $object.metadata.name $.Release.Namespace)) }}
---
{{ toYaml $object }}
    {{- end }}
  {{- end }}
{{- end }}
