apiVersion: kafka.strimzi.io/v1
kind: KafkaConnect
metadata: {name: connect, namespace: data, annotations: {strimzi.io/use-connector-resources: "true"}}
spec: {bootstrapServers: "events-kafka-bootstrap:9092"}
status:
  replicas: 2
  connectorPlugins: [{class: com.example.JdbcSinkConnector}]
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata: {name: orders, namespace: data, labels: {strimzi.io/cluster: connect}}
spec: {class: com.example.JdbcSinkConnector, config: {connection.password: hunter2}}
status:
  topics: [orders]
  autoRestart: {count: 3, lastRestartTimestamp: "2025-12-31T23:40:00Z"}
  conditions:
    - {type: NotReady, status: "True", reason: Throwable, message: "The following tasks have failed: 1, see connectorStatus for more details."}
  connectorStatus:
    connector: {state: RUNNING}
    tasks:
      - {id: 0, state: RUNNING, worker_id: "connect-connect-0.connect-connect.data.svc:8083"}
      - id: 1
        state: FAILED
        worker_id: "connect-connect-1.connect-connect.data.svc:8083"
        trace: "org.apache.kafka.connect.errors.ConnectException: Exiting WorkerSinkTask\n\tat a.B.c(B.java:1)\nCaused by: java.sql.SQLException: no table orders at jdbc://app:hunter2@db/shop\n\tat d.E.f(E.java:2)\n"
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata: {name: idle, namespace: data, labels: {strimzi.io/cluster: connect}}
spec: {class: com.example.JdbcSourceConnector}
status: {conditions: [{type: Ready, status: "True"}], connectorStatus: {connector: {state: RUNNING}, tasks: []}}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata: {name: stopped, namespace: data, labels: {strimzi.io/cluster: connect}}
spec: {class: com.example.JdbcSourceConnector, state: stopped}
status: {conditions: [{type: Ready, status: "True"}], connectorStatus: {connector: {state: STOPPED}, tasks: []}}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaMirrorMaker2
metadata: {name: copy, namespace: data}
spec:
  target: {alias: west, bootstrapServers: "west:9092"}
  mirrors: [{source: {alias: east, bootstrapServers: "east:9092"}, topicsPattern: ".*"}]
status:
  conditions: [{type: Ready, status: "True"}]
  connectors:
    - name: east->west.MirrorSourceConnector
      connector: {state: FAILED, trace: "org.apache.kafka.common.errors.TimeoutException: Timed out waiting for a node\n\tat a.B.c(B.java:1)"}
      tasks: []
