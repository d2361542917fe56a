# args: scaledobjects,scaledjobs
# Conditions that tell less than is so, or more.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: no-broker, namespace: shop, uid: s1, creationTimestamp: "2025-12-31T23:00:00Z"}
spec: {scaleTargetRef: {name: worker}, triggers: [{type: kafka, metadata: {bootstrapServers: "kafka:9092", topic: orders, consumerGroup: worker, lagThreshold: "50"}}]}
status:
  conditions: [{type: Ready, status: "False", reason: ScaledObjectCheckFailed, message: failed to ensure HPA is correctly created for ScaledObject}]
---
apiVersion: v1
kind: Event
metadata: {name: no-broker.1, namespace: shop}
involvedObject: {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: no-broker, namespace: shop, uid: s1}
type: Warning
reason: KEDAScalerFailed
message: "error creating kafka client: kafka: client has run out of available brokers to talk to"
lastTimestamp: "2025-12-31T23:55:00Z"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: recovered, namespace: shop, uid: s2, creationTimestamp: "2025-12-01T00:00:00Z"}
spec: {scaleTargetRef: {name: worker}, fallback: {failureThreshold: 3, replicas: 6}, triggers: [{type: rabbitmq, metadata: {queueName: mail, host: "amqp://app:hunter2@mq"}}]}
status:
  externalMetricNames: [s0-rabbitmq-mail]
  health: {s0-rabbitmq-mail: {numberOfFailures: 0, status: Happy}}
  conditions:
    - {type: Ready, status: "True", reason: ScaledObjectReady}
    - {type: Active, status: "False", reason: ScalerNotActive}
    - {type: Fallback, status: "True", reason: FallbackExists, message: At least one trigger is falling back on this scaled object}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: half-blind, namespace: shop, uid: s3, creationTimestamp: "2025-12-01T00:00:00Z"}
spec: {jobTargetRef: {}, triggers: [{type: cron, metadata: {start: 0 6 * * *, end: 0 20 * * *, timezone: Europe/Oslo, desiredReplicas: "2"}}, {type: redis, metadata: {listName: jobs}}]}
status:
  conditions: [{type: Ready, status: Unknown, reason: PartialTriggerError, message: Some triggers defined in ScaledJob are not working correctly}]
