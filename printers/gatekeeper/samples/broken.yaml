# args: get constraints,constrainttemplates,assign -o wide --now 2026-12-30T10:46:59Z
# Recorded from Gatekeeper 3.23.0 on Kubernetes 1.34.3, and trimmed.
# The template nodata was broken after it had worked. Its constraint went on denying until Gatekeeper restarted.
---
{apiVersion: templates.gatekeeper.sh/v1, kind: ConstraintTemplate, metadata: {creationTimestamp: '2026-12-30T10:42:01Z',
    generation: 2, name: nodata, uid: u1}, spec: {crd: {spec: {names: {kind: NoData}, validation: {legacySchema: false}}},
    targets: [{rego: 'package nodata

          violation[{"msg": msg}] { input.review.object.data }

          ', target: admission.k8s.gatekeeper.sh}]}, status: {byPod: [{errors: [{code: ingest_error, message: 'Could not
              ingest Rego: unable to compile modules: 1 error occurred: template:2: rego_unsafe_var_error: var msg is
              unsafe'}], id: gatekeeper-0, observedGeneration: 2, operations: [audit, generate, mutation-controller, mutation-status,
          mutation-webhook, status, webhook], templateUID: u1}], created: false}}
---
{apiVersion: templates.gatekeeper.sh/v1, kind: ConstraintTemplate, metadata: {creationTimestamp: '2026-12-30T10:42:01Z',
    generation: 1, name: neverbuilt, uid: u2}, spec: {crd: {spec: {names: {kind: NeverBuilt}, validation: {legacySchema: false}}},
    targets: [{rego: 'package neverbuilt

          violation[{"msg": msg}] { msg := undefined_function(input.review) }

          ', target: admission.k8s.gatekeeper.sh}]}, status: {byPod: [{errors: [{code: ingest_error, message: 'Could not
              ingest Rego: unable to compile modules: 1 error occurred: template:2: rego_type_error: undefined function
              undefined_function'}], id: gatekeeper-0, observedGeneration: 1, operations: [audit, generate, mutation-controller,
          mutation-status, mutation-webhook, status, webhook], templateUID: u2}], created: false}}
---
{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: NoData, metadata: {creationTimestamp: '2026-12-30T10:45:20Z', generation: 1,
    name: empty-maps, uid: u3}, spec: {enforcementAction: deny, match: {kinds: [{apiGroups: [''], kinds: [ConfigMap]}],
      namespaces: [gk-b]}}, status: {auditTimestamp: '2026-12-30T10:46:42Z', byPod: [{constraintUID: u3, enforced: true,
        enforcementPointsStatus: [{enforcementPoint: vap.k8s.io, message: K8sNativeValidation engine is missing, observedGeneration: 1,
            state: error}], id: gatekeeper-0, observedGeneration: 1, operations: [audit, generate, mutation-controller,
          mutation-status, mutation-webhook, status, webhook]}], totalViolations: 0}}
---
{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: MustHaveLabels, metadata: {creationTimestamp: '2026-12-30T10:46:46Z',
    generation: 1, name: typo, uid: u4}, spec: {enforcementAction: Deny, match: {kinds: [{kinds: [Secret]}]}, parameters: {
      labels: [team]}}, status: {auditTimestamp: '2026-12-30T10:46:42Z', byPod: [{constraintUID: u4, errors: [{code: '',
            message: 'could not validate enforcement actions: unrecognized enforcementAction: "unrecognized" is not within
              the supported list [deny dryrun warn scoped]'}], id: gatekeeper-0, observedGeneration: 1, operations: [
          audit, generate, mutation-controller, mutation-status, mutation-webhook, status, webhook]}], totalViolations: 0}}
---
{apiVersion: mutations.gatekeeper.sh/v1, kind: Assign, metadata: {creationTimestamp: '2026-12-30T10:45:21Z', generation: 1,
    name: ports-as-list, uid: u5}, spec: {applyTo: [{groups: [''], kinds: [Service], versions: [v1]}], location: 'spec.ports[name:
      http].appProtocol', parameters: {assign: {value: http}}}, status: {byPod: [{errors: [{message: 'the following mutators
              have conflicting schemas: [Assign.mutations.gatekeeper.sh /ports-as-list,Assign.mutations.gatekeeper.sh
              /ports-as-map]', type: ErrConflictingSchema}], id: gatekeeper-0, mutatorUID: u5, observedGeneration: 1,
        operations: [audit, generate, mutation-controller, mutation-status, mutation-webhook, status, webhook]}]}}
---
{apiVersion: mutations.gatekeeper.sh/v1, kind: Assign, metadata: {creationTimestamp: '2026-12-30T10:45:21Z', generation: 1,
    name: ports-as-map, uid: u6}, spec: {applyTo: [{groups: [''], kinds: [Service], versions: [v1]}], location: spec.ports.appProtocol,
    parameters: {assign: {value: http}}}, status: {byPod: [{errors: [{message: 'the following mutators have conflicting
              schemas: [Assign.mutations.gatekeeper.sh /ports-as-list,Assign.mutations.gatekeeper.sh /ports-as-map]',
            type: ErrConflictingSchema}], id: gatekeeper-0, mutatorUID: u6, observedGeneration: 1, operations: [audit,
          generate, mutation-controller, mutation-status, mutation-webhook, status, webhook]}]}}
