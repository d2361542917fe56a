# args: deployment/web -n gk-a --policies --show-events=false --now 2026-12-30T10:46:42Z
# Recorded from Gatekeeper 3.23.0 on Kubernetes 1.34.3, and trimmed. Its audit was set to list 3 violations.
---
{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: MustHaveLabels, metadata: {creationTimestamp: '2026-12-30T10:45:20Z',
    generation: 1, name: team, uid: u1}, spec: {enforcementAction: deny, match: {kinds: [{apiGroups: [apps], kinds: [
            Deployment]}], namespaces: [gk-*, sandbox, legacy]}, parameters: {labels: [team]}}, status: {auditTimestamp: '2026-12-30T10:46:22Z',
    byPod: [{constraintUID: u1, enforced: true, enforcementPointsStatus: [{enforcementPoint: vap.k8s.io, message: K8sNativeValidation
              engine is missing, observedGeneration: 1, state: error}], id: gatekeeper-0, observedGeneration: 1, operations: [
          audit, generate, mutation-controller, mutation-status, mutation-webhook, status, webhook]}], totalViolations: 5,
    violations: [{enforcementAction: deny, group: apps, kind: Deployment, message: label team is missing, name: web, namespace: gk-b,
        version: v1}, {enforcementAction: deny, group: apps, kind: Deployment, message: label team is missing, name: big,
        namespace: gk-b, version: v1}, {enforcementAction: deny, group: apps, kind: Deployment, message: label team is
          missing, name: web, namespace: gk-a, version: v1}]}}
---
{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: MustHaveLabels, metadata: {creationTimestamp: '2026-12-30T10:45:20Z',
    generation: 1, name: owner, uid: u2}, spec: {enforcementAction: dryrun, match: {kinds: [{apiGroups: [''], kinds: [
            Pod]}], namespaces: [gk-a]}, parameters: {labels: [owner]}}, status: {auditTimestamp: '2026-12-30T10:46:22Z',
    byPod: [{constraintUID: u2, enforced: true, enforcementPointsStatus: [{enforcementPoint: vap.k8s.io, message: K8sNativeValidation
              engine is missing, observedGeneration: 1, state: error}], id: gatekeeper-0, observedGeneration: 1, operations: [
          audit, generate, mutation-controller, mutation-status, mutation-webhook, status, webhook]}], totalViolations: 2,
    violations: [{enforcementAction: dryrun, group: '', kind: Pod, message: label owner is missing, name: web-cf97f7765-vx6rb,
        namespace: gk-a, version: v1}, {enforcementAction: dryrun, group: '', kind: Pod, message: label owner is missing,
        name: web-cf97f7765-6q8th, namespace: gk-a, version: v1}]}}
---
{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: MaxReplicas, metadata: {creationTimestamp: '2026-12-30T10:45:20Z',
    generation: 1, name: small, uid: u3}, spec: {enforcementAction: deny, match: {kinds: [{apiGroups: [apps], kinds: [
            Deployment]}], namespaces: [gk-*]}, parameters: {most: 3}}, status: {auditTimestamp: '2026-12-30T10:46:22Z',
    byPod: [{constraintUID: u3, enforced: true, enforcementPointsStatus: [{enforcementPoint: vap.k8s.io, observedGeneration: 1,
            state: generated}], id: gatekeeper-0, observedGeneration: 1, operations: [audit, generate, mutation-controller,
          mutation-status, mutation-webhook, status, webhook]}], totalViolations: 0}}
---
{apiVersion: mutations.gatekeeper.sh/v1, kind: Assign, metadata: {creationTimestamp: '2026-12-30T10:45:20Z', generation: 1,
    name: pull-always, uid: u4}, spec: {applyTo: [{groups: [''], kinds: [Pod], versions: [v1]}], location: 'spec.containers[name:
      *].imagePullPolicy', match: {namespaces: [gk-a]}, parameters: {assign: {value: Always}}}, status: {byPod: [{enforced: true,
        id: gatekeeper-0, mutatorUID: u4, observedGeneration: 1, operations: [audit, generate, mutation-controller, mutation-status,
          mutation-webhook, status, webhook]}]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {creationTimestamp: '2026-12-30T10:43:23Z',
    generation: 3, name: gatekeeper-maxreplicas, ownerReferences: [{apiVersion: templates.gatekeeper.sh/v1beta1, blockOwnerDeletion: true,
        controller: true, kind: ConstraintTemplate, name: maxreplicas, uid: u5}], uid: u6}, spec: {matchConstraints: {
      resourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: [CREATE, UPDATE], resources: ['*'], scope: '*'}]},
    matchConditions: [{name: gatekeeper_internal_match_excluded_namespaces}, {name: gatekeeper_internal_match_namespaces},
      {name: gatekeeper_internal_match_name}, {name: gatekeeper_internal_match_kinds}, {name: gatekeeper_internal_match_global_excluded_namespaces},
      {name: gatekeeper_internal_match_global_exempted_namespaces}]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {creationTimestamp: '2026-12-30T10:45:21Z',
    generation: 1, name: gatekeeper-maxreplicas-small, ownerReferences: [{apiVersion: constraints.gatekeeper.sh/v1beta1,
        blockOwnerDeletion: true, controller: true, kind: MaxReplicas, name: small, uid: u3}], uid: u7}, spec: {matchResources: {
      matchPolicy: Equivalent, namespaceSelector: {}, objectSelector: {}}, paramRef: {name: small, parameterNotFoundAction: Allow},
    policyName: gatekeeper-maxreplicas, validationActions: [Deny]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {annotations: {deployment.kubernetes.io/revision: '1'}, creationTimestamp: '2026-12-30T10:41:59Z',
    generation: 1, labels: {app: web}, name: web, namespace: gk-a, uid: u8}, spec: {template: {metadata: {labels: {app: web}},
      spec: {containers: [{name: web}]}}}}
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {annotations: {deployment.kubernetes.io/desired-replicas: '2', deployment.kubernetes.io/max-replicas: '3',
      deployment.kubernetes.io/revision: '1'}, creationTimestamp: '2026-12-30T10:41:59Z', generation: 1, labels: {app: web,
      pod-template-hash: cf97f7765}, name: web-cf97f7765, namespace: gk-a, ownerReferences: [{apiVersion: apps/v1, blockOwnerDeletion: true,
        controller: true, kind: Deployment, name: web, uid: u8}], uid: u9}}
---
{apiVersion: v1, kind: Pod, metadata: {creationTimestamp: '2026-12-30T10:41:59Z', generateName: web-cf97f7765-, generation: 1,
    labels: {app: web, pod-template-hash: cf97f7765}, name: web-cf97f7765-6q8th, namespace: gk-a, ownerReferences: [{
        apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: ReplicaSet, name: web-cf97f7765, uid: u9}],
    uid: u10}}
---
{apiVersion: v1, kind: Pod, metadata: {creationTimestamp: '2026-12-30T10:41:59Z', generateName: web-cf97f7765-, generation: 1,
    labels: {app: web, pod-template-hash: cf97f7765}, name: web-cf97f7765-vx6rb, namespace: gk-a, ownerReferences: [{
        apiVersion: apps/v1, blockOwnerDeletion: true, controller: true, kind: ReplicaSet, name: web-cf97f7765, uid: u9}],
    uid: u11}}
