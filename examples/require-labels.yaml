# A ClusterPolicy as a cluster returns it: with defaults filled in, and with the copies that Kyverno makes of each
# Pod rule for the Pod controllers.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: require-labels
  annotations:
    policies.kyverno.io/title: Require labels
    policies.kyverno.io/category: Ownership
    policies.kyverno.io/severity: medium
    policies.kyverno.io/description: Every workload names its app and its team, so that alerts reach the right people.
spec:
  admission: true
  background: true
  emitWarning: false
  validationFailureAction: Audit
  rules:
    - name: check-for-labels
      match:
        any:
          - resources:
              kinds:
                - Pod
      exclude:
        any:
          - resources:
              namespaces:
                - kube-system
      skipBackgroundRequests: true
      validate:
        allowExistingViolations: true
        failureAction: Enforce
        message: Set the labels `app.kubernetes.io/name` and `team`.
        pattern:
          metadata:
            labels:
              app.kubernetes.io/name: "?*"
              team: "?*"
status:
  autogen:
    rules:
      - name: autogen-check-for-labels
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
        exclude:
          any:
            - resources:
                namespaces:
                  - kube-system
          resources: {}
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
                    app.kubernetes.io/name: "?*"
                    team: "?*"
      - name: autogen-cronjob-check-for-labels
        match:
          any:
            - resources:
                kinds:
                  - CronJob
          resources: {}
        exclude:
          any:
            - resources:
                namespaces:
                  - kube-system
          resources: {}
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
                        app.kubernetes.io/name: "?*"
                        team: "?*"
  conditions:
    - type: Ready
      status: "True"
      reason: Succeeded
      message: Ready
      lastTransitionTime: "2025-11-21T09:00:02Z"
  rulecount:
    generate: 0
    mutate: 0
    validate: 1
    verifyimages: 0
  validatingadmissionpolicy:
    generated: false
    message: ""
