# Manifests as they are in Git, which Gatekeeper has not seen.
apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata:
  name: musthavelabels
  annotations: {description: Objects must have some labels.}
spec:
  crd:
    spec:
      names: {kind: MustHaveLabels}
      validation:
        openAPIV3Schema: {type: object, properties: {labels: {type: array, items: {type: string}}}}
  targets:
    - target: admission.k8s.gatekeeper.sh
      rego: |
        package musthavelabels

        # One violation for each label.
        violation[{"msg": msg}] {
          label := input.parameters.labels[_]
          not input.review.object.metadata.labels[label]
          msg := sprintf("label %v is missing", [label])
        }
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: MustHaveLabels
metadata: {name: everything}
spec:
  enforcementAction: scoped
  scopedEnforcementActions:
    - {action: warn, enforcementPoints: [{name: validation.gatekeeper.sh}]}
    - {action: deny, enforcementPoints: [{name: audit.gatekeeper.sh}, {name: gator.gatekeeper.sh}]}
  match:
    kinds: [{apiGroups: [""], kinds: ["*"]}, {apiGroups: [apps], kinds: [Deployment]}]
    scope: Namespaced
    name: web-*
    namespaces: [team-*]
    excludedNamespaces: [team-ops]
    labelSelector: {matchLabels: {tier: front}}
  parameters: {labels: [team], registry: {password: hunter2}}
---
apiVersion: mutations.gatekeeper.sh/v1
kind: Assign
metadata: {name: database-login}
spec:
  applyTo: [{groups: [""], versions: [v1], kinds: [Pod]}]
  location: "spec.containers[name: *].env[name: DB_PASSWORD].value"
  parameters: {assign: {value: hunter2}}
