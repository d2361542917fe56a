# Copies fold into their rule, wherever they are kept and however their names were cut.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: in-the-status}
spec:
  rules:
    - name: a-rule-whose-name-is-so-long-that-the-names-of-its-copies-ar
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate: {deny: {}}
status:
  ready: true
  autogen:
    rules:
      - name: autogen-a-rule-whose-name-is-so-long-that-the-names-of-its-copi
        match: {any: [{resources: {kinds: [apps/v1/Deployment, v1/ReplicationController]}}]}
      - name: autogen-cronjob-a-rule-whose-name-is-so-long-that-the-names-of-
        match: {any: [{resources: {kinds: [batch/v1/CronJob]}}]}
      - {name: autogen-gone}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: in-the-spec}
spec:
  rules:
    - {name: pods, match: {resources: {kinds: [Pod]}}, validate: {deny: {}}}
    - {name: autogen-pods, match: {resources: {kinds: [Job]}}, validate: {deny: {}}}
    - {name: autogen-by-name-only, match: {resources: {kinds: [Service]}}, validate: {deny: {}}}
status: {ready: true}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: turned-off, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}
spec:
  rules: [{name: pods, match: {resources: {kinds: [Pod]}}, validate: {deny: {}}}]
status: {ready: true}
