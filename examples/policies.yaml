# A Deployment, and policies of four engines. See docs/policies.md.
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {env: prod, pod-security.kubernetes.io/enforce: baseline}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop, uid: 7d1c}
spec:
  replicas: 2
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "web:1"}]}
status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2, availableReplicas: 2}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: require-labels}
spec:
  rules:
    - name: has-team
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate: {failureAction: Audit, pattern: {metadata: {labels: {team: "?*"}}}}
---
apiVersion: wgpolicyk8s.io/v1alpha2
kind: PolicyReport
metadata: {name: 7d1c, namespace: shop}
scope: {apiVersion: apps/v1, kind: Deployment, name: web, namespace: shop, uid: 7d1c}
results:
  - {source: kyverno, policy: require-labels, rule: autogen-has-team, result: fail, message: label team is required}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: replica-limit}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}]
  validations:
    - expression: object.spec.replicas <= int(params.data.maxReplicas)
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: prod}
spec:
  policyName: replica-limit
  validationActions: [Deny]
  paramRef: {name: limits, namespace: policies, parameterNotFoundAction: Deny}
  matchResources: {namespaceSelector: {matchLabels: {env: prod}}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: limits, namespace: policies}
data: {maxReplicas: "5"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: mesh}
webhooks:
  - name: inject.example.com
    clientConfig: {service: {namespace: mesh, name: injector}}
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
    matchConditions: [{name: not-host, expression: "!object.spec.hostNetwork"}]
