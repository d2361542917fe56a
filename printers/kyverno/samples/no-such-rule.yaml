# An exception does nothing unless it names a rule of the policy, or a copy of one.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: team}
spec:
  rules: [{name: has-team, match: {resources: {kinds: [Pod]}}, validate: {deny: {}}}]
---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata: {name: misspelt, namespace: shop}
spec:
  exceptions: [{policyName: team, ruleNames: [has-teams, "check-*"]}]
  match: {any: [{resources: {kinds: [Pod]}}]}
---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata: {name: copy, namespace: shop}
spec:
  exceptions: [{policyName: team, ruleNames: [gone, "autogen-has-*"]}]
  match: {any: [{resources: {kinds: [Deployment]}}]}
