apiVersion: v1
items:
- apiVersion: kubectl-precis.dev/v1alpha1
  kind: Snapshot
  metadata:
    name: snapshot
  spec:
    allRelated: false
    printers:
    - name: clusterpolicies.kyverno.io
      origin: built-in
    - name: kyverno-jmespath
      origin: built-in
    - name: kyverno-common
      origin: built-in
    reads:
    - gap: notRead
      query:
        fields:
        - key: involvedObject.kind
          test:
            in:
            - ClusterPolicy
        - key: involvedObject.name
          test:
            in:
            - require-labels
        group: ""
        kind: Event
    - gap: notRead
      query:
        group: kyverno.io
        kind: PolicyException
    takenAt: "2026-01-01T00:00:00Z"
    targets:
    - group: kyverno.io
      kind: ClusterPolicy
      name: require-labels
    types:
    - group: kyverno.io
      kind: ClusterPolicy
      namespaced: false
      plural: clusterpolicies
      version: v1
- apiVersion: kyverno.io/v1
  kind: ClusterPolicy
  metadata:
    annotations:
      policies.kyverno.io/category: Ownership
      policies.kyverno.io/description: >-
        Every workload names its app and its team, so that alerts reach the right
        people.
      policies.kyverno.io/severity: medium
      policies.kyverno.io/title: Require labels
    name: require-labels
  spec:
    admission: true
    background: true
    emitWarning: false
    rules:
    - exclude:
        any:
        - resources:
            namespaces:
            - kube-system
      match:
        any:
        - resources:
            kinds:
            - Pod
      name: check-for-labels
      skipBackgroundRequests: true
      validate:
        allowExistingViolations: true
        failureAction: Enforce
        message: Set the labels `app.kubernetes.io/name` and `team`.
        pattern:
          metadata:
            labels:
              app.kubernetes.io/name: ?*
              team: ?*
    validationFailureAction: Audit
  status:
    autogen:
      rules:
      - exclude:
          any:
          - resources:
              namespaces:
              - kube-system
          resources: {}
        match:
          any:
          - resources:
              kinds:
              - DaemonSet
              - Deployment
              - Job
              - ReplicaSet
              - ReplicationController
              - StatefulSet
          resources: {}
        name: autogen-check-for-labels
        skipBackgroundRequests: true
        validate:
          allowExistingViolations: true
          failureAction: Enforce
          message: Set the labels `app.kubernetes.io/name` and `team`.
          pattern:
            spec:
              template:
                metadata:
                  labels:
                    app.kubernetes.io/name: ?*
                    team: ?*
      - exclude:
          any:
          - resources:
              namespaces:
              - kube-system
          resources: {}
        match:
          any:
          - resources:
              kinds:
              - CronJob
          resources: {}
        name: autogen-cronjob-check-for-labels
        skipBackgroundRequests: true
        validate:
          allowExistingViolations: true
          failureAction: Enforce
          message: Set the labels `app.kubernetes.io/name` and `team`.
          pattern:
            spec:
              jobTemplate:
                spec:
                  template:
                    metadata:
                      labels:
                        app.kubernetes.io/name: ?*
                        team: ?*
    conditions:
    - lastTransitionTime: "2025-11-21T09:00:02Z"
      message: Ready
      reason: Succeeded
      status: "True"
      type: Ready
    rulecount:
      generate: 0
      mutate: 0
      validate: 1
      verifyimages: 0
    validatingadmissionpolicy:
      generated: false
      message: ""
kind: List
