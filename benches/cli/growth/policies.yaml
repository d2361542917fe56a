# Policies of each engine, and their results for one Pod
# run: describe pod/web --policies
# run: describe namespace/lab --policies
# run: get clusterpolicies,validatingadmissionpolicies
# run: describe policyreports
# run: triage -A
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Namespace, metadata: {name: lab}}
- apiVersion: v1
  kind: Pod
  metadata:
    name: web
    namespace: lab
    uid: web
    creationTimestamp: "2026-01-01T00:00:00Z"
    labels: {app: web}
  spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}], nodeName: node}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
# repeat:
- apiVersion: kyverno.io/v1
  kind: ClusterPolicy
  metadata: {name: kyverno-$N}
  spec:
    rules:
    - name: team
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate: {failureAction: Enforce, pattern: {metadata: {labels: {team: "?*"}}}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: native-$N}
  spec:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
    validations: [{expression: has(object.metadata.labels.team)}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: native-$N}
  spec: {policyName: native-$N, validationActions: [Deny]}
- apiVersion: constraints.gatekeeper.sh/v1beta1
  kind: RequiredLabels
  metadata: {name: gatekeeper-$N}
  spec: {match: {kinds: [{apiGroups: [""], kinds: [Pod]}]}}
- apiVersion: wgpolicyk8s.io/v1alpha2
  kind: PolicyReport
  metadata: {name: report-$N, namespace: lab}
  scope: {apiVersion: v1, kind: Pod, name: web, namespace: lab, uid: web}
  results: [{policy: kyverno-$N, rule: team, result: fail, source: kyverno}]
  summary: {fail: 1}
