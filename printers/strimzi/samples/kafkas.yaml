# args: kafkas,kafkatopics
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: events, namespace: data, uid: events}
spec:
  kafka:
    version: 4.1.0
    config: {default.replication.factor: 3}
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
      - {name: outside, port: 9094, type: loadbalancer, tls: true, authentication: {type: scram-sha-512}}
  entityOperator: {userOperator: {}}
status:
  kafkaVersion: 4.1.0
  kafkaMetadataVersion: 4.1-IV1
  listeners:
    - {name: plain, bootstrapServers: "events-kafka-bootstrap.data.svc:9092"}
    - {name: outside, bootstrapServers: "192.0.2.7:9094"}
  conditions:
    - {type: Warning, status: "True", reason: KafkaMinInsyncReplicas, message: min.insync.replicas option is not configured.}
    - {type: Ready, status: "True"}
---
apiVersion: v1
kind: Pod
metadata:
  name: events-main-0
  namespace: data
  labels:
    strimzi.io/cluster: events
    strimzi.io/kind: Kafka
    strimzi.io/pool-name: main
    strimzi.io/broker-role: "true"
    strimzi.io/controller-role: "true"
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: logs, namespace: data, uid: logs}
spec: {kafka: {authorization: {type: simple}}}
status:
  conditions:
    - type: NotReady
      status: "True"
      reason: TimeoutException
      message: Exceeded timeout of 300000ms while waiting for Pods resource logs-main-0 in namespace data to be ready
---
apiVersion: v1
kind: Pod
metadata:
  name: logs-main-0
  namespace: data
  labels: {strimzi.io/cluster: logs, strimzi.io/kind: Kafka, strimzi.io/pool-name: main, strimzi.io/broker-role: "true"}
spec: {containers: [{name: kafka, resources: {limits: {memory: 1Gi}}}]}
status:
  phase: Running
  containerStatuses:
    - name: kafka
      restartCount: 9
      state: {waiting: {reason: CrashLoopBackOff}}
      lastState: {terminated: {exitCode: 137, reason: OOMKilled}}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: orders, namespace: data, labels: {strimzi.io/cluster: logs}}
spec: {partitions: 12, replicas: 3, config: {retention.ms: 604800000}}
status: {conditions: [{type: Ready, status: "True"}]}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: shrunk, namespace: data, labels: {strimzi.io/cluster: logs}}
spec: {partitions: 1}
status: {conditions: [{type: Ready, status: "False", reason: NotSupported, message: Decreasing partitions not supported}]}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: unlabelled, namespace: data, uid: unlabelled}
spec: {partitions: 1}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: unserved, namespace: data, uid: unserved, labels: {strimzi.io/cluster: events}}
spec: {partitions: 1}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: paused, namespace: data, labels: {strimzi.io/cluster: logs}}
spec: {partitions: 1}
status: {conditions: [{type: ReconciliationPaused, status: "True"}]}
