# Each switches publishing on for a built-in Printer. One for a kind that the cluster lacks does nothing.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: publish-clusterpolicies.kyverno.io
spec:
  extends: clusterpolicies.kyverno.io
  publish: {summary: true}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: publish-cleanuppolicies.kyverno.io
spec:
  extends: cleanuppolicies.kyverno.io
  publish: {summary: true}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: publish-policyexceptions.kyverno.io
spec:
  extends: policyexceptions.kyverno.io
  publish: {summary: true}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: publish-validatingpolicies.policies.kyverno.io
spec:
  extends: validatingpolicies.policies.kyverno.io
  publish: {summary: true}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: publish-mutatingpolicies.policies.kyverno.io
spec:
  extends: mutatingpolicies.policies.kyverno.io
  publish: {summary: true}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: publish-generatingpolicies.policies.kyverno.io
spec:
  extends: generatingpolicies.policies.kyverno.io
  publish: {summary: true}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: publish-deletingpolicies.policies.kyverno.io
spec:
  extends: deletingpolicies.policies.kyverno.io
  publish: {summary: true}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: publish-imagevalidatingpolicies.policies.kyverno.io
spec:
  extends: imagevalidatingpolicies.policies.kyverno.io
  publish: {summary: true}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: publish-policyexceptions.policies.kyverno.io
spec:
  extends: policyexceptions.policies.kyverno.io
  publish: {summary: true}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: publish-clusterqueues.kueue.x-k8s.io
spec:
  extends: clusterqueues.kueue.x-k8s.io
  publish: {summary: true}
  # The built-in's Quota table needs the status. This one stands in where that cannot be made.
  fields:
    - name: Nominal quota
      when: "!known(variables.queue)"
      eachExpression: variables.nominal
      limit: 20
      columns:
        - {name: Flavor, jsonPath: .flavor}
        - {name: Resource, jsonPath: .resource}
        - {name: Quota, type: quantity, jsonPath: .quota}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: publish-localqueues.kueue.x-k8s.io
spec:
  extends: localqueues.kueue.x-k8s.io
  publish: {summary: true}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: publish-resourceflavors.kueue.x-k8s.io
spec:
  extends: resourceflavors.kueue.x-k8s.io
  publish: {summary: true}
