# Crashing Pods of one Deployment
# run: describe deployment/web
# run: describe deployment/web -o tree
# run: describe pods
# run: triage -A
apiVersion: v1
kind: List
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: lab, uid: web}
  spec: {replicas: $COUNT, selector: {matchLabels: {app: web}}}
  status: {replicas: $COUNT}
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: web-a
    namespace: lab
    uid: web-a
    labels: {app: web}
    ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: web, controller: true}]
  spec: {replicas: $COUNT, selector: {matchLabels: {app: web}}}
  status: {replicas: $COUNT}
- {apiVersion: v1, kind: Service, metadata: {name: web, namespace: lab}, spec: {selector: {app: web}}}
# repeat:
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-a-$N
    namespace: lab
    uid: web-a-$N
    creationTimestamp: "2026-01-01T00:00:00Z"
    labels: {app: web}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-a, uid: web-a, controller: true}]
  spec: {containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}], nodeName: node}
  status: {phase: Running, containerStatuses: [{name: main, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}}]}
