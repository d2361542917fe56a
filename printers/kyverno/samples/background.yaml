# Kyverno's own working objects.
apiVersion: kyverno.io/v2
kind: UpdateRequest
metadata: {name: ur-1, namespace: kyverno}
spec:
  requestType: generate
  policy: starters
  ruleContext: [{rule: quota, trigger: {kind: Namespace, name: shop}}]
  context:
    userInfo: {userInfo: {username: deployer}}
    admissionRequestInfo: {operation: CREATE}
status: {state: Failed, message: resourcequotas is forbidden, retryCount: 2}
---
apiVersion: kyverno.io/v2
kind: GlobalContextEntry
metadata: {name: nodes}
spec:
  kubernetesResource: {version: v1, resource: nodes}
  projections: [{name: names, jmesPath: "[].metadata.name"}]
status: {conditions: [{type: Ready, status: "True", message: Ready}]}
---
apiVersion: kyverno.io/v2
kind: GlobalContextEntry
metadata: {name: prices}
spec: {apiCall: {service: {url: "https://prices.example"}, refreshInterval: 10m}}
status:
  lastRefreshTime: "2025-12-31T00:00:00Z"
  conditions: [{type: Ready, status: "False", message: connection refused}]
