# args: virtualservices,destinationrules
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: reviews, namespace: shop}
spec:
  hosts: [reviews]
  http:
    - match: [{uri: {prefix: /api}, headers: {x-user: {exact: jo}}}, {method: {exact: POST}, port: 8080}]
      route: [{destination: {host: reviews, subset: v1}}]
      timeout: 2s
      retries: {attempts: 3}
    - route:
        - {destination: {host: reviews, subset: v1}, weight: 100}
        - {destination: {host: reviews, subset: v3}, weight: 0}
    - match: [{uri: {exact: /old}}]
      redirect: {uri: /new}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: no-subset, namespace: shop}
spec:
  hosts: [shop.example.com]
  gateways: [ingress/public]
  http: [{route: [{destination: {host: reviews.shop.svc.cluster.local, subset: v3, port: {number: 80}}}]}]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: empty-subset, namespace: shop}
spec:
  hosts: [reviews]
  http: [{route: [{destination: {host: reviews, subset: v2}}]}]
---
# Istio does not complete a name that has a dot.
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: half-a-name, namespace: shop}
spec:
  hosts: [reviews]
  http: [{route: [{destination: {host: reviews.shop}}]}]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: no-gateway, namespace: shop}
spec:
  hosts: [shop.example.com]
  gateways: [public, mesh]
  http: [{route: [{destination: {host: reviews}}]}]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: short-name, namespace: ingress}
spec:
  hosts: [shop.example.com]
  gateways: [public]
  tcp: [{route: [{destination: {host: reviews}}]}]
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: {name: reviews, namespace: shop}
spec:
  host: reviews
  trafficPolicy: {loadBalancer: {simple: LEAST_REQUEST}, outlierDetection: {consecutive5xxErrors: 5}}
  subsets: [{name: v1, labels: {version: v1}}, {name: v2, labels: {version: v2}}]
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: {name: payments, namespace: shop}
spec: {host: pay.example.com, trafficPolicy: {tls: {mode: SIMPLE}}}
---
apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: public, namespace: ingress}
---
apiVersion: v1
kind: Service
metadata: {name: reviews, namespace: shop}
spec: {selector: {app: reviews}}
---
apiVersion: v1
kind: Pod
metadata: {name: reviews-1, namespace: shop, labels: {app: reviews, version: v1}}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
