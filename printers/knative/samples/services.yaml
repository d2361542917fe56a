# args: ksvc,revisions
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: hello, namespace: web}
spec:
  template:
    metadata: {annotations: {autoscaling.knative.dev/max-scale: "10", autoscaling.knative.dev/target: "50"}}
    spec: {containerConcurrency: 0, timeoutSeconds: 300, containers: [{image: "hello:2"}]}
status:
  url: https://hello.web.example.com
  latestCreatedRevisionName: hello-00002
  traffic:
    - {revisionName: hello-00001, percent: 100, latestRevision: false}
    - {revisionName: hello-00002, percent: 0, latestRevision: true, tag: next, url: "https://next-hello.web.example.com"}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata: {name: hello-00002, namespace: web, labels: {serving.knative.dev/service: hello, serving.knative.dev/routingState: active}}
spec: {containers: [{image: "hello:2"}]}
status:
  actualReplicas: 0
  conditions: [{type: Ready, status: "True"}, {type: Active, status: "False", severity: Info, reason: NoTraffic}]
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: cart, namespace: web}
spec: {template: {spec: {containers: [{image: "cart:8"}]}}}
status:
  latestCreatedRevisionName: cart-00008
  traffic: [{revisionName: cart-00007, percent: 100, latestRevision: true}]
  conditions:
    - {type: ConfigurationsReady, status: "False", reason: RevisionFailed, message: 'Revision "cart-00008" failed with message: Container failed with: no such table.'}
    - {type: Ready, status: "False", reason: RevisionFailed, message: 'Revision "cart-00008" failed with message: Container failed with: no such table.'}
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata: {name: cart-00007, namespace: web}
status: {actualReplicas: 2, conditions: [{type: Ready, status: "True"}, {type: Active, status: "True"}]}
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata: {name: cart-00008, namespace: web}
status:
  conditions:
    - {type: ContainerHealthy, status: "False", reason: ExitCode1, message: "Container failed with: no such table"}
    - {type: ResourcesAvailable, status: "False", reason: ProgressDeadlineExceeded, message: Initial scale was never achieved}
    - {type: Ready, status: "False", reason: ProgressDeadlineExceeded, message: Initial scale was never achieved}
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: no-ingress, namespace: web}
status:
  conditions:
    - {type: Ready, status: Unknown, reason: IngressNotConfigured, message: Ingress has not yet been reconciled., lastTransitionTime: "2025-12-31T22:00:00Z"}
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: mail, namespace: web}
status:
  latestCreatedRevisionName: mail-00001
  conditions:
    - {type: Ready, status: Unknown, reason: RevisionMissing, message: Configuration "mail" is waiting for a Revision to become ready.}
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata: {name: mail-00001, namespace: web, uid: mail-00001}
status: {conditions: [{type: Ready, status: Unknown, reason: Deploying}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: mail-00001-deployment
  namespace: web
  uid: mail-deployment
  ownerReferences: [{apiVersion: serving.knative.dev/v1, kind: Revision, name: mail-00001, uid: mail-00001, controller: true}]
spec: {replicas: 1}
status:
  conditions:
    - type: ReplicaFailure
      status: "True"
      reason: FailedCreate
      message: 'pods "mail-1" is forbidden: exceeded quota: team, requested: pods=1, used: pods=10, limited: pods=10'
