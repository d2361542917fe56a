# The files hold no Gateways, so none may be called missing.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: shop, namespace: web, generation: 2}
spec:
  hostnames: [shop.example.com]
  parentRefs: [{name: edge, namespace: infra, sectionName: https}, {name: inner}]
  rules:
    - matches:
        - {method: GET, path: {type: PathPrefix, value: /api}, headers: [{name: x-beta, value: "1"}]}
        - {path: {type: Exact, value: /beta}}
      backendRefs: [{name: api, port: 80, weight: 90}, {name: api-next, port: 80, weight: 10}]
    - matches: [{path: {type: PathPrefix, value: /old}}]
      filters: [{type: RequestRedirect, requestRedirect: {hostname: old.example.com}}]
    - backendRefs: [{name: site, port: 8080}]
status:
  parents:
    - parentRef: {name: edge, namespace: infra, sectionName: https}
      conditions:
        - {type: Accepted, status: "False", reason: NotAllowedByListeners, message: namespace web is not allowed, observedGeneration: 2}
    - parentRef: {name: inner, namespace: web}
      conditions: [{type: Accepted, status: "True", reason: Accepted, observedGeneration: 2}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {name: orders, namespace: web, generation: 2}
spec:
  parentRefs: [{name: inner}]
  rules: [{matches: [{method: {service: shop.Orders}}], backendRefs: [{name: orders, port: 9000}]}]
status:
  parents:
    - parentRef: {name: former}
      conditions: [{type: Accepted, status: "False", reason: NoMatchingParent, observedGeneration: 1}]
    - parentRef: {name: inner}
      conditions: [{type: Accepted, status: "True", reason: Accepted, observedGeneration: 2}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: TCPRoute
metadata: {name: db, namespace: web, generation: 1}
spec:
  parentRefs: [{name: inner}, {name: outer}]
  rules: [{backendRefs: [{name: db, port: 5432}]}]
status:
  parents: [{parentRef: {name: inner}, conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}]
