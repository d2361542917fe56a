# args: get validatingwebhookconfigurations -o wide
# Files that hold Endpoints and no EndpointSlices.
apiVersion: v1
kind: List
items:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: up}
    webhooks:
      - {name: up.example.com, clientConfig: {service: {namespace: hooks, name: up}}, rules: [{resources: [pods]}]}
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: mixed}
    webhooks:
      - {name: up.example.com, clientConfig: {service: {namespace: hooks, name: up}}, rules: [{resources: [pods]}]}
      - name: open.example.com
        failurePolicy: Ignore
        clientConfig: {service: {namespace: hooks, name: down}}
        rules: [{resources: [pods]}]
      - {name: closed.example.com, clientConfig: {service: {namespace: hooks, name: down}}, rules: [{resources: [pods]}]}
  - {apiVersion: v1, kind: Service, metadata: {name: up, namespace: hooks}, spec: {ports: [{port: 443}]}}
  - {apiVersion: v1, kind: Service, metadata: {name: down, namespace: hooks}, spec: {ports: [{port: 443}]}}
  - {apiVersion: v1, kind: Endpoints, metadata: {name: up, namespace: hooks}, subsets: [{addresses: [{ip: 192.0.2.1}]}]}
  - apiVersion: v1
    kind: Endpoints
    metadata: {name: down, namespace: hooks}
    subsets: [{notReadyAddresses: [{ip: 192.0.2.2}]}]
