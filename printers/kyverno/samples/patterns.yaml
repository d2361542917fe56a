# Every anchor and operator of a pattern.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: patterns}
spec:
  rules:
    - name: anchors
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate:
        message: |
          Two lines
          become one.
        pattern:
          metadata: {=(annotations): {X(example.com/debug): null, =(größe): klein}}
          spec:
            containers: [{name: "*", securityContext: {=(privileged): false}}]
            =(initContainers): [{securityContext: {=(privileged): false}}]
            =(volumes): [{=(hostPath): {path: "!/var/run/*"}}]
            ^(tolerations): [{key: shared}]
    - name: conditions
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate:
        pattern:
          metadata: {<(namespace): "team-*"}
          spec: {containers: [{(image): "*:latest | !*:*", imagePullPolicy: Always}]}
    - name: operators
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate:
        pattern:
          spec:
            a: "?*"
            b: "*"
            c: ">=2 & <10"
            d: 100-200 | 1Gi!-2Gi
            e: red | green
            f: "{{ request.object.spec.a || 'x' }}"
            g: ""
            h: [first, second]
            i: [{key: first}, {key: second}]
    - name: alternatives
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate:
        anyPattern:
          - spec: {securityContext: {runAsNonRoot: true}, hostUsers: false}
          - spec: {(os): {name: windows}, nodeName: "?*"}
status: {conditions: [{type: Ready, status: "True", message: Ready}]}
