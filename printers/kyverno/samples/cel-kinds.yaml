# The CEL kinds, with what narrows them.
apiVersion: policies.kyverno.io/v1beta1
kind: NamespacedValidatingPolicy
metadata: {name: narrow, namespace: shop}
spec:
  failurePolicy: Ignore
  evaluation: {background: {enabled: false}}
  matchConstraints:
    matchPolicy: Exact
    objectSelector: {matchLabels: {tier: web}}
    resourceRules:
      - {apiGroups: ["", apps], apiVersions: ["*"], operations: [UPDATE], resources: ["*"], scope: Namespaced}
    excludeResourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], resourceNames: [debug]}]
  matchConditions:
    - {name: either, expression: has(object.spec.a) || has(object.spec.b)}
    - {name: live, expression: "!request.dryRun"}
  validations: [{expression: "false", message: Frozen.}]
status:
  conditionStatus: {ready: true}
  autogen: {configs: {defaults: {targets: [{resource: jobs}]}, cronjobs: {targets: [{resource: cronjobs}]}}}
---
apiVersion: policies.kyverno.io/v1beta1
kind: MutatingPolicy
metadata: {name: patches}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
  evaluation: {mutateExisting: {enabled: true}}
  targetMatchConstraints:
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], resources: [deployments]}]
  targetMatchConditions: [{name: running, expression: object.spec.replicas > 0}]
  mutations:
    - applyConfiguration:
        expression: |
          Object{
            spec: Object.spec{ paused: dyn(false) }
          }
    - jsonPatch:
        expression: |
          has(object.spec.template.metadata) && has(object.spec.template.metadata.annotations)
            ? [JSONPatch{op: "add", path: "/spec/template/metadata/annotations/reload", value: "yes"}]
            : [JSONPatch{op: "add", path: "/spec/template/metadata/annotations", value: {"reload": "yes"}}]
status: {conditionStatus: {ready: true}}
---
apiVersion: policies.kyverno.io/v1beta1
kind: GeneratingPolicy
metadata: {name: starters}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [namespaces]}]
  evaluation: {synchronize: {enabled: true}}
  generate:
    - expression: 'generator.Apply(object.metadata.name, [dyn({"kind": dyn("LimitRange")})])'
    - template:
        value: |
          kind: ResourceQuota
          metadata: {name: starter}
          spec: {hard: {pods: 10}}
          ---
          kind: Secret
          metadata: {name: token}
          stringData: {password: hunter2}
status: {conditionStatus: {ready: true}}
---
apiVersion: policies.kyverno.io/v1beta1
kind: ImageValidatingPolicy
metadata: {name: signed}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  matchImageReferences: [{glob: registry.example/*}]
  validationConfigurations: {required: false, verifyDigest: true}
  attestors: [{name: ci, cosign: {keyless: {identities: [{issuer: "https://id.example", subject: ci}]}}}]
  attestations: [{name: sbom, intoto: {type: "https://example.com/sbom"}}]
  validations: [{expression: "images.containers.all(i, verifyImageSignatures(i, [attestors.ci]) > 0)"}]
status: {conditionStatus: {ready: true}}
