# The files hold no issuers and no requests, so none may be called missing.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: valid, namespace: web, uid: valid}
spec: {secretName: valid-tls, dnsNames: [valid.example.com], issuerRef: {name: ca}}
status:
  notAfter: "2026-03-02T00:00:00Z"
  renewalTime: "2026-01-31T00:00:00Z"
  conditions: [{type: Ready, status: "True", reason: Ready}]
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: lapsed, namespace: web, uid: lapsed}
spec: {secretName: lapsed-tls, dnsNames: [lapsed.example.com], issuerRef: {name: ca}}
status:
  notAfter: "2025-12-30T00:00:00Z"
  conditions: [{type: Ready, status: "True", reason: Ready}]
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: overdue, namespace: web, uid: overdue}
spec: {secretName: overdue-tls, dnsNames: [overdue.example.com], issuerRef: {name: ca}}
status:
  notAfter: "2026-01-20T00:00:00Z"
  renewalTime: "2025-12-21T00:00:00Z"
  conditions: [{type: Ready, status: "True", reason: Ready}]
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: new, namespace: web, uid: new}
spec: {secretName: new-tls, dnsNames: [new.example.com], issuerRef: {name: ca}}
status:
  conditions:
    - {type: Ready, status: "False", reason: DoesNotExist}
    - {type: Issuing, status: "True", message: Its Secret does not exist, lastTransitionTime: "2025-12-31T23:59:00Z"}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: refused, namespace: web, uid: refused}
spec: {secretName: refused-tls, dnsNames: [refused.example.com], issuerRef: {name: ca}}
status:
  failedIssuanceAttempts: 3
  lastFailureTime: "2025-12-31T22:00:00Z"
  conditions:
    - {type: Ready, status: "False", reason: DoesNotExist}
    - {type: Issuing, status: "False", reason: Failed, message: "The request failed: rate limited"}
---
# With the ServerSideApply gate on, the condition Issuing stays behind.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: issued, namespace: web}
spec: {secretName: issued-tls, issuerRef: {name: ca}}
status:
  notAfter: "2026-03-02T00:00:00Z"
  renewalTime: "2026-01-31T00:00:00Z"
  conditions: [{type: Ready, status: "True"}, {type: Issuing, status: "False", reason: Issued}]
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: one-off, namespace: web}
spec: {secretName: one-off-tls, issuerRef: {name: ca}, renewal: {policy: Disabled}}
status: {notAfter: "2025-12-20T00:00:00Z", conditions: [{type: Ready, status: "False", reason: Expired}]}
