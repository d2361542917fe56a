# args: get validatingadmissionpolicies,mutatingadmissionpolicies,validatingadmissionpolicybindings -o wide --now 2026-12-30T11:00:00Z
# Recorded from the API server and the controller manager of Kubernetes 1.34.3, and trimmed.
# The server admitted a Deployment under unbound, lost-allowed and lost-ignored, and refused it under the others.
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: unbound, uid: u1}, spec: {failurePolicy: Fail, matchConstraints: {matchPolicy: Equivalent, namespaceSelector: {
        matchLabels: {kubernetes.io/metadata.name: unbound}}, objectSelector: {}, resourceRules: [{apiGroups: [apps],
          apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments], scope: '*'}]}, validations: [{expression: object.spec.replicas
          <= 5}]}, status: {observedGeneration: 1, typeChecking: {}}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: lost-params, uid: u2}, spec: {failurePolicy: Fail, matchConstraints: {matchPolicy: Equivalent,
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: lost-params}}, objectSelector: {}, resourceRules: [
        {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments], scope: '*'}]},
    paramKind: {apiVersion: v1, kind: ConfigMap}, validations: [{expression: object.spec.replicas <= int(params.data.maxReplicas),
        messageExpression: '''at most '' + params.data.maxReplicas + '' replicas'''}]}, status: {observedGeneration: 1,
    typeChecking: {}}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: lost-allowed, uid: u3}, spec: {failurePolicy: Fail, matchConstraints: {matchPolicy: Equivalent,
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: lost-allowed}}, objectSelector: {}, resourceRules: [
        {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments], scope: '*'}]},
    paramKind: {apiVersion: v1, kind: ConfigMap}, validations: [{expression: object.spec.replicas <= int(params.data.maxReplicas),
        messageExpression: '''at most '' + params.data.maxReplicas + '' replicas'''}]}, status: {observedGeneration: 1,
    typeChecking: {}}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: lost-ignored, uid: u4}, spec: {failurePolicy: Ignore, matchConstraints: {matchPolicy: Equivalent,
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: lost-ignored}}, objectSelector: {}, resourceRules: [
        {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments], scope: '*'}]},
    paramKind: {apiVersion: v1, kind: ConfigMap}, validations: [{expression: object.spec.replicas <= int(params.data.maxReplicas),
        messageExpression: '''at most '' + params.data.maxReplicas + '' replicas'''}]}, status: {observedGeneration: 1,
    typeChecking: {}}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: no-param-ref, uid: u5}, spec: {failurePolicy: Fail, matchConstraints: {matchPolicy: Equivalent,
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: no-param-ref}}, objectSelector: {}, resourceRules: [
        {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments], scope: '*'}]},
    paramKind: {apiVersion: v1, kind: ConfigMap}, validations: [{expression: object.spec.replicas <= int(params.data.maxReplicas),
        messageExpression: '''at most '' + params.data.maxReplicas + '' replicas'''}]}, status: {observedGeneration: 1,
    typeChecking: {}}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: mistyped, uid: u6}, spec: {failurePolicy: Fail, matchConstraints: {matchPolicy: Equivalent, namespaceSelector: {
        matchLabels: {kubernetes.io/metadata.name: mistyped}}, objectSelector: {}, resourceRules: [{apiGroups: [apps],
          apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments], scope: '*'}]}, validations: [{expression: object.spec.replica
          <= 5, message: too many replicas}]}, status: {observedGeneration: 1, typeChecking: {expressionWarnings: [{fieldRef: 'spec.validations[0].expression',
          warning: "apps/v1, Kind=Deployment: ERROR: <input>:1:12: undefined field 'replica'\n | object.spec.replica <=\
            \ 5\n | ...........^\n"}]}}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: own-limits, uid: u7}, spec: {failurePolicy: Fail, matchConstraints: {matchPolicy: Equivalent,
      namespaceSelector: {}, objectSelector: {}, resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [
            CREATE, UPDATE], resources: [deployments], scope: '*'}]}, paramKind: {apiVersion: v1, kind: ConfigMap}, validations: [
      {expression: object.spec.replicas <= int(params.data.maxReplicas), messageExpression: '''at most '' + params.data.maxReplicas
          + '' replicas'''}]}, status: {observedGeneration: 1, typeChecking: {}}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: dangling, uid: u8}, spec: {policyName: renamed, validationActions: [Deny]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: lost-params, uid: u9}, spec: {paramRef: {name: gone, namespace: policies, parameterNotFoundAction: Deny},
    policyName: lost-params, validationActions: [Audit]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: lost-allowed, uid: u10}, spec: {paramRef: {name: gone, namespace: policies, parameterNotFoundAction: Allow},
    policyName: lost-allowed, validationActions: [Deny]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: lost-ignored, uid: u11}, spec: {paramRef: {name: gone, namespace: policies, parameterNotFoundAction: Deny},
    policyName: lost-ignored, validationActions: [Deny]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: no-param-ref, uid: u12}, spec: {policyName: no-param-ref, validationActions: [Deny]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: mistyped, uid: u13}, spec: {policyName: mistyped, validationActions: [Deny]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: own-limits, uid: u14}, spec: {matchResources: {matchPolicy: Equivalent, namespaceSelector: {
        matchLabels: {quota: own}}, objectSelector: {}}, paramRef: {name: limits, parameterNotFoundAction: Deny}, policyName: own-limits,
    validationActions: [Deny]}}
---
{apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicy, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: map-lost, uid: u15}, spec: {failurePolicy: Fail, matchConstraints: {matchPolicy: Equivalent,
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: map-lost}}, objectSelector: {}, resourceRules: [
        {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments], scope: '*'}]},
    mutations: [{applyConfiguration: {expression: 'Object{metadata: Object.metadata{labels: {"environment": "prod"}}}'},
        patchType: ApplyConfiguration}], paramKind: {apiVersion: v1, kind: ConfigMap}, reinvocationPolicy: Never}}
---
{apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicyBinding, metadata: {creationTimestamp: '2026-12-30T10:08:55Z',
    generation: 1, name: map-lost, uid: u16}, spec: {paramRef: {name: gone, namespace: policies, parameterNotFoundAction: Deny},
    policyName: map-lost}}
---
{apiVersion: v1, kind: Namespace, metadata: {creationTimestamp: '2026-12-30T10:08:55Z', labels: {kubernetes.io/metadata.name: team-a,
      quota: own}, name: team-a, uid: u17}, status: {phase: Active}}
---
{apiVersion: v1, kind: Namespace, metadata: {creationTimestamp: '2026-12-30T10:08:55Z', labels: {kubernetes.io/metadata.name: team-b,
      quota: own}, name: team-b, uid: u18}, status: {phase: Active}}
---
{apiVersion: v1, data: {maxReplicas: '3'}, kind: ConfigMap, metadata: {creationTimestamp: '2026-12-30T10:08:55Z', name: limits,
    namespace: team-a, uid: u19}}
