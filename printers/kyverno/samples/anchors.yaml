# Patterns that differ in meaning must differ in print.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: anchors}
spec:
  rules:
    - name: conditional
      match: &pods {any: [{resources: {kinds: [Pod]}}]}
      validate: {pattern: {spec: {hostPID: false, containers: [{(image): "*:dev", tty: false}]}}}
    - name: global
      match: *pods
      validate: {pattern: {spec: {hostPID: false, containers: [{<(image): "*:dev", tty: false}]}}}
    - name: each-its-own
      match: *pods
      validate:
        pattern:
          spec:
            containers: [{(name): web, image: "shop/*", ports: [{(name): http, containerPort: 8080}]}]
            initContainers: [{(name): setup, image: "tools/*"}, {(name): late, image: "late/*"}]
    - name: same-in-two-lists
      match: *pods
      validate:
        pattern: {spec: {containers: [{(image): "*:dev", tty: false}], =(initContainers): [{(image): "*:dev", tty: false}]}}
    - name: every-element-of-a-patch
      match: *pods
      mutate:
        patchStrategicMerge:
          metadata: {labels: {patched: "yes"}}
          spec: {containers: [{(name): web, image: web}, {(name): proxy, image: proxy, +(tty): false}]}
    - name: required-parents
      match: *pods
      validate: {pattern: {spec: {initContainers: [{image: "a/*"}], securityContext: {=(runAsUser): ">0"}}}}
    - name: optional-parents
      match: *pods
      validate: {pattern: {spec: {=(initContainers): [{image: "a/*"}], =(securityContext): {=(runAsUser): ">0"}}}}
    - name: wildcards
      match: *pods
      validate:
        deny:
          conditions:
            all:
              - {key: "{{ request.name }}", operator: Equals, value: "app*"}
              - {key: "{{ request.name }}", operator: NotEquals, value: "app-?"}
              - {key: "{{ team }}", operator: Equals, value: "?*"}
              - {key: "{{ owner }}", operator: NotEquals, value: "?*"}
              - {key: "{{ images }}", operator: AnyIn, value: ["a/*", b]}
              - {key: "{{ images }}", operator: AnyNotIn, value: ["c/*"]}
              - {key: "{{ names }}", operator: AnyIn, value: "{{ items[?ready].name }}"}
    - name: spaces-in-strings
      match: *pods
      validate: {cel: {expressions: [{expression: "object.a  ==\n  'x  y' // it's two\n  || object.b == \"p   q\"\n"}]}}
