# args: get constraints -o wide --now 2026-12-30T10:47:03Z
# Recorded from Gatekeeper 3.23.0 on Kubernetes 1.34.3, and trimmed. The endpoint's readiness was scripted.
# Gatekeeper was stopped. The API server then admitted what violates team, and still refused what violates small.
---
{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: MustHaveLabels, metadata: {creationTimestamp: '2026-12-30T10:45:20Z',
    generation: 1, name: team, uid: u1}, spec: {enforcementAction: deny, match: {kinds: [{apiGroups: [apps], kinds: [
            Deployment]}], namespaces: [gk-*, sandbox, legacy]}, parameters: {labels: [team]}}, status: {auditTimestamp: '2026-12-30T10:46:42Z',
    byPod: [{constraintUID: u1, enforced: true, enforcementPointsStatus: [{enforcementPoint: vap.k8s.io, message: K8sNativeValidation
              engine is missing, observedGeneration: 1, state: error}], id: gatekeeper-0, observedGeneration: 1, operations: [
          audit, generate, mutation-controller, mutation-status, mutation-webhook, status, webhook]}], totalViolations: 5,
    violations: [{enforcementAction: deny, group: apps, kind: Deployment, message: label team is missing, name: web, namespace: gk-b,
        version: v1}, {enforcementAction: deny, group: apps, kind: Deployment, message: label team is missing, name: big,
        namespace: gk-b, version: v1}, {enforcementAction: deny, group: apps, kind: Deployment, message: label team is
          missing, name: web, namespace: gk-a, version: v1}]}}
---
{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: MaxReplicas, metadata: {creationTimestamp: '2026-12-30T10:45:20Z',
    generation: 1, name: small, uid: u2}, spec: {enforcementAction: deny, match: {kinds: [{apiGroups: [apps], kinds: [
            Deployment]}], namespaces: [gk-*]}, parameters: {most: 3}}, status: {auditTimestamp: '2026-12-30T10:46:42Z',
    byPod: [{constraintUID: u2, enforced: true, enforcementPointsStatus: [{enforcementPoint: vap.k8s.io, observedGeneration: 1,
            state: generated}], id: gatekeeper-0, observedGeneration: 1, operations: [audit, generate, mutation-controller,
          mutation-status, mutation-webhook, status, webhook]}], totalViolations: 0}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {creationTimestamp: '2026-12-30T10:46:46Z',
    generation: 1, name: gatekeeper-validating-webhook-configuration, uid: u3}, webhooks: [{admissionReviewVersions: [
        v1, v1beta1], clientConfig: {caBundle: Y2E=, service: {name: gatekeeper-webhook-service, namespace: gatekeeper-system,
          path: /v1/admit, port: 17210}}, failurePolicy: Ignore, matchPolicy: Exact, name: validation.gatekeeper.sh, namespaceSelector: {
        matchExpressions: [{key: admission.gatekeeper.sh/ignore, operator: DoesNotExist}, {key: kubernetes.io/metadata.name,
            operator: NotIn, values: [gatekeeper-system]}]}, objectSelector: {}, rules: [{apiGroups: ['*'], apiVersions: [
            '*'], operations: [CREATE, UPDATE], resources: ['*'], scope: '*'}], sideEffects: None, timeoutSeconds: 10}]}
---
{apiVersion: v1, kind: Service, metadata: {creationTimestamp: '2026-12-30T10:32:46Z', labels: {gatekeeper.sh/system: 'yes'},
    name: gatekeeper-webhook-service, namespace: gatekeeper-system, uid: u4}, spec: {ports: [{name: https-webhook-server,
        port: 17210, protocol: TCP, targetPort: 17210}], selector: {control-plane: controller-manager, gatekeeper.sh/operation: webhook,
      gatekeeper.sh/system: 'yes'}, type: ClusterIP}, status: {loadBalancer: {}}}
---
{addressType: IPv4, apiVersion: discovery.k8s.io/v1, endpoints: [{addresses: [192.0.2.1], conditions: {ready: false}}],
  kind: EndpointSlice, metadata: {creationTimestamp: '2026-12-30T10:42:01Z', generation: 2, labels: {kubernetes.io/service-name: gatekeeper-webhook-service},
    name: gatekeeper, namespace: gatekeeper-system, uid: u5}, ports: null}
