# There is no caBundle here: the server injects it, and an apply must not take it back.
# Nor do the last two webhooks have a rules key: the server sets that, and even `rules: []` would conflict.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: kubectl-precis
webhooks:
  - name: workload.kubectl-precis.dev
    admissionReviewVersions: [v1]
    clientConfig:
      service: {namespace: kubectl-precis, name: kubectl-precis, port: 8443, path: /mutate/workload}
    failurePolicy: Ignore
    timeoutSeconds: 2
    sideEffects: None
    reinvocationPolicy: IfNeeded
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: [kube-system, kubectl-precis]
    matchConditions:
      - name: not-the-server
        expression: request.userInfo.username != 'system:serviceaccount:kubectl-precis:kubectl-precis'
      # The keys are looked up one by one. A pass over all of a job's annotations could run out of
      # CEL's budget, and the webhook would then be skipped.
      # A new job that has an annotation of ours, or names a prebuilt Workload.
      - name: create-needs-us
        expression: |-
          request.operation != 'CREATE'
          || ['kubectl-precis.dev/workload', 'kubectl-precis.dev/verdict', 'kubectl-precis.dev/summary',
            'kueue.x-k8s.io/prebuilt-workload-name'].exists(key, object.metadata.?annotations[?key].hasValue())
          || object.metadata.?labels[?'kueue.x-k8s.io/prebuilt-workload-name'].hasValue()
      # An update that touches one of those, or of a queued job that has no annotation yet. A change of
      # status alone never waits for us.
      - name: update-needs-us
        expression: |-
          request.operation != 'UPDATE'
          || ['kubectl-precis.dev/workload', 'kubectl-precis.dev/verdict', 'kubectl-precis.dev/summary',
            'kueue.x-k8s.io/prebuilt-workload-name'].exists(key,
            object.metadata.?annotations[?key] != oldObject.metadata.?annotations[?key])
          || object.metadata.?labels[?'kueue.x-k8s.io/prebuilt-workload-name']
            != oldObject.metadata.?labels[?'kueue.x-k8s.io/prebuilt-workload-name']
          || (request.?subResource.orValue('') == ''
            && object.metadata.?labels[?'kueue.x-k8s.io/queue-name'].hasValue()
            && !object.metadata.?annotations[?'kubectl-precis.dev/workload'].hasValue())
    # The status of a built-in kind can be written together with its annotations; a custom kind's cannot.
    rules:
      - apiGroups: [""]
        resources: [pods, pods/status]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: [apps]
        resources: [statefulsets, statefulsets/status]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: [batch]
        resources: [jobs, jobs/status]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: [jobset.x-k8s.io]
        resources: [jobsets]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: [kubeflow.org]
        resources: [jaxjobs, mpijobs, paddlejobs, pytorchjobs, tfjobs, xgboostjobs]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: [leaderworkerset.x-k8s.io]
        resources: [leaderworkersets]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: [ray.io]
        resources: [rayclusters, rayjobs, rayservices]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: [sparkoperator.k8s.io]
        resources: [sparkapplications]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: [trainer.kubeflow.org]
        resources: [trainjobs]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: [workload.codeflare.dev]
        resources: [appwrappers]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
  # Refuses a Printer that does not compile. It changes nothing, and is here to share the one caBundle.
  - name: printers.kubectl-precis.dev
    admissionReviewVersions: [v1]
    clientConfig:
      service: {namespace: kubectl-precis, name: kubectl-precis, port: 8443, path: /validate/printer}
    failurePolicy: Ignore
    timeoutSeconds: 2
    sideEffects: None
    reinvocationPolicy: IfNeeded
    matchConditions:
      - name: the-spec-changes
        expression: request.operation != 'UPDATE' || object.?spec != oldObject.?spec
    rules:
      - apiGroups: [kubectl-precis.dev]
        resources: [printers]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE]
        scope: Cluster
  # Called for the kinds whose Printers publish annotations.
  - name: stamps.kubectl-precis.dev
    admissionReviewVersions: [v1]
    clientConfig:
      service: {namespace: kubectl-precis, name: kubectl-precis, port: 8443, path: /mutate/stamps}
    failurePolicy: Ignore
    timeoutSeconds: 2
    sideEffects: None
    reinvocationPolicy: IfNeeded
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: [kube-system, kubectl-precis]
    matchConditions:
      - name: not-the-server
        expression: request.userInfo.username != 'system:serviceaccount:kubectl-precis:kubectl-precis'
  # Called for CRDs while any Printer publishes columns.
  - name: columns.kubectl-precis.dev
    admissionReviewVersions: [v1]
    clientConfig:
      service: {namespace: kubectl-precis, name: kubectl-precis, port: 8443, path: /mutate/columns}
    failurePolicy: Ignore
    timeoutSeconds: 2
    sideEffects: None
    reinvocationPolicy: IfNeeded
