# args: certificates --show-events=false --now 2026-12-31T00:50:58Z
# Recorded from cert-manager's controller (commit 2d0d7f7, after 1.21.1) on Kubernetes 1.34.3, and trimmed. The ACME server was Pebble.
# There was no DNS server and no kubelet. Three were changed once they had been issued: key-kept to another algorithm, reverted
# to a forbidden name and back, and healthy gained a twin with the same Secret.
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: acme, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u1}
spec:
  acme:
    privateKeySecretRef: {name: acme-account}
    renewalInformationSource: ARI
    server: https://127.0.0.1:14000/dir
    skipTLSVerify: true
    solvers:
    - http01:
        ingress: {ingressClassName: nginx}
      selector:
        dnsZones: [ok.example.test]
      waitInsteadOfSelfCheck: 1s
    - http01:
        ingress: {ingressClassName: nginx}
      selector:
        dnsZones: [web.example.test]
    - dns01:
        rfc2136:
          nameserver: 127.0.0.1:8053
          tsigKeyName: k
          tsigSecretSecretRef: {key: key, name: tsig}
      selector:
        dnsZones: [dns.example.test]
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:49:10Z', message: The ACME account was registered with the ACME server, observedGeneration: 1,
    reason: ACMEAccountRegistered, status: 'True', type: Ready}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: keyless, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u2}
spec:
  ca: {secretName: root-ca}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:11Z', message: 'Error getting keypair for CA issuer: secrets "root-ca" not found', observedGeneration: 1,
    reason: ErrGetKeyPair, status: 'False', type: Ready}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: self, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u3}
spec:
  selfSigned: {}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:11Z', observedGeneration: 1, reason: IsReady, status: 'True', type: Ready}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: strict, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u4}
spec:
  acme:
    privateKeySecretRef: {name: strict-account}
    renewalInformationSource: ARI
    server: https://127.0.0.1:14001/dir
    skipTLSVerify: true
    solvers:
    - http01:
        ingress: {ingressClassName: nginx}
      waitInsteadOfSelfCheck: 1s
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:20Z', message: The ACME account was registered with the ACME server, observedGeneration: 1,
    reason: ACMEAccountRegistered, status: 'True', type: Ready}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: unreachable, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u5}
spec:
  acme:
    privateKeySecretRef: {name: other-account}
    renewalInformationSource: ARI
    server: https://127.0.0.1:14009/dir
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:19Z', message: 'Failed to register ACME account: Get "https://127.0.0.1:14009/dir": dial
      tcp 127.0.0.1:14009: connect: connection refused', observedGeneration: 1, reason: ErrRegisterACMEAccount, status: 'False', type: Ready}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: by-acme, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u6}
spec:
  dnsNames: [ok.example.test]
  issuerRef: {name: acme}
  secretName: by-acme-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:49:17Z', message: Certificate is up to date and has not expired, observedGeneration: 1, reason: Ready,
    status: 'True', type: Ready}
  notAfter: '2027-03-31T00:49:16Z'
  notBefore: '2026-12-31T00:49:17Z'
  renewalTime: '2027-03-01T00:49:16Z'
  revision: 1
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: healthy, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u7}
spec:
  dnsNames: [a.example.test]
  issuerRef: {name: self}
  secretName: healthy-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:28Z', message: Certificate is up to date and has not expired, observedGeneration: 1, reason: Ready,
    status: 'True', type: Ready}
  notAfter: '2027-03-31T00:48:27Z'
  notBefore: '2026-12-31T00:48:27Z'
  renewalTime: '2027-03-01T00:48:27Z'
  revision: 1
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: issuer-broken, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u8}
spec:
  dnsNames: [b.example.test]
  issuerRef: {name: keyless}
  secretName: issuer-broken-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:12Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'True', type: Issuing}
  - {lastTransitionTime: '2026-12-31T00:48:13Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'False', type: Ready}
  nextPrivateKeySecretName: issuer-broken-75nfx
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: issuer-missing, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u9}
spec:
  dnsNames: [c.example.test]
  issuerRef: {name: absent}
  secretName: issuer-missing-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:12Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'True', type: Issuing}
  - {lastTransitionTime: '2026-12-31T00:48:13Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'False', type: Ready}
  nextPrivateKeySecretName: issuer-missing-6n4v9
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: key-kept, namespace: web, generation: 2, creationTimestamp: '2026-12-31T00:48:11Z', uid: u10}
spec:
  dnsNames: [f.example.test]
  issuerRef: {name: self}
  privateKey: {algorithm: ECDSA, rotationPolicy: Never}
  secretName: key-kept-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:49:53Z', message: 'Existing private key is not up to date for spec: [spec.privateKey.algorithm]',
    observedGeneration: 2, reason: SecretMismatch, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-31T00:49:53Z', message: 'Existing private key is not up to date for spec: [spec.privateKey.algorithm]',
    observedGeneration: 2, reason: SecretMismatch, status: 'True', type: Issuing}
  notAfter: '2027-03-31T00:48:28Z'
  notBefore: '2026-12-31T00:48:28Z'
  renewalTime: '2027-03-01T00:48:28Z'
  revision: 1
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: keystore, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:12Z', uid: u11}
spec:
  dnsNames: [h.example.test]
  issuerRef: {name: self}
  keystores:
    pkcs12:
      create: true
      passwordSecretRef: {key: p, name: absent}
  secretName: keystore-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:12Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'True', type: Issuing}
  - {lastTransitionTime: '2026-12-31T00:48:13Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'False', type: Ready}
  nextPrivateKeySecretName: keystore-r7tbd
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: no-dns-key, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u12}
spec:
  dnsNames: ['*.dns.example.test']
  issuerRef: {name: acme}
  secretName: no-dns-key-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:12Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'True', type: Issuing}
  - {lastTransitionTime: '2026-12-31T00:48:13Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'False', type: Ready}
  nextPrivateKeySecretName: no-dns-key-wblxc
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: no-renewal, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u13}
spec:
  dnsNames: [e.example.test]
  issuerRef: {name: self}
  renewal: {policy: Disabled}
  secretName: no-renewal-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:26Z', message: Certificate is up to date and has not expired, observedGeneration: 1, reason: Ready,
    status: 'True', type: Ready}
  notAfter: '2027-03-31T00:48:25Z'
  notBefore: '2026-12-31T00:48:25Z'
  revision: 1
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: no-solver, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u14}
spec:
  dnsNames: [other.example.test]
  issuerRef: {name: acme}
  secretName: no-solver-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:12Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'True', type: Issuing}
  - {lastTransitionTime: '2026-12-31T00:48:13Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'False', type: Ready}
  nextPrivateKeySecretName: no-solver-bc77p
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: not-validated, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u15}
spec:
  dnsNames: [d.example.test]
  issuerRef: {name: strict}
  secretName: not-validated-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:30Z', message: 'The certificate request has failed to complete and will be retried: Failed
      to wait for order resource "not-validated-1-4004521544" to become ready: order is in "invalid" state: ', observedGeneration: 1,
    reason: Failed, status: 'False', type: Issuing}
  - {lastTransitionTime: '2026-12-31T00:48:13Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'False', type: Ready}
  failedIssuanceAttempts: 1
  lastFailureTime: '2026-12-31T00:48:30Z'
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: rejected, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u16}
spec:
  dnsNames: [blocked.example.test]
  issuerRef: {name: acme}
  secretName: rejected-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:49:11Z', message: "The certificate request has failed to complete and will be retried: Failed\
      \ to wait for order resource \"rejected-1-1621454099\" to become ready: order is in \"errored\" state: Failed to create Order:\
      \ 400 urn:ietf:params:acme:error:rejectedIdentifier: Order included an identifier for which issuance is forbidden by policy: \"\
      blocked.example.test\"; subproblems:\n\turn:ietf:params:acme:error:rejectedIdentifier: [dns: blocked.example.test] blocked.example.test\
      \ is a forbidden domain", observedGeneration: 1, reason: Failed, status: 'False', type: Issuing}
  - {lastTransitionTime: '2026-12-31T00:48:13Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'False', type: Ready}
  failedIssuanceAttempts: 1
  lastFailureTime: '2026-12-31T00:49:11Z'
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: reverted, namespace: web, generation: 3, creationTimestamp: '2026-12-31T00:48:12Z', uid: u17}
spec:
  dnsNames: [ok.example.test]
  issuerRef: {name: acme}
  secretName: reverted-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:50:19Z', message: Certificate is up to date and has not expired, observedGeneration: 3, reason: Ready,
    status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-31T00:49:56Z', message: "The certificate request has failed to complete and will be retried: Failed\
      \ to wait for order resource \"reverted-2-1621454099\" to become ready: order is in \"errored\" state: Failed to create Order:\
      \ 400 urn:ietf:params:acme:error:rejectedIdentifier: Order included an identifier for which issuance is forbidden by policy: \"\
      blocked.example.test\"; subproblems:\n\turn:ietf:params:acme:error:rejectedIdentifier: [dns: blocked.example.test] blocked.example.test\
      \ is a forbidden domain", observedGeneration: 2, reason: Failed, status: 'False', type: Issuing}
  failedIssuanceAttempts: 1
  lastFailureTime: '2026-12-31T00:49:56Z'
  notAfter: '2027-03-31T00:49:13Z'
  notBefore: '2026-12-31T00:49:14Z'
  renewalTime: '2027-03-01T00:49:13Z'
  revision: 1
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: self-check, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:11Z', uid: u18}
spec:
  dnsNames: [web.example.test]
  issuerRef: {name: acme}
  secretName: self-check-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:13Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'True', type: Issuing}
  - {lastTransitionTime: '2026-12-31T00:48:13Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'False', type: Ready}
  nextPrivateKeySecretName: self-check-q9tcn
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: server-down, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:48:12Z', uid: u19}
spec:
  dnsNames: [g.example.test]
  issuerRef: {name: unreachable}
  secretName: server-down-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:13Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'True', type: Issuing}
  - {lastTransitionTime: '2026-12-31T00:48:13Z', message: Issuing certificate as Secret does not exist, observedGeneration: 1, reason: DoesNotExist,
    status: 'False', type: Ready}
  nextPrivateKeySecretName: server-down-gl69p
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: twin, namespace: web, generation: 1, creationTimestamp: '2026-12-31T00:49:54Z', uid: u20}
spec:
  dnsNames: [z.example.test]
  issuerRef: {name: self}
  secretName: healthy-tls
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:49:54Z', message: 'Secret was issued for "healthy". If this message is not transient, you might
      have two conflicting Certificates pointing to the same secret.', observedGeneration: 1, reason: IncorrectCertificate, status: 'False',
    type: Ready}
  notAfter: '2027-03-31T00:48:27Z'
  notBefore: '2026-12-31T00:48:27Z'
  renewalTime: '2027-03-01T00:48:27Z'
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: by-acme-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:27Z'
  uid: u21
  annotations: {cert-manager.io/certificate-name: by-acme, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: by-acme, uid: u6, controller: true}
spec:
  issuerRef: {name: acme}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:27Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:49:17Z', message: Certificate fetched from issuer successfully, reason: Issued, status: 'True',
    type: Ready}
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: healthy-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:26Z'
  uid: u22
  annotations: {cert-manager.io/certificate-name: healthy, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: healthy, uid: u7, controller: true}
spec:
  issuerRef: {name: self}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:26Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:48:27Z', message: Certificate fetched from issuer successfully, reason: Issued, status: 'True',
    type: Ready}
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: issuer-broken-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:26Z'
  uid: u23
  annotations: {cert-manager.io/certificate-name: issuer-broken, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: issuer-broken, uid: u8, controller: true}
spec:
  issuerRef: {name: keyless}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:27Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:48:27Z', message: Referenced issuer does not have a Ready status condition, reason: Pending,
    status: 'False', type: Ready}
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: issuer-missing-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:27Z'
  uid: u24
  annotations: {cert-manager.io/certificate-name: issuer-missing, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: issuer-missing, uid: u9, controller: true}
spec:
  issuerRef: {name: absent}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:27Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:48:27Z', message: 'Referenced "Issuer" not found: issuer.cert-manager.io "absent" not found',
    reason: Pending, status: 'False', type: Ready}
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: key-kept-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:27Z'
  uid: u25
  annotations: {cert-manager.io/certificate-name: key-kept, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: key-kept, uid: u10, controller: true}
spec:
  issuerRef: {name: self}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:27Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:48:28Z', message: Certificate fetched from issuer successfully, reason: Issued, status: 'True',
    type: Ready}
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: keystore-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:25Z'
  uid: u26
  annotations: {cert-manager.io/certificate-name: keystore, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: keystore, uid: u11, controller: true}
spec:
  issuerRef: {name: self}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:26Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:48:26Z', message: Certificate fetched from issuer successfully, reason: Issued, status: 'True',
    type: Ready}
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: no-dns-key-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:25Z'
  uid: u27
  annotations: {cert-manager.io/certificate-name: no-dns-key, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: no-dns-key, uid: u12, controller: true}
spec:
  issuerRef: {name: acme}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:25Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:48:26Z', message: 'Waiting on certificate issuance from order web/no-dns-key-1-3994642958: "pending"',
    reason: Pending, status: 'False', type: Ready}
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: no-renewal-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:24Z'
  uid: u28
  annotations: {cert-manager.io/certificate-name: no-renewal, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: no-renewal, uid: u13, controller: true}
spec:
  issuerRef: {name: self}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:24Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:48:25Z', message: Certificate fetched from issuer successfully, reason: Issued, status: 'True',
    type: Ready}
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: no-solver-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:26Z'
  uid: u29
  annotations: {cert-manager.io/certificate-name: no-solver, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: no-solver, uid: u14, controller: true}
spec:
  issuerRef: {name: acme}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:26Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:48:26Z', message: 'Waiting on certificate issuance from order web/no-solver-1-773407857: "pending"',
    reason: Pending, status: 'False', type: Ready}
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: not-validated-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:23Z'
  uid: u30
  annotations: {cert-manager.io/certificate-name: not-validated, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: not-validated, uid: u15, controller: true}
spec:
  issuerRef: {name: strict}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:23Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:48:24Z', message: 'Failed to wait for order resource "not-validated-1-4004521544" to become
      ready: order is in "invalid" state: ', reason: Failed, status: 'False', type: Ready}
  failureTime: '2026-12-31T00:48:30Z'
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: rejected-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:29Z'
  uid: u31
  annotations: {cert-manager.io/certificate-name: rejected, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: rejected, uid: u16, controller: true}
spec:
  issuerRef: {name: acme}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:29Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:48:29Z', message: "Failed to wait for order resource \"rejected-1-1621454099\" to become ready:\
      \ order is in \"errored\" state: Failed to create Order: 400 urn:ietf:params:acme:error:rejectedIdentifier: Order included an\
      \ identifier for which issuance is forbidden by policy: \"blocked.example.test\"; subproblems:\n\turn:ietf:params:acme:error:rejectedIdentifier:\
      \ [dns: blocked.example.test] blocked.example.test is a forbidden domain", reason: Failed, status: 'False', type: Ready}
  failureTime: '2026-12-31T00:49:11Z'
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: reverted-2
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:49:56Z'
  uid: u32
  annotations: {cert-manager.io/certificate-name: reverted, cert-manager.io/certificate-revision: '2'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: reverted, uid: u17, controller: true}
spec:
  issuerRef: {name: acme}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:49:56Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:49:56Z', message: "Failed to wait for order resource \"reverted-2-1621454099\" to become ready:\
      \ order is in \"errored\" state: Failed to create Order: 400 urn:ietf:params:acme:error:rejectedIdentifier: Order included an\
      \ identifier for which issuance is forbidden by policy: \"blocked.example.test\"; subproblems:\n\turn:ietf:params:acme:error:rejectedIdentifier:\
      \ [dns: blocked.example.test] blocked.example.test is a forbidden domain", reason: Failed, status: 'False', type: Ready}
  failureTime: '2026-12-31T00:49:56Z'
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: self-check-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:29Z'
  uid: u33
  annotations: {cert-manager.io/certificate-name: self-check, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: self-check, uid: u18, controller: true}
spec:
  issuerRef: {name: acme}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:30Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:48:30Z', message: 'Waiting on certificate issuance from order web/self-check-1-3822773917: "pending"',
    reason: Pending, status: 'False', type: Ready}
---
apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: server-down-1
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:31Z'
  uid: u34
  annotations: {cert-manager.io/certificate-name: server-down, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, name: server-down, uid: u19, controller: true}
spec:
  issuerRef: {name: unreachable}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:48:31Z', message: Certificate request has been approved by cert-manager.io, reason: cert-manager.io,
    status: 'True', type: Approved}
  - {lastTransitionTime: '2026-12-31T00:48:32Z', message: Referenced issuer does not have a Ready status condition, reason: Pending,
    status: 'False', type: Ready}
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata:
  name: by-acme-1-8063231
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:49:10Z'
  uid: u35
  annotations: {cert-manager.io/certificate-name: by-acme, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: CertificateRequest, name: by-acme-1, uid: u21, controller: true}
spec:
  dnsNames: [ok.example.test]
  issuerRef: {name: acme}
status: {state: valid}
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata:
  name: no-dns-key-1-3994642958
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:49:10Z'
  uid: u36
  annotations: {cert-manager.io/certificate-name: no-dns-key, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: CertificateRequest, name: no-dns-key-1, uid: u27, controller: true}
spec:
  dnsNames: ['*.dns.example.test']
  issuerRef: {name: acme}
status: {state: pending}
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata:
  name: no-solver-1-773407857
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:49:10Z'
  uid: u37
  annotations: {cert-manager.io/certificate-name: no-solver, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: CertificateRequest, name: no-solver-1, uid: u29, controller: true}
spec:
  dnsNames: [other.example.test]
  issuerRef: {name: acme}
status: {state: pending}
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata:
  name: not-validated-1-4004521544
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:23Z'
  uid: u38
  annotations: {cert-manager.io/certificate-name: not-validated, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: CertificateRequest, name: not-validated-1, uid: u30, controller: true}
spec:
  dnsNames: [d.example.test]
  issuerRef: {name: strict}
status: {failureTime: '2026-12-31T00:48:30Z', state: invalid}
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata:
  name: rejected-1-1621454099
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:49:10Z'
  uid: u39
  annotations: {cert-manager.io/certificate-name: rejected, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: CertificateRequest, name: rejected-1, uid: u31, controller: true}
spec:
  dnsNames: [blocked.example.test]
  issuerRef: {name: acme}
status: {failureTime: '2026-12-31T00:49:11Z', reason: "Failed to create Order: 400 urn:ietf:params:acme:error:rejectedIdentifier: Order\
    \ included an identifier for which issuance is forbidden by policy: \"blocked.example.test\"; subproblems:\n\turn:ietf:params:acme:error:rejectedIdentifier:\
    \ [dns: blocked.example.test] blocked.example.test is a forbidden domain", state: errored}
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata:
  name: reverted-1-8063231
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:49:10Z'
  uid: u40
  annotations: {cert-manager.io/certificate-name: reverted, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: CertificateRequest, name: reverted-1, uid: u41, controller: true}
spec:
  dnsNames: [ok.example.test]
  issuerRef: {name: acme}
status: {state: valid}
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata:
  name: reverted-2-1621454099
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:49:56Z'
  uid: u42
  annotations: {cert-manager.io/certificate-name: reverted, cert-manager.io/certificate-revision: '2'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: CertificateRequest, name: reverted-2, uid: u32, controller: true}
spec:
  dnsNames: [blocked.example.test]
  issuerRef: {name: acme}
status: {failureTime: '2026-12-31T00:49:56Z', reason: "Failed to create Order: 400 urn:ietf:params:acme:error:rejectedIdentifier: Order\
    \ included an identifier for which issuance is forbidden by policy: \"blocked.example.test\"; subproblems:\n\turn:ietf:params:acme:error:rejectedIdentifier:\
    \ [dns: blocked.example.test] blocked.example.test is a forbidden domain", state: errored}
---
apiVersion: acme.cert-manager.io/v1
kind: Order
metadata:
  name: self-check-1-3822773917
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:49:10Z'
  uid: u43
  annotations: {cert-manager.io/certificate-name: self-check, cert-manager.io/certificate-revision: '1'}
  ownerReferences:
  - {apiVersion: cert-manager.io/v1, kind: CertificateRequest, name: self-check-1, uid: u33, controller: true}
spec:
  dnsNames: [web.example.test]
  issuerRef: {name: acme}
status: {state: pending}
---
apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata:
  name: no-dns-key-1-3994642958-238855862
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:49:12Z'
  uid: u44
  ownerReferences:
  - {apiVersion: acme.cert-manager.io/v1, kind: Order, name: no-dns-key-1-3994642958, uid: u36, controller: true}
spec:
  dnsName: dns.example.test
  issuerRef: {name: acme}
  solver:
    dns01:
      rfc2136:
        nameserver: 127.0.0.1:8053
        tsigKeyName: k
        tsigSecretSecretRef: {key: key, name: tsig}
    selector:
      dnsZones: [dns.example.test]
  token: 9QF7xhqjZyE9khRuT0yCQynLeIyVBnpv0Y2pI8QB1AM
  type: DNS-01
  wildcard: true
status: {presented: false, processing: true, reason: 'read udp 127.0.0.1:54483->127.0.0.1:8053: read: connection refused', state: pending}
---
apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata:
  name: not-validated-1-4004521544-3870850281
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:48:25Z'
  uid: u45
  ownerReferences:
  - {apiVersion: acme.cert-manager.io/v1, kind: Order, name: not-validated-1-4004521544, uid: u38, controller: true}
spec:
  dnsName: d.example.test
  issuerRef: {name: strict}
  solver:
    http01:
      ingress: {ingressClassName: nginx}
    waitInsteadOfSelfCheck: 1s
  token: bpdrE12SqVK9HcKHoVkjL-hyMD0lLUxofFsKZiF-b1E
  type: HTTP-01
  wildcard: false
status: {presented: false, presentedAt: '2026-12-31T00:48:28Z', processing: false, reason: 'Error accepting authorization: acme: authorization
    error for d.example.test: 400 urn:ietf:params:acme:error:connection: Get "http://d.example.test:5002/.well-known/acme-challenge/bpdrE12SqVK9HcKHoVkjL-hyMD0lLUxofFsKZiF-b1E":
    error occurred while resolving URL "http://d.example.test:5002/.well-known/acme-challenge/bpdrE12SqVK9HcKHoVkjL-hyMD0lLUxofFsKZiF-b1E":
    dial tcp 127.0.0.1:8053: connect: connection refused', state: invalid}
---
apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata:
  name: self-check-1-3822773917-691559434
  namespace: web
  generation: 1
  creationTimestamp: '2026-12-31T00:49:12Z'
  uid: u46
  ownerReferences:
  - {apiVersion: acme.cert-manager.io/v1, kind: Order, name: self-check-1-3822773917, uid: u43, controller: true}
spec:
  dnsName: web.example.test
  issuerRef: {name: acme}
  solver:
    http01:
      ingress: {ingressClassName: nginx}
    selector:
      dnsZones: [web.example.test]
  token: 54SJwY1Z0dwHnzAfAmEsVu_NQEEyBNEes10Gjj9VSDM
  type: HTTP-01
  wildcard: false
status: {presented: true, presentedAt: '2026-12-31T00:49:13Z', processing: true, reason: 'Waiting for HTTP-01 challenge propagation:
    failed to perform self check GET request ''http://web.example.test/.well-known/acme-challenge/54SJwY1Z0dwHnzAfAmEsVu_NQEEyBNEes10Gjj9VSDM'':
    Get "http://web.example.test/.well-known/acme-challenge/54SJwY1Z0dwHnzAfAmEsVu_NQEEyBNEes10Gjj9VSDM": dial tcp: lookup web.example.test
    on 10.255.255.53:53: read udp 127.0.0.1:34210->127.0.0.1:8053: read: connection refused', state: pending}
---
apiVersion: v1
kind: Event
metadata: {name: by-acme.18f6303359f74476, namespace: web}
involvedObject: {kind: Certificate, name: by-acme, uid: u6}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "by-acme-s5th9"
count: 1
lastTimestamp: '2026-12-31T00:48:18Z'
---
apiVersion: v1
kind: Event
metadata: {name: by-acme.18f630359d1d14ca, namespace: web}
involvedObject: {kind: Certificate, name: by-acme, uid: u6}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "by-acme-1"
count: 1
lastTimestamp: '2026-12-31T00:48:28Z'
---
apiVersion: v1
kind: Event
metadata: {name: healthy-1.18f63035773a607a, namespace: web}
involvedObject: {kind: CertificateRequest, name: healthy-1, uid: u22}
type: Warning
reason: BadConfig
message: Certificate will be issued with an empty Issuer DN, which contravenes RFC 5280 and could break some strict clients
count: 1
lastTimestamp: '2026-12-31T00:48:27Z'
---
apiVersion: v1
kind: Event
metadata: {name: healthy.18f63032bfbff9bb, namespace: web}
involvedObject: {kind: Certificate, name: healthy, uid: u7}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "healthy-gw2rj"
count: 1
lastTimestamp: '2026-12-31T00:48:15Z'
---
apiVersion: v1
kind: Event
metadata: {name: healthy.18f630355c2ad0ac, namespace: web}
involvedObject: {kind: Certificate, name: healthy, uid: u7}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "healthy-1"
count: 1
lastTimestamp: '2026-12-31T00:48:26Z'
---
apiVersion: v1
kind: Event
metadata: {name: issuer-broken.18f630333adc3917, namespace: web}
involvedObject: {kind: Certificate, name: issuer-broken, uid: u8}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "issuer-broken-75nfx"
count: 1
lastTimestamp: '2026-12-31T00:48:17Z'
---
apiVersion: v1
kind: Event
metadata: {name: issuer-broken.18f63035692f06d5, namespace: web}
involvedObject: {kind: Certificate, name: issuer-broken, uid: u8}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "issuer-broken-1"
count: 1
lastTimestamp: '2026-12-31T00:48:27Z'
---
apiVersion: v1
kind: Event
metadata: {name: issuer-missing.18f630335986c8e3, namespace: web}
involvedObject: {kind: Certificate, name: issuer-missing, uid: u9}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "issuer-missing-6n4v9"
count: 1
lastTimestamp: '2026-12-31T00:48:18Z'
---
apiVersion: v1
kind: Event
metadata: {name: issuer-missing.18f630357338d0ae, namespace: web}
involvedObject: {kind: Certificate, name: issuer-missing, uid: u9}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "issuer-missing-1"
count: 1
lastTimestamp: '2026-12-31T00:48:27Z'
---
apiVersion: v1
kind: Event
metadata: {name: key-kept-1.18f63035aa5698a9, namespace: web}
involvedObject: {kind: CertificateRequest, name: key-kept-1, uid: u25}
type: Warning
reason: BadConfig
message: Certificate will be issued with an empty Issuer DN, which contravenes RFC 5280 and could break some strict clients
count: 1
lastTimestamp: '2026-12-31T00:48:28Z'
---
apiVersion: v1
kind: Event
metadata: {name: key-kept.18f63034028ef59e, namespace: web}
involvedObject: {kind: Certificate, name: key-kept, uid: u10}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "key-kept-qf6rj"
count: 1
lastTimestamp: '2026-12-31T00:48:21Z'
---
apiVersion: v1
kind: Event
metadata: {name: key-kept.18f630358f7a3bab, namespace: web}
involvedObject: {kind: Certificate, name: key-kept, uid: u10}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "key-kept-1"
count: 1
lastTimestamp: '2026-12-31T00:48:27Z'
---
apiVersion: v1
kind: Event
metadata: {name: key-kept.18f6304971c8ee9b, namespace: web}
involvedObject: {kind: Certificate, name: key-kept, uid: u10}
type: Warning
reason: CannotRegenerateKey
message: 'User intervention required: existing private key in Secret "key-kept-tls" does not match requirements on Certificate resource,
  mismatching fields: [spec.privateKey.algorithm], but cert-manager cannot create new private key as the Certificate''s .spec.privateKey.rotationPolicy
  is unset or set to Never. To allow cert-manager to create a new private key you can set .spec.privateKey.rotationPolicy to ''Always''
  (this will result in the private key being regenerated every time a cert is renewed) '
count: 2
lastTimestamp: '2026-12-31T00:49:53Z'
---
apiVersion: v1
kind: Event
metadata: {name: keyless.18f63031c0532c65, namespace: web}
involvedObject: {kind: Issuer, name: keyless, uid: u2}
type: Warning
reason: ErrGetKeyPair
message: 'Error getting keypair for CA issuer: secrets "root-ca" not found'
count: 6
lastTimestamp: '2026-12-31T00:50:36Z'
---
apiVersion: v1
kind: Event
metadata: {name: keyless.18f63031c0541f7d, namespace: web}
involvedObject: {kind: Issuer, name: keyless, uid: u2}
type: Warning
reason: ErrInitIssuer
message: 'Error initializing issuer: secrets "root-ca" not found'
count: 6
lastTimestamp: '2026-12-31T00:50:36Z'
---
apiVersion: v1
kind: Event
metadata: {name: keystore-1.18f630353edc823a, namespace: web}
involvedObject: {kind: CertificateRequest, name: keystore-1, uid: u26}
type: Warning
reason: BadConfig
message: Certificate will be issued with an empty Issuer DN, which contravenes RFC 5280 and could break some strict clients
count: 1
lastTimestamp: '2026-12-31T00:48:26Z'
---
apiVersion: v1
kind: Event
metadata: {name: keystore.18f63034f2ae1c8b, namespace: web}
involvedObject: {kind: Certificate, name: keystore, uid: u11}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "keystore-r7tbd"
count: 1
lastTimestamp: '2026-12-31T00:48:25Z'
---
apiVersion: v1
kind: Event
metadata: {name: keystore.18f630352121f079, namespace: web}
involvedObject: {kind: Certificate, name: keystore, uid: u11}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "keystore-1"
count: 1
lastTimestamp: '2026-12-31T00:48:25Z'
---
apiVersion: v1
kind: Event
metadata: {name: keystore.18f63035571be363, namespace: web}
involvedObject: {kind: Certificate, name: keystore, uid: u11}
type: Warning
reason: KeystorePasswordSecretNotFound
message: PKCS12 keystore password Secret "absent" not found
count: 10
lastTimestamp: '2026-12-31T00:50:57Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-dns-key-1-3994642958-238855862.18f630400774fabf, namespace: web}
involvedObject: {kind: Challenge, name: no-dns-key-1-3994642958-238855862, uid: u44}
type: Warning
reason: PresentError
message: 'Error presenting challenge: read udp 127.0.0.1:58396->127.0.0.1:8053: read: connection refused'
count: 1
lastTimestamp: '2026-12-31T00:49:12Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-dns-key-1-3994642958-238855862.18f630400f020210, namespace: web}
involvedObject: {kind: Challenge, name: no-dns-key-1-3994642958-238855862, uid: u44}
type: Warning
reason: PresentError
message: 'Error presenting challenge: read udp 127.0.0.1:52859->127.0.0.1:8053: read: connection refused'
count: 1
lastTimestamp: '2026-12-31T00:49:12Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-dns-key-1-3994642958-238855862.18f63040159016ce, namespace: web}
involvedObject: {kind: Challenge, name: no-dns-key-1-3994642958-238855862, uid: u44}
type: Warning
reason: PresentError
message: 'Error presenting challenge: read udp 127.0.0.1:34856->127.0.0.1:8053: read: connection refused'
count: 1
lastTimestamp: '2026-12-31T00:49:12Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-dns-key-1-3994642958-238855862.18f6304019a9d268, namespace: web}
involvedObject: {kind: Challenge, name: no-dns-key-1-3994642958-238855862, uid: u44}
type: Warning
reason: PresentError
message: 'Error presenting challenge: read udp 127.0.0.1:37881->127.0.0.1:8053: read: connection refused'
count: 1
lastTimestamp: '2026-12-31T00:49:13Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-dns-key-1-3994642958-238855862.18f6304020ba24bd, namespace: web}
involvedObject: {kind: Challenge, name: no-dns-key-1-3994642958-238855862, uid: u44}
type: Warning
reason: PresentError
message: 'Error presenting challenge: read udp 127.0.0.1:36986->127.0.0.1:8053: read: connection refused'
count: 1
lastTimestamp: '2026-12-31T00:49:13Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-dns-key-1-3994642958-238855862.18f6304026404068, namespace: web}
involvedObject: {kind: Challenge, name: no-dns-key-1-3994642958-238855862, uid: u44}
type: Warning
reason: PresentError
message: 'Error presenting challenge: read udp 127.0.0.1:57344->127.0.0.1:8053: read: connection refused'
count: 1
lastTimestamp: '2026-12-31T00:49:13Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-dns-key-1-3994642958-238855862.18f630402c2eb575, namespace: web}
involvedObject: {kind: Challenge, name: no-dns-key-1-3994642958-238855862, uid: u44}
type: Warning
reason: PresentError
message: 'Error presenting challenge: read udp 127.0.0.1:38905->127.0.0.1:8053: read: connection refused'
count: 1
lastTimestamp: '2026-12-31T00:49:13Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-dns-key-1-3994642958-238855862.18f630402eb9e7c8, namespace: web}
involvedObject: {kind: Challenge, name: no-dns-key-1-3994642958-238855862, uid: u44}
type: Warning
reason: PresentError
message: 'Error presenting challenge: read udp 127.0.0.1:56309->127.0.0.1:8053: read: connection refused'
count: 1
lastTimestamp: '2026-12-31T00:49:13Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-dns-key-1-3994642958-238855862.18f63040365be868, namespace: web}
involvedObject: {kind: Challenge, name: no-dns-key-1-3994642958-238855862, uid: u44}
type: Warning
reason: PresentError
message: 'Error presenting challenge: read udp 127.0.0.1:58188->127.0.0.1:8053: read: connection refused'
count: 1
lastTimestamp: '2026-12-31T00:49:13Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-dns-key-1-3994642958-238855862.18f630403fe3c9a3, namespace: web}
involvedObject: {kind: Challenge, name: no-dns-key-1-3994642958-238855862, uid: u44}
type: Warning
reason: PresentError
message: '(combined from similar events): Error presenting challenge: read udp 127.0.0.1:53581->127.0.0.1:8053: read: connection refused'
count: 16
lastTimestamp: '2026-12-31T00:49:16Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-dns-key.18f63034e6591183, namespace: web}
involvedObject: {kind: Certificate, name: no-dns-key, uid: u12}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "no-dns-key-wblxc"
count: 1
lastTimestamp: '2026-12-31T00:48:24Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-dns-key.18f6303505bfbdee, namespace: web}
involvedObject: {kind: Certificate, name: no-dns-key, uid: u12}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "no-dns-key-1"
count: 1
lastTimestamp: '2026-12-31T00:48:25Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-renewal-1.18f63034f1cd087c, namespace: web}
involvedObject: {kind: CertificateRequest, name: no-renewal-1, uid: u28}
type: Warning
reason: BadConfig
message: Certificate will be issued with an empty Issuer DN, which contravenes RFC 5280 and could break some strict clients
count: 1
lastTimestamp: '2026-12-31T00:48:25Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-renewal.18f63034ae04a46a, namespace: web}
involvedObject: {kind: Certificate, name: no-renewal, uid: u13}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "no-renewal-bjr86"
count: 1
lastTimestamp: '2026-12-31T00:48:23Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-renewal.18f63034c9e917aa, namespace: web}
involvedObject: {kind: Certificate, name: no-renewal, uid: u13}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "no-renewal-1"
count: 1
lastTimestamp: '2026-12-31T00:48:24Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-solver-1-773407857.18f6303fe6ba57e5, namespace: web}
involvedObject: {kind: Order, name: no-solver-1-773407857, uid: u37}
type: Warning
reason: Solver
message: 'Failed to determine a valid solver configuration for the set of domains on the Order: no configured challenge solvers can
  be used for this challenge'
count: 1
lastTimestamp: '2026-12-31T00:49:12Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-solver.18f6303532166165, namespace: web}
involvedObject: {kind: Certificate, name: no-solver, uid: u14}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "no-solver-bc77p"
count: 1
lastTimestamp: '2026-12-31T00:48:26Z'
---
apiVersion: v1
kind: Event
metadata: {name: no-solver.18f63035572e144a, namespace: web}
involvedObject: {kind: Certificate, name: no-solver, uid: u14}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "no-solver-1"
count: 1
lastTimestamp: '2026-12-31T00:48:26Z'
---
apiVersion: v1
kind: Event
metadata: {name: not-validated-1-4004521544-3870850281.18f630360f54a134, namespace: web}
involvedObject: {kind: Challenge, name: not-validated-1-4004521544-3870850281, uid: u45}
type: Warning
reason: Failed
message: 'Accepting challenge authorization failed: acme: authorization error for d.example.test: 400 urn:ietf:params:acme:error:connection:
  Get "http://d.example.test:5002/.well-known/acme-challenge/bpdrE12SqVK9HcKHoVkjL-hyMD0lLUxofFsKZiF-b1E": error occurred while resolving
  URL "http://d.example.test:5002/.well-known/acme-challenge/bpdrE12SqVK9HcKHoVkjL-hyMD0lLUxofFsKZiF-b1E": dial tcp 127.0.0.1:8053:
  connect: connection refused'
count: 1
lastTimestamp: '2026-12-31T00:48:29Z'
---
apiVersion: v1
kind: Event
metadata: {name: not-validated-1.18f630362101ed68, namespace: web}
involvedObject: {kind: CertificateRequest, name: not-validated-1, uid: u30}
type: Warning
reason: OrderFailed
message: 'Failed to wait for order resource "not-validated-1-4004521544" to become ready: order is in "invalid" state: '
count: 1
lastTimestamp: '2026-12-31T00:48:30Z'
---
apiVersion: v1
kind: Event
metadata: {name: not-validated.18f630347740be2e, namespace: web}
involvedObject: {kind: Certificate, name: not-validated, uid: u15}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "not-validated-cpvk2"
count: 1
lastTimestamp: '2026-12-31T00:48:23Z'
---
apiVersion: v1
kind: Event
metadata: {name: not-validated.18f630349f6f497e, namespace: web}
involvedObject: {kind: Certificate, name: not-validated, uid: u15}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "not-validated-1"
count: 1
lastTimestamp: '2026-12-31T00:48:23Z'
---
apiVersion: v1
kind: Event
metadata: {name: not-validated.18f63036373fce01, namespace: web}
involvedObject: {kind: Certificate, name: not-validated, uid: u15}
type: Warning
reason: Failed
message: 'The certificate request has failed to complete and will be retried: Failed to wait for order resource "not-validated-1-4004521544"
  to become ready: order is in "invalid" state: '
count: 1
lastTimestamp: '2026-12-31T00:48:30Z'
---
apiVersion: v1
kind: Event
metadata: {name: rejected-1.18f6303fc2dcef53, namespace: web}
involvedObject: {kind: CertificateRequest, name: rejected-1, uid: u31}
type: Warning
reason: OrderFailed
message: "Failed to wait for order resource \"rejected-1-1621454099\" to become ready: order is in \"errored\" state: Failed to create\
  \ Order: 400 urn:ietf:params:acme:error:rejectedIdentifier: Order included an identifier for which issuance is forbidden by policy:\
  \ \"blocked.example.test\"; subproblems:\n\turn:ietf:params:acme:error:rejectedIdentifier: [dns: blocked.example.test] blocked.example.test\
  \ is a forbidden domain"
count: 1
lastTimestamp: '2026-12-31T00:49:11Z'
---
apiVersion: v1
kind: Event
metadata: {name: rejected.18f63035dc3681a1, namespace: web}
involvedObject: {kind: Certificate, name: rejected, uid: u16}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "rejected-f2wqt"
count: 1
lastTimestamp: '2026-12-31T00:48:29Z'
---
apiVersion: v1
kind: Event
metadata: {name: rejected.18f63035ec9e4b81, namespace: web}
involvedObject: {kind: Certificate, name: rejected, uid: u16}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "rejected-1"
count: 1
lastTimestamp: '2026-12-31T00:48:29Z'
---
apiVersion: v1
kind: Event
metadata: {name: rejected.18f6303fd2630e8c, namespace: web}
involvedObject: {kind: Certificate, name: rejected, uid: u16}
type: Warning
reason: Failed
message: "The certificate request has failed to complete and will be retried: Failed to wait for order resource \"rejected-1-1621454099\"\
  \ to become ready: order is in \"errored\" state: Failed to create Order: 400 urn:ietf:params:acme:error:rejectedIdentifier: Order\
  \ included an identifier for which issuance is forbidden by policy: \"blocked.example.test\"; subproblems:\n\turn:ietf:params:acme:error:rejectedIdentifier:\
  \ [dns: blocked.example.test] blocked.example.test is a forbidden domain"
count: 1
lastTimestamp: '2026-12-31T00:49:11Z'
---
apiVersion: v1
kind: Event
metadata: {name: reverted-2.18f6304a50140d05, namespace: web}
involvedObject: {kind: CertificateRequest, name: reverted-2, uid: u32}
type: Warning
reason: OrderFailed
message: "Failed to wait for order resource \"reverted-2-1621454099\" to become ready: order is in \"errored\" state: Failed to create\
  \ Order: 400 urn:ietf:params:acme:error:rejectedIdentifier: Order included an identifier for which issuance is forbidden by policy:\
  \ \"blocked.example.test\"; subproblems:\n\turn:ietf:params:acme:error:rejectedIdentifier: [dns: blocked.example.test] blocked.example.test\
  \ is a forbidden domain"
count: 1
lastTimestamp: '2026-12-31T00:49:56Z'
---
apiVersion: v1
kind: Event
metadata: {name: reverted.18f630366138e024, namespace: web}
involvedObject: {kind: Certificate, name: reverted, uid: u17}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "reverted-29hzj"
count: 1
lastTimestamp: '2026-12-31T00:48:31Z'
---
apiVersion: v1
kind: Event
metadata: {name: reverted.18f6303670a4dfa4, namespace: web}
involvedObject: {kind: Certificate, name: reverted, uid: u17}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "reverted-1"
count: 1
lastTimestamp: '2026-12-31T00:48:31Z'
---
apiVersion: v1
kind: Event
metadata: {name: reverted.18f6304a315ed52b, namespace: web}
involvedObject: {kind: Certificate, name: reverted, uid: u17}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "reverted-qbml5"
count: 1
lastTimestamp: '2026-12-31T00:49:56Z'
---
apiVersion: v1
kind: Event
metadata: {name: reverted.18f6304a3e4cfd7c, namespace: web}
involvedObject: {kind: Certificate, name: reverted, uid: u17}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "reverted-2"
count: 1
lastTimestamp: '2026-12-31T00:49:56Z'
---
apiVersion: v1
kind: Event
metadata: {name: reverted.18f6304a5cee3dc9, namespace: web}
involvedObject: {kind: Certificate, name: reverted, uid: u17}
type: Warning
reason: Failed
message: "The certificate request has failed to complete and will be retried: Failed to wait for order resource \"reverted-2-1621454099\"\
  \ to become ready: order is in \"errored\" state: Failed to create Order: 400 urn:ietf:params:acme:error:rejectedIdentifier: Order\
  \ included an identifier for which issuance is forbidden by policy: \"blocked.example.test\"; subproblems:\n\turn:ietf:params:acme:error:rejectedIdentifier:\
  \ [dns: blocked.example.test] blocked.example.test is a forbidden domain"
count: 1
lastTimestamp: '2026-12-31T00:49:57Z'
---
apiVersion: v1
kind: Event
metadata: {name: self-check.18f63036092a239e, namespace: web}
involvedObject: {kind: Certificate, name: self-check, uid: u18}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "self-check-q9tcn"
count: 1
lastTimestamp: '2026-12-31T00:48:29Z'
---
apiVersion: v1
kind: Event
metadata: {name: self-check.18f6303616ccd7eb, namespace: web}
involvedObject: {kind: Certificate, name: self-check, uid: u18}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "self-check-1"
count: 1
lastTimestamp: '2026-12-31T00:48:30Z'
---
apiVersion: v1
kind: Event
metadata: {name: server-down.18f6303682dccc48, namespace: web}
involvedObject: {kind: Certificate, name: server-down, uid: u19}
type: Normal
reason: Generated
message: Stored new private key in temporary Secret resource "server-down-gl69p"
count: 1
lastTimestamp: '2026-12-31T00:48:31Z'
---
apiVersion: v1
kind: Event
metadata: {name: server-down.18f6303689e39a80, namespace: web}
involvedObject: {kind: Certificate, name: server-down, uid: u19}
type: Normal
reason: Requested
message: Created new CertificateRequest resource "server-down-1"
count: 1
lastTimestamp: '2026-12-31T00:48:31Z'
---
apiVersion: v1
kind: Event
metadata: {name: unreachable.18f6303390b0ef8f, namespace: web}
involvedObject: {kind: Issuer, name: unreachable, uid: u5}
type: Warning
reason: ErrInitIssuer
message: 'Error initializing issuer: Get "https://127.0.0.1:14009/dir": dial tcp 127.0.0.1:14009: connect: connection refused'
count: 6
lastTimestamp: '2026-12-31T00:50:44Z'
