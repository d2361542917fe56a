# The effective action, from each place that can set it.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: layered}
spec:
  validationFailureAction: enforce
  validationFailureActionOverrides: [{action: audit, namespaces: [dev-*]}]
  failurePolicy: Fail
  webhookConfiguration: {failurePolicy: Ignore}
  rules:
    - name: from-the-spec
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate: {deny: {}}
    - name: its-own-beats-the-specs-overrides
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate: {failureAction: Audit, deny: {}}
    - name: its-own-overrides
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate:
        failureAction: Audit
        allowExistingViolations: false
        failureActionOverrides:
          - {action: Enforce, namespaces: [prod], namespaceSelector: {matchLabels: {pci: ""}}}
        deny: {}
    - name: overridden-everywhere
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate:
        failureAction: Enforce
        failureActionOverrides: [{action: Audit}, {action: Enforce, namespaces: [never-reached]}]
        deny: {}
    - name: any-image-enforces
      match: {any: [{resources: {kinds: [Pod]}}]}
      verifyImages:
        - {imageReferences: [a.example/*], failureAction: Audit}
        - {imageReferences: [b.example/*], failureAction: Enforce}
status: {conditions: [{type: Ready, status: "True", message: Ready}]}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: scans-only}
spec:
  admission: false
  rules:
    - name: audit-by-default
      match: {any: [{resources: {kinds: [Pod]}}]}
      mutate: {}
      generate: {clone: {}, cloneList: {}}
      exclude: {resources: {}}
      validate: {assert: {object: {spec: {hostPID: false}}}}
status: {conditions: [{type: Ready, status: "True", message: Ready}]}
