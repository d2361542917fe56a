# A custom object with no Printer, its StatefulSet, and the Pod that is at fault.
apiVersion: example.com/v1
kind: MessageBus
metadata: {name: bus, namespace: data, uid: bus}
status:
  conditions:
    - {type: Ready, status: "False", reason: NotAllPodsReady, message: 0/1 Pods ready}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: bus-server
  namespace: data
  uid: bus-server
  ownerReferences: [{apiVersion: example.com/v1, kind: MessageBus, name: bus, uid: bus, controller: true}]
spec: {replicas: 1}
status: {replicas: 1, updatedReplicas: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: bus-server-0
  namespace: data
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: bus-server, uid: bus-server, controller: true}]
spec:
  containers: [{name: broker, image: "registry.example.com/broker:4", resources: {limits: {memory: 512Mi}}}]
status:
  phase: Running
  containerStatuses:
    - name: broker
      restartCount: 37
      state: {waiting: {reason: CrashLoopBackOff}}
      lastState: {terminated: {exitCode: 137, reason: OOMKilled}}
