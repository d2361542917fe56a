# args: get cpol,pol,vpol -A -o wide
# Ready, not ready and silent, as old and new releases write them.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: old-boolean}
status: {ready: true}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: condition-wins}
status: {ready: true, conditions: [{type: Ready, status: "False", message: Not Ready}]}
---
apiVersion: kyverno.io/v1
kind: Policy
metadata: {name: no-status, namespace: shop}
spec: {}
---
apiVersion: policies.kyverno.io/v1beta1
kind: ValidatingPolicy
metadata: {name: no-webhook}
status:
  conditionStatus: {ready: false, conditions: [{type: WebhookConfigured, status: "False", message: Not configured.}]}
---
apiVersion: policies.kyverno.io/v1beta1
kind: ValidatingPolicy
metadata: {name: no-reports}
status:
  conditionStatus:
    ready: false
    conditions:
      - {type: WebhookConfigured, status: "True"}
      - {type: RBACPermissionsGranted, status: "False", message: cannot list widgets}
