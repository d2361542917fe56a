# Policies that look as if they block, and do not.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: idle}
spec:
  validationFailureAction: Enforce
  rules:
    - name: pattern-on-delete
      match: {any: [{resources: {kinds: [Secret], operations: [DELETE]}}]}
      validate: &team {pattern: {metadata: {labels: {team: "?*"}}}}
    - name: loop-on-delete
      match: {any: [{resources: {kinds: [Service], operations: [DELETE]}}]}
      validate: {foreach: [{list: request.object.spec.ports, deny: {}}]}
    - name: namespace-by-its-selector
      match: {any: [{resources: {kinds: [Namespace], namespaceSelector: {matchLabels: {env: prod}}}}]}
      validate: *team
status: {conditions: [{type: Ready, status: "True", message: Ready}]}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: overridden}
spec:
  validationFailureActionOverrides:
    - {action: Audit, namespaces: [dev-*], namespaceSelector: {matchLabels: {tier: test}}}
    - {action: Enforce, namespaceSelector: {matchLabels: {env: prod}}}
  rules:
    - name: has-no-action
      match: &secrets {any: [{resources: {kinds: [Secret]}}]}
      validate: {deny: {}}
    - name: enforces
      match: *secrets
      validate: {failureAction: Enforce, deny: {}}
    - name: has-its-own-overrides
      match: *secrets
      validate: {failureActionOverrides: [{action: Audit, namespaces: [lab]}], deny: {}}
status: {conditions: [{type: Ready, status: "True", message: Ready}]}
---
# A condition that an older release left says nothing about today.
apiVersion: kyverno.io/v2
kind: GlobalContextEntry
metadata: {name: once-ready}
spec: {apiCall: {urlPath: /api/v1/nodes}}
status:
  lastRefreshTime: "2025-12-01T00:00:00Z"
  conditions: [{type: Ready, status: "True", lastTransitionTime: "2025-11-01T00:00:00Z"}]
---
apiVersion: kyverno.io/v2
kind: GlobalContextEntry
metadata: {name: once-failing}
spec: {apiCall: {urlPath: /api/v1/nodes}}
status:
  lastRefreshTime: "2025-12-31T23:55:00Z"
  conditions: [{type: Ready, status: "False", message: refused, lastTransitionTime: "2025-11-01T00:00:00Z"}]
