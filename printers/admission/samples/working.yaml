# args: validatingadmissionpolicies,mutatingadmissionpolicies,validatingadmissionpolicybindings --now 2026-12-30T11:00:00Z
# Recorded from the API server and the controller manager of Kubernetes 1.34.3, and trimmed.
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: replica-limit, uid: u1}, spec: {failurePolicy: Fail, matchConstraints: {matchPolicy: Equivalent,
      namespaceSelector: {}, objectSelector: {}, resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [
            CREATE, UPDATE], resources: [deployments], scope: '*'}]}, paramKind: {apiVersion: v1, kind: ConfigMap}, validations: [
      {expression: object.spec.replicas <= int(params.data.maxReplicas), messageExpression: '''at most '' + params.data.maxReplicas
          + '' replicas'''}]}, status: {observedGeneration: 1, typeChecking: {}}}
---
{apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicy, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: pod-defaults, uid: u2}, spec: {failurePolicy: Fail, matchConditions: [{expression: '!has(object.spec.nodeName)',
        name: not-mirror}], matchConstraints: {matchPolicy: Equivalent, namespaceSelector: {}, objectSelector: {}, resourceRules: [
        {apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods], scope: '*'}]}, mutations: [{applyConfiguration: {
          expression: 'Object{metadata: Object.metadata{labels: {"environment": "prod"}}}'}, patchType: ApplyConfiguration},
      {jsonPatch: {expression: '[JSONPatch{op: "add", path: "/spec/enableServiceLinks", value: false}]'}, patchType: JSONPatch}],
    reinvocationPolicy: IfNeeded}}
---
{apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicyBinding, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: pod-defaults, uid: u3}, spec: {matchResources: {matchPolicy: Equivalent, namespaceSelector: {
        matchLabels: {env: prod}}, objectSelector: {}}, policyName: pod-defaults}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: replica-limit-prod, uid: u4}, spec: {matchResources: {matchPolicy: Equivalent, namespaceSelector: {
        matchLabels: {env: prod}}, objectSelector: {}}, paramRef: {name: prod-limits, namespace: policies, parameterNotFoundAction: Deny},
    policyName: replica-limit, validationActions: [Deny]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: replica-limit-test, uid: u5}, spec: {matchResources: {matchPolicy: Equivalent, namespaceSelector: {
        matchLabels: {env: test}}, objectSelector: {}}, paramRef: {name: test-limits, namespace: policies, parameterNotFoundAction: Deny},
    policyName: replica-limit, validationActions: [Warn, Audit]}}
---
{apiVersion: v1, data: {maxReplicas: '5'}, kind: ConfigMap, metadata: {creationTimestamp: '2026-12-30T10:08:55Z', name: prod-limits,
    namespace: policies, uid: u6}}
---
{apiVersion: v1, data: {maxReplicas: '2'}, kind: ConfigMap, metadata: {creationTimestamp: '2026-12-30T10:08:55Z', name: test-limits,
    namespace: policies, uid: u7}}
