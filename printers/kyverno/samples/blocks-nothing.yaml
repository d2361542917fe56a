# args: get cpol,vpol
# An action that can refuse no request says so.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: scans-only}
spec:
  admission: false
  rules: [{name: a, match: {resources: {kinds: [Pod]}}, validate: {failureAction: Enforce, deny: {}}}]
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: assert-only}
spec:
  validationFailureAction: Enforce
  rules: [{name: a, match: {resources: {kinds: [Pod]}}, validate: {assert: {object: {kind: Pod}}}}]
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: assert-and-deny}
spec:
  validationFailureAction: Enforce
  rules:
    - {name: a, match: {resources: {kinds: [Pod]}}, validate: {assert: {object: {kind: Pod}}}}
    - {name: b, match: {resources: {kinds: [Pod]}}, validate: {deny: {}}}
---
apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata: {name: scans-only}
spec:
  evaluation: {admission: {enabled: false}}
  matchConstraints: {resourceRules: [{resources: [pods]}]}
