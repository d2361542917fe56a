# args: validatingwebhookconfigurations,mutatingwebhookconfigurations --now 2026-12-30T11:00:00Z
# Recorded from the API server and the controller manager of Kubernetes 1.34.3, and trimmed.
# The server admitted a Deployment under outside and gone-ignored, and refused it under the others.
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: gone, uid: u1}, webhooks: [{admissionReviewVersions: [v1], clientConfig: {service: {name: gone,
          namespace: hooks, path: /check, port: 443}}, failurePolicy: Fail, matchPolicy: Equivalent, name: gone.example.com,
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: hook-gone}}, objectSelector: {}, rules: [{apiGroups: [
            apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments], scope: '*'}], sideEffects: None,
      timeoutSeconds: 2}]}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: idle, uid: u2}, webhooks: [{admissionReviewVersions: [v1], clientConfig: {service: {name: idle,
          namespace: hooks, path: /check, port: 443}}, failurePolicy: Fail, matchPolicy: Equivalent, name: idle.example.com,
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: hook-idle}}, objectSelector: {}, rules: [{apiGroups: [
            apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments], scope: '*'}], sideEffects: None,
      timeoutSeconds: 2}]}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: outside, uid: u3}, webhooks: [{admissionReviewVersions: [v1], clientConfig: {url: 'https://127.0.0.1:17290/check'},
      failurePolicy: Ignore, matchPolicy: Equivalent, name: outside.example.com, namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: hook-outside}},
      objectSelector: {}, rules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments],
          scope: '*'}], sideEffects: None, timeoutSeconds: 2}]}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: wrong-port, uid: u4}, webhooks: [{admissionReviewVersions: [v1], clientConfig: {service: {name: idle,
          namespace: hooks, path: /check, port: 8443}}, failurePolicy: Fail, matchPolicy: Equivalent, name: wrong-port.example.com,
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: hook-wrong-port}}, objectSelector: {}, rules: [{
          apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments], scope: '*'}],
      sideEffects: None, timeoutSeconds: 2}]}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: gone-ignored, uid: u5}, webhooks: [{admissionReviewVersions: [v1], clientConfig: {service: {
          name: gone, namespace: hooks, path: /check, port: 443}}, failurePolicy: Ignore, matchPolicy: Equivalent, name: gone-ignored.example.com,
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: hook-gone-ignored}}, objectSelector: {}, reinvocationPolicy: Never,
      rules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments], scope: '*'}],
      sideEffects: None, timeoutSeconds: 2}]}
---
{apiVersion: v1, kind: Service, metadata: {creationTimestamp: '2026-12-30T10:08:55Z', name: idle, namespace: hooks, uid: u6},
  spec: {ports: [{port: 443, protocol: TCP, targetPort: 9443}], selector: {app: idle}, type: ClusterIP}, status: {loadBalancer: {}}}
---
{addressType: IPv4, apiVersion: discovery.k8s.io/v1, endpoints: null, kind: EndpointSlice, metadata: {annotations: {endpoints.kubernetes.io/last-change-trigger-time: '2026-12-30T10:08:55Z'},
    creationTimestamp: '2026-12-30T10:08:55Z', generateName: idle-, generation: 1, labels: {endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io,
      kubernetes.io/service-name: idle}, name: idle-w77tl, namespace: hooks, ownerReferences: [{apiVersion: v1, blockOwnerDeletion: true,
        controller: true, kind: Service, name: idle, uid: u6}], uid: u7}, ports: null}
