apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: orphan, namespace: web, uid: orphan}
spec: {secretName: orphan-tls, dnsNames: [orphan.example.com], issuerRef: {name: gone}}
status:
  notAfter: "2026-03-02T00:00:00Z"
  renewalTime: "2026-01-31T00:00:00Z"
  conditions: [{type: Ready, status: "True", reason: Ready}]
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: internal, namespace: web, uid: internal}
spec: {secretName: internal-tls, dnsNames: [internal.example.com], issuerRef: {name: ca}}
status:
  notAfter: "2026-03-02T00:00:00Z"
  renewalTime: "2026-01-31T00:00:00Z"
  conditions: [{type: Ready, status: "True", reason: Ready}]
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: ca, namespace: web}
spec: {ca: {secretName: root}}
status:
  conditions: [{type: Ready, status: "False", reason: ErrGetKeyPair, message: 'secret "root" not found'}]
