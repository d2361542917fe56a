# A renewal whose HTTP-01 challenge has not passed for a day, with every object of the chain.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: shop
  namespace: web
  uid: cert
  creationTimestamp: "2025-06-01T00:00:00Z"
  ownerReferences: [{apiVersion: networking.k8s.io/v1, kind: Ingress, name: shop, uid: ingress}]
spec:
  secretName: shop-tls
  dnsNames: [shop.example.com, www.example.com]
  issuerRef: {kind: ClusterIssuer, name: acme}
status:
  revision: 2
  notBefore: "2025-11-01T00:00:00Z"
  notAfter: "2026-01-30T00:00:00Z"
  renewalTime: "2025-12-31T00:00:00Z"
  conditions:
    - {type: Ready, status: "True", reason: Ready}
    - {type: Issuing, status: "True", reason: Renewing, message: Renewal was due, lastTransitionTime: "2025-12-31T00:00:00Z"}
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: shop-2
  namespace: web
  uid: earlier-request
  annotations: {cert-manager.io/certificate-name: shop, cert-manager.io/certificate-revision: "2"}
  ownerReferences: [{apiVersion: cert-manager.io/v1, kind: Certificate, name: shop, uid: cert}]
spec: {issuerRef: {kind: ClusterIssuer, name: acme}}
status:
  conditions: [{type: Approved, status: "True", reason: cert-manager.io}, {type: Ready, status: "True", reason: Issued}]
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: shop-3
  namespace: web
  uid: request
  creationTimestamp: "2025-12-31T00:00:00Z"
  annotations: {cert-manager.io/certificate-name: shop, cert-manager.io/certificate-revision: "3"}
  ownerReferences: [{apiVersion: cert-manager.io/v1, kind: Certificate, name: shop, uid: cert}]
spec: {issuerRef: {kind: ClusterIssuer, name: acme}}
status:
  conditions:
    - {type: Approved, status: "True", reason: cert-manager.io}
    - {type: Ready, status: "False", reason: Pending, message: Waiting on the order}
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata:
  name: shop-3-77
  namespace: web
  uid: order
  creationTimestamp: "2025-12-31T00:00:00Z"
  ownerReferences: [{apiVersion: cert-manager.io/v1, kind: CertificateRequest, name: shop-3, uid: request}]
spec: {dnsNames: [shop.example.com, www.example.com], issuerRef: {kind: ClusterIssuer, name: acme}}
status: {state: pending, url: "https://acme.example.com/order/77"}
---
apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata:
  name: shop-3-77-1
  namespace: web
  uid: first
  creationTimestamp: "2025-12-31T00:00:00Z"
  ownerReferences: [{apiVersion: acme.cert-manager.io/v1, kind: Order, name: shop-3-77, uid: order}]
spec: {type: HTTP-01, dnsName: shop.example.com, token: abc, solver: {http01: {ingress: {}}}, issuerRef: {name: acme}}
status:
  state: pending
  presented: true
  processing: true
  reason: "Waiting for HTTP-01 challenge propagation: wrong status code '404', expected '200'"
---
apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata:
  name: shop-3-77-2
  namespace: web
  uid: second
  creationTimestamp: "2025-12-31T00:00:00Z"
  ownerReferences: [{apiVersion: acme.cert-manager.io/v1, kind: Order, name: shop-3-77, uid: order}]
spec: {type: DNS-01, dnsName: www.example.com, solver: {dns01: {route53: {}}}, issuerRef: {name: acme}}
status: {state: valid}
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: acme}
spec:
  acme:
    server: https://acme.example.com/directory
    email: ops@example.com
    privateKeySecretRef: {name: acme-account}
    solvers:
      - {selector: {dnsNames: [www.example.com]}, dns01: {route53: {region: eu-west-1}}}
      - {http01: {ingress: {ingressClassName: nginx}}}
status:
  conditions: [{type: Ready, status: "True", reason: ACMEAccountRegistered, message: The account is registered}]
