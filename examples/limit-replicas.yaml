# A ValidatingPolicy, one of Kyverno's CEL kinds, and an exception to it.
apiVersion: policies.kyverno.io/v1beta1
kind: ValidatingPolicy
metadata:
  name: limit-replicas
spec:
  matchConstraints:
    namespaceSelector:
      matchLabels:
        tier: shared
    resourceRules:
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [deployments, statefulsets]
  variables:
    - name: replicas
      expression: object.spec.?replicas.orValue(1)
  validations:
    - expression: variables.replicas <= 20
      message: Shared namespaces allow at most 20 replicas.
status:
  conditionStatus:
    ready: true
    conditions:
      - type: WebhookConfigured
        status: "True"
        reason: Succeeded
        message: Webhook configured.
        lastTransitionTime: "2025-11-21T09:00:02Z"
      - type: RBACPermissionsGranted
        status: "True"
        reason: Succeeded
        message: Policy is ready for reporting.
        lastTransitionTime: "2025-11-21T09:00:02Z"
---
apiVersion: policies.kyverno.io/v1beta1
kind: PolicyException
metadata:
  name: load-tests
  namespace: default
spec:
  policyRefs:
    - kind: ValidatingPolicy
      name: limit-replicas
  matchConditions:
    - name: in-load-tests
      expression: object.metadata.namespace == 'load-tests'
