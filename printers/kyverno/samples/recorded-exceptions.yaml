# args: --all-related --now 2026-12-30T10:47:58Z
# Recorded from Kyverno v1.19.0. Of the three exceptions, its reports show that only names-the-copy has an effect.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {creationTimestamp: '2026-12-30T10:43:02Z', name: team}
spec:
  admission: true
  background: true
  emitWarning: false
  rules:
  - match:
      any:
      - resources:
          kinds: [Pod]
          namespaces: [shop]
    name: has-team
    skipBackgroundRequests: true
    validate:
      allowExistingViolations: true
      failureAction: Enforce
      message: Name a team.
      pattern:
        metadata:
          labels: {team: '?*'}
  validationFailureAction: Audit
status:
  autogen:
    rules:
    - match:
        any:
        - resources:
            kinds: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet]
            namespaces: [shop]
        resources: {}
      name: autogen-has-team
      skipBackgroundRequests: true
      validate:
        allowExistingViolations: true
        failureAction: Enforce
        message: Name a team.
        pattern:
          spec:
            template:
              metadata:
                labels: {team: '?*'}
    - match:
        any:
        - resources:
            kinds: [batch/v1/CronJob]
            namespaces: [shop]
        resources: {}
      name: autogen-cronjob-has-team
      skipBackgroundRequests: true
      validate:
        allowExistingViolations: true
        failureAction: Enforce
        message: Name a team.
        pattern:
          spec:
            jobTemplate:
              spec:
                template:
                  metadata:
                    labels: {team: '?*'}
  conditions:
  - {lastTransitionTime: '2026-12-30T10:43:02Z', message: Ready, reason: Succeeded, status: 'True', type: Ready}
  rulecount: {generate: 0, mutate: 0, validate: 1, verifyimages: 0}
  validatingadmissionpolicy: {generated: false, message: skip generating ValidatingAdmissionPolicy for non CEL rules.}
---
apiVersion: kyverno.io/v1
kind: Policy
metadata: {creationTimestamp: '2026-12-30T10:43:03Z', name: owner, namespace: shop}
spec:
  admission: true
  background: true
  emitWarning: false
  rules:
  - match:
      any:
      - resources:
          kinds: [ConfigMap]
    name: has-owner
    skipBackgroundRequests: true
    validate:
      allowExistingViolations: true
      pattern:
        metadata:
          labels: {owner: '?*'}
  validationFailureAction: Audit
status:
  autogen: {}
  conditions:
  - {lastTransitionTime: '2026-12-30T10:43:03Z', message: Ready, reason: Succeeded, status: 'True', type: Ready}
  rulecount: {generate: 0, mutate: 0, validate: 1, verifyimages: 0}
  validatingadmissionpolicy: {generated: false, message: ''}
---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata: {creationTimestamp: '2026-12-30T10:43:03Z', name: lacks-the-namespace, namespace: shop}
spec:
  exceptions:
  - policyName: owner
    ruleNames: [has-owner]
  match:
    any:
    - resources:
        kinds: [ConfigMap]
---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata: {creationTimestamp: '2026-12-30T10:43:02Z', name: misses-the-copy, namespace: shop}
spec:
  exceptions:
  - policyName: team
    ruleNames: [has-team]
  match:
    any:
    - resources:
        kinds: [Deployment]
        names: [web]
---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata: {creationTimestamp: '2026-12-30T10:43:02Z', name: names-the-copy, namespace: shop}
spec:
  exceptions:
  - policyName: team
    ruleNames: [has-team, autogen-has-team]
  match:
    any:
    - resources:
        kinds: [Pod, Deployment]
        names: [legacy*]
        operations: [UPDATE]
---
apiVersion: wgpolicyk8s.io/v1alpha2
kind: PolicyReport
metadata: {creationTimestamp: '2026-12-30T10:45:54Z', name: 24477aad-e070-429d-ba7b-f403392b650e, namespace: shop}
results:
- message: 'validation error: Name a team. rule autogen-has-team failed at path /spec/template/metadata/labels/team/'
  policy: team
  properties: {process: background scan}
  result: fail
  rule: autogen-has-team
  scored: true
  source: kyverno
scope: {apiVersion: apps/v1, kind: Deployment, name: web, namespace: shop, uid: 24477aad-e070-429d-ba7b-f403392b650e}
summary: {error: 0, fail: 1, pass: 0, skip: 0, warn: 0}
---
apiVersion: wgpolicyk8s.io/v1alpha2
kind: PolicyReport
metadata: {creationTimestamp: '2026-12-30T10:45:54Z', name: 647ad418-3144-416f-9fae-8fe6b5ac00ad, namespace: shop}
results:
- message: rule is skipped due to policy exceptionsshop/names-the-copy
  policy: team
  properties: {exceptions: names-the-copy, process: background scan}
  result: skip
  rule: autogen-has-team
  scored: true
  source: kyverno
scope: {apiVersion: apps/v1, kind: Deployment, name: legacy, namespace: shop, uid: 647ad418-3144-416f-9fae-8fe6b5ac00ad}
summary: {error: 0, fail: 0, pass: 0, skip: 1, warn: 0}
---
apiVersion: wgpolicyk8s.io/v1alpha2
kind: PolicyReport
metadata: {creationTimestamp: '2026-12-30T10:45:53Z', name: 8e6e0c5f-fa7e-45a5-a3f6-45ff3a613a5d, namespace: shop}
results:
- message: 'validation error: rule has-owner failed at path /metadata/labels/'
  policy: shop/owner
  properties: {process: background scan}
  result: fail
  rule: has-owner
  scored: true
  source: kyverno
scope: {apiVersion: v1, kind: ConfigMap, name: empty, namespace: shop, uid: 8e6e0c5f-fa7e-45a5-a3f6-45ff3a613a5d}
summary: {error: 0, fail: 1, pass: 0, skip: 0, warn: 0}
