# All that narrows a rule: match, exclude, preconditions, context and loops.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: narrow}
spec:
  background: false
  applyRules: One
  webhookConfiguration:
    matchConditions: [{name: not-nodes, expression: "!('system:nodes' in request.userInfo.groups)"}]
  rules:
    - name: filters
      match:
        any:
          - resources:
              kinds: [apps/v1/Deployment, Pod/exec]
              names: [web-*]
              namespaces: [shop]
              operations: [CREATE]
              annotations: {reviewed: ""}
              selector: {matchExpressions: [{key: tier, operator: In, values: [a, b]}]}
              namespaceSelector: {matchLabels: {env: prod}}
          - resources: {kinds: [A, B, C, D, E, F, G, H, I, J, K, L, M, O]}
      exclude:
        all:
          - subjects: [{kind: ServiceAccount, namespace: ci, name: deployer}, {kind: Group, name: sre}]
          - {roles: ["shop:admin"], clusterRoles: [cluster-admin]}
          - resources: {selector: {matchLabels: {exempt: ""}}}
      context:
        - {name: limits, configMap: {name: limits, namespace: kyverno}}
        - name: quota
          apiCall:
            method: POST
            service: {url: "https://quota.example", headers: [{key: Authorization, value: hunter2}]}
            data: [{key: team, value: "{{ request.namespace }}"}]
            jmesPath: left
            default: 0
        - {name: nodes, globalReference: {name: nodes, jmesPath: length(@)}}
        - {name: owner, variable: {jmesPath: request.object.metadata.labels.owner, default: nobody}}
      preconditions:
        all:
          - {key: "{{ request.operation || 'BACKGROUND' }}", operator: AnyIn, value: [CREATE, UPDATE]}
        any:
          - {key: "{{ request.object.spec.volumes[] || `[]` | length(@) }}", operator: GreaterThan, value: 0}
          - {key: "{{ owner }}-{{ nodes }}", operator: NotEquals, value: ""}
      validate:
        deny:
          conditions:
            - {key: "{{ quota }}", operator: LessThan, value: 1, message: The quota is spent.}
            - {key: "{{ request.object.spec.ports }}", operator: AllNotIn, value: "{{ limits.data.ports }}"}
    - name: loops
      match: {resources: {kinds: [Pod]}}
      validate:
        foreach:
          - {list: request.object.spec.containers, pattern: {image: "registry.example/*"}}
          - {list: request.object.spec.initContainers, pattern: {image: "registry.example/*"}}
          - {list: request.object.spec.volumes, elementScope: false, pattern: {spec: {hostPID: false}}}
          - list: request.object.spec.containers
            preconditions: {all: [{key: "{{ element.name }}", operator: NotEquals, value: proxy}]}
            foreach:
              - list: element.ports
                deny: {conditions: {any: [{key: "{{ element.hostPort }}", operator: GreaterThan, value: 0}]}}
    - name: cel
      match: {resources: {kinds: [Service]}}
      celPreconditions: [{name: typed, expression: has(object.spec.type)}]
      validate:
        cel:
          paramKind: {apiVersion: v1, kind: ConfigMap}
          paramRef: {name: ports, parameterNotFoundAction: Deny}
          variables: [{name: ports, expression: "object.spec.ports.map(p, p.port)"}]
          expressions:
            - expression: |
                // Don't allow telnet.
                !(23 in variables.ports) &&
                object.spec.externalName != 'http://old'
            - {expression: size(variables.ports) < 5, messageExpression: "'too many: ' + string(variables.ports)"}
    - name: standard
      match: {resources: {kinds: [Pod]}}
      validate:
        podSecurity:
          level: restricted
          version: latest
          exclude: [{controlName: Capabilities, images: [proxy*], restrictedField: capabilities.add, values: [NET_RAW]}]
status: {conditions: [{type: Ready, status: "True", message: Ready}]}
