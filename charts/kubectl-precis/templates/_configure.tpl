{{- /* Changes the Deployment in place. Takes a list: the Deployment, the values, and kustomize's image. */}}
{{- define "kubectl-precis.configure" }}
  {{- $deployment := index . 0 }}
  {{- $values := index . 1 }}
  {{- $image := index . 2 }}
  {{- $pod := $deployment.spec.template.spec }}
  {{- $server := first $pod.containers }}

  {{- $repository := $values.image.repository | default $image.newName }}
  {{- $_ := set $server "image" (print $repository ":" ($values.image.tag | default $image.newTag)) }}
  {{- if $values.flavors }}{{ $_ := set $server "command" (append $server.command "--annotate-flavors") }}{{ end }}
  {{- range $key := list "args" "resources" }}
    {{- with get $values $key }}{{ $_ := set $server $key . }}{{ end }}
  {{- end }}
  {{- range $key := list "imagePullSecrets" "nodeSelector" "tolerations" "priorityClassName" }}
    {{- with get $values $key }}{{ $_ := set $pod $key . }}{{ end }}
  {{- end }}
  {{- if not (kindIs "invalid" $values.replicas) }}{{ $_ := set $deployment.spec "replicas" $values.replicas }}{{ end }}
{{- end }}
