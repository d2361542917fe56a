apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: public}
spec: {controllerName: example.com/proxy, parametersRef: {group: example.com, kind: ProxyConfig, name: large, namespace: infra}}
status: {conditions: [{type: Accepted, status: "True", reason: Accepted}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: typo}
spec: {controllerName: example.com/porxy}
status: {conditions: [{type: Accepted, status: Unknown, reason: Pending, message: Waiting for controller}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: infra}
spec:
  gatewayClassName: public
  listeners:
    - {name: http, protocol: HTTP, port: 80}
    - name: https
      protocol: HTTPS
      port: 443
      hostname: "*.example.com"
      tls: {certificateRefs: [{name: wildcard, namespace: certs}]}
      allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {edge: "true"}}}}
status:
  addresses: [{value: 192.0.2.10}]
  conditions: [{type: Accepted, status: "True"}, {type: Programmed, status: "True"}]
  listeners:
    - {name: http, attachedRoutes: 2, conditions: [{type: Programmed, status: "True"}, {type: Conflicted, status: "False"}]}
    - name: https
      attachedRoutes: 0
      conditions: [{type: ResolvedRefs, status: "False", reason: RefNotPermitted, message: certs/wildcard is not granted}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: plain, namespace: infra}
spec: {gatewayClassName: public, listeners: [{name: http, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: All}}}]}
status:
  addresses: [{value: 192.0.2.11}]
  conditions: [{type: Accepted, status: "True"}, {type: Programmed, status: "True"}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: unserved, namespace: infra}
spec: {gatewayClassName: typo, listeners: [{name: http, protocol: HTTP, port: 80}]}
status: {conditions: [{type: Programmed, status: Unknown, reason: Pending}]}
