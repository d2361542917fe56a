# args: gatewayclasses,gateways,httproutes
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: public}
spec: {controllerName: example.com/gateway}
status:
  conditions:
    - {type: Accepted, status: "True", reason: Accepted}
    - {type: SupportedVersion, status: "False", reason: UnsupportedVersion, message: v1.6 is newer than v1.4}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: web}
spec:
  gatewayClassName: public
  listeners:
    - {name: shop, port: 443, protocol: HTTPS, hostname: "*.shop.example.com"}
    - {name: blog, port: 443, protocol: HTTPS, hostname: blog.example.com}
status:
  conditions: [{type: Accepted, status: "True"}, {type: Programmed, status: "True"}]
  listeners:
    - name: shop
      conditions:
        - {type: ResolvedRefs, status: "False", reason: InvalidCertificateRef, message: Secret web/shop-tls does not exist}
        - {type: Programmed, status: "False", reason: Invalid}
    - {name: blog, conditions: [{type: Programmed, status: "True"}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: overlapping, namespace: web}
spec:
  gatewayClassName: public
  listeners: [{name: all, port: 443, protocol: HTTPS, hostname: "*.example.com"}]
status:
  conditions: [{type: Accepted, status: "True"}, {type: Programmed, status: "True"}]
  listeners:
    - name: all
      conditions: [{type: Programmed, status: "True"}, {type: OverlappingTLSConfig, status: "True", reason: OverlappingHostnames}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: new, namespace: web, creationTimestamp: "2025-12-31T23:59:50Z"}
spec: {gatewayClassName: public}
status:
  conditions:
    - {type: Accepted, status: Unknown, reason: Pending, message: Waiting for controller, lastTransitionTime: "1970-01-01T00:00:00Z"}
---
# Its hostname picks the listener that is down.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: cart, namespace: web}
spec: {parentRefs: [{name: edge}], hostnames: [cart.shop.example.com]}
status: {parents: [{parentRef: {name: edge}, conditions: [{type: Accepted, status: "True"}]}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: blog, namespace: web}
spec: {parentRefs: [{name: edge}], hostnames: [blog.example.com]}
status: {parents: [{parentRef: {name: edge}, conditions: [{type: Accepted, status: "True"}]}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: unclaimed, namespace: web}
spec: {useDefaultGateways: All}
