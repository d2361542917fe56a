apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata: {name: denied, namespace: web, uid: denied}
spec: {issuerRef: {group: pki.example.com, kind: CloudIssuer, name: corp}, duration: 2160h}
status: {conditions: [{type: Denied, status: "True", reason: policy.example.com, message: wildcards are not allowed}]}
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata: {name: unapproved, namespace: web, uid: unapproved}
spec: {issuerRef: {name: ca}}
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata: {name: signing, namespace: web, uid: signing}
spec: {dnsNames: [example.com], issuerRef: {name: acme}}
status: {state: ready}
---
apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata: {name: no-access, namespace: web}
spec: {type: DNS-01, dnsName: example.com, wildcard: true, solver: {dns01: {cloudDNS: {}}}}
status: {state: pending, processing: true, presented: false, reason: permission denied on the zone}
