# args: constraints,constrainttemplates,assign,assignmetadata,assignimage,modifyset --now 2026-12-30T10:46:42Z
# Recorded from Gatekeeper 3.23.0 on Kubernetes 1.34.3, and trimmed. Its audit was set to list 3 violations.
---
{apiVersion: templates.gatekeeper.sh/v1, kind: ConstraintTemplate, metadata: {annotations: {description: Objects must
        have some labels.}, creationTimestamp: '2026-12-30T10:42:01Z', generation: 1, name: musthavelabels, uid: u1},
  spec: {crd: {spec: {names: {kind: MustHaveLabels}, validation: {legacySchema: false, openAPIV3Schema: {properties: {
              labels: {items: {type: string}, type: array}}, type: object}}}}, targets: [{rego: "package musthavelabels\n\
          violation[{\"msg\": msg}] {\n  label := input.parameters.labels[_]\n  not input.review.object.metadata.labels[label]\n\
          \  msg := sprintf(\"label %v is missing\", [label])\n}\n", target: admission.k8s.gatekeeper.sh}]}, status: {
    byPod: [{id: gatekeeper-0, observedGeneration: 1, operations: [audit, generate, mutation-controller, mutation-status,
          mutation-webhook, status, webhook], templateUID: u1}], created: true}}
---
{apiVersion: templates.gatekeeper.sh/v1, kind: ConstraintTemplate, metadata: {annotations: {gatekeeper.sh/block-vapb-generation-until: '2026-12-30T10:43:28Z',
      gatekeeper.sh/vapb-generation-state: unblocked}, creationTimestamp: '2026-12-30T10:42:01Z', generation: 1, name: maxreplicas,
    uid: u2}, spec: {crd: {spec: {names: {kind: MaxReplicas}, validation: {legacySchema: false, openAPIV3Schema: {properties: {
              most: {type: integer}}, type: object}}}}, targets: [{code: [{engine: K8sNativeValidation, source: {validations: [
                {expression: variables.anyObject.spec.replicas <= variables.params.most, message: too many replicas}]}}],
        target: admission.k8s.gatekeeper.sh}]}, status: {byPod: [{id: gatekeeper-0, observedGeneration: 1, operations: [
          audit, generate, mutation-controller, mutation-status, mutation-webhook, status, webhook], templateUID: u2,
        vapGenerationStatus: {observedGeneration: 1, state: generated}}], created: true}}
---
{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: MustHaveLabels, metadata: {creationTimestamp: '2026-12-30T10:45:20Z',
    generation: 1, name: team, uid: u3}, spec: {enforcementAction: deny, match: {kinds: [{apiGroups: [apps], kinds: [
            Deployment]}], namespaces: [gk-*, sandbox, legacy]}, parameters: {labels: [team]}}, status: {auditTimestamp: '2026-12-30T10:46:22Z',
    byPod: [{constraintUID: u3, enforced: true, enforcementPointsStatus: [{enforcementPoint: vap.k8s.io, message: K8sNativeValidation
              engine is missing, observedGeneration: 1, state: error}], id: gatekeeper-0, observedGeneration: 1, operations: [
          audit, generate, mutation-controller, mutation-status, mutation-webhook, status, webhook]}], totalViolations: 5,
    violations: [{enforcementAction: deny, group: apps, kind: Deployment, message: label team is missing, name: web, namespace: gk-b,
        version: v1}, {enforcementAction: deny, group: apps, kind: Deployment, message: label team is missing, name: big,
        namespace: gk-b, version: v1}, {enforcementAction: deny, group: apps, kind: Deployment, message: label team is
          missing, name: web, namespace: gk-a, version: v1}]}}
---
{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: MustHaveLabels, metadata: {creationTimestamp: '2026-12-30T10:45:20Z',
    generation: 1, name: owner, uid: u4}, spec: {enforcementAction: dryrun, match: {kinds: [{apiGroups: [''], kinds: [
            Pod]}], namespaces: [gk-a]}, parameters: {labels: [owner]}}, status: {auditTimestamp: '2026-12-30T10:46:22Z',
    byPod: [{constraintUID: u4, enforced: true, enforcementPointsStatus: [{enforcementPoint: vap.k8s.io, message: K8sNativeValidation
              engine is missing, observedGeneration: 1, state: error}], id: gatekeeper-0, observedGeneration: 1, operations: [
          audit, generate, mutation-controller, mutation-status, mutation-webhook, status, webhook]}], totalViolations: 2,
    violations: [{enforcementAction: dryrun, group: '', kind: Pod, message: label owner is missing, name: web-cf97f7765-vx6rb,
        namespace: gk-a, version: v1}, {enforcementAction: dryrun, group: '', kind: Pod, message: label owner is missing,
        name: web-cf97f7765-6q8th, namespace: gk-a, version: v1}]}}
---
{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: MaxReplicas, metadata: {creationTimestamp: '2026-12-30T10:45:20Z',
    generation: 1, name: small, uid: u5}, spec: {enforcementAction: deny, match: {kinds: [{apiGroups: [apps], kinds: [
            Deployment]}], namespaces: [gk-*]}, parameters: {most: 3}}, status: {auditTimestamp: '2026-12-30T10:46:22Z',
    byPod: [{constraintUID: u5, enforced: true, enforcementPointsStatus: [{enforcementPoint: vap.k8s.io, observedGeneration: 1,
            state: generated}], id: gatekeeper-0, observedGeneration: 1, operations: [audit, generate, mutation-controller,
          mutation-status, mutation-webhook, status, webhook]}], totalViolations: 0}}
---
{apiVersion: mutations.gatekeeper.sh/v1, kind: Assign, metadata: {creationTimestamp: '2026-12-30T10:45:20Z', generation: 1,
    name: pull-always, uid: u6}, spec: {applyTo: [{groups: [''], kinds: [Pod], versions: [v1]}], location: 'spec.containers[name:
      *].imagePullPolicy', match: {namespaces: [gk-a]}, parameters: {assign: {value: Always}}}, status: {byPod: [{enforced: true,
        id: gatekeeper-0, mutatorUID: u6, observedGeneration: 1, operations: [audit, generate, mutation-controller, mutation-status,
          mutation-webhook, status, webhook]}]}}
---
{apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {creationTimestamp: '2026-12-30T10:45:21Z', generation: 1,
    name: home, uid: u7}, spec: {location: metadata.labels.home, match: {kinds: [{apiGroups: [''], kinds: [Pod]}], namespaces: [
        gk-a], scope: Namespaced}, parameters: {assign: {fromMetadata: {field: namespace}}}}, status: {byPod: [{enforced: true,
        id: gatekeeper-0, mutatorUID: u7, observedGeneration: 1, operations: [audit, generate, mutation-controller, mutation-status,
          mutation-webhook, status, webhook]}]}}
---
{apiVersion: mutations.gatekeeper.sh/v1alpha1, kind: AssignImage, metadata: {creationTimestamp: '2026-12-30T10:45:21Z',
    generation: 1, name: mirror, uid: u8}, spec: {applyTo: [{groups: [''], kinds: [Pod], versions: [v1]}], location: 'spec.containers[name:
      *].image', match: {namespaces: [gk-b]}, parameters: {assignDomain: mirror.example.com}}, status: {byPod: [{enforced: true,
        id: gatekeeper-0, mutatorUID: u8, observedGeneration: 1, operations: [audit, generate, mutation-controller, mutation-status,
          mutation-webhook, status, webhook]}]}}
---
{apiVersion: mutations.gatekeeper.sh/v1, kind: ModifySet, metadata: {creationTimestamp: '2026-12-30T10:45:21Z', generation: 1,
    name: no-debug, uid: u9}, spec: {applyTo: [{groups: [''], kinds: [Pod], versions: [v1]}], location: 'spec.containers[name:
      *].args', match: {namespaces: [gk-b]}, parameters: {operation: prune, pathTests: [{condition: MustExist, subPath: 'spec.containers[name:
            *].args'}], values: {fromList: [--debug]}}}, status: {byPod: [{enforced: true, id: gatekeeper-0, mutatorUID: u9,
        observedGeneration: 1, operations: [audit, generate, mutation-controller, mutation-status, mutation-webhook, status,
          webhook]}]}}
