# Rules that mutate and generate. They have no action, and a Secret's values stay out.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: changes}
spec:
  validationFailureAction: Audit
  generateExisting: true
  rules:
    - name: merge
      match: {any: [{resources: {kinds: [Pod]}}]}
      mutate:
        patchStrategicMerge:
          metadata: {labels: {+(example.com/größe): small, stale: null}}
          spec: {containers: [{(image): "*:dev", imagePullPolicy: Always}]}
    - name: only-removes
      match: {any: [{resources: {kinds: [Pod]}}]}
      mutate: {patchStrategicMerge: {spec: {nodeName: null}}}
    - name: json-patch
      match: {any: [{resources: {kinds: [ConfigMap]}}]}
      mutate:
        mutateExistingOnPolicyUpdate: true
        targets:
          - kind: Deployment
            namespace: "{{ request.namespace }}"
            selector: {matchLabels: {reload: "true"}}
            preconditions: {all: [{key: "{{ target.spec.replicas }}", operator: GreaterThan, value: 0}]}
        patchesJson6902: |
          - op: add
            path: /metadata/annotations/version
            value: {{ request.object.metadata.resourceVersion }}
          - {op: move, from: /spec/a, path: /spec/b}
          - {op: add, path: /spec/c, value: {d: {e: 1}}}
    - name: data
      match: {any: [{resources: {kinds: [Namespace]}}]}
      generate:
        apiVersion: v1
        kind: Secret
        name: token
        namespace: "{{ request.object.metadata.name }}"
        synchronize: true
        data: {stringData: {password: hunter2}}
    - name: clones
      match: {any: [{resources: {kinds: [Namespace]}}]}
      generate:
        generateExisting: false
        orphanDownstreamOnPolicyDelete: true
        foreach:
          - {list: request.object.spec.teams, kind: Role, name: viewer, clone: {namespace: base, name: viewer}}
          - list: request.object.spec.spaces
            namespace: "{{ element }}"
            cloneList: {namespace: base, kinds: [v1/ConfigMap], selector: {matchLabels: {shared: "yes"}}}
status: {conditions: [{type: Ready, status: "True", message: Ready}]}
