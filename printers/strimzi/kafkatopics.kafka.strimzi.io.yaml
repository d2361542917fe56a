apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kafkatopics.kafka.strimzi.io
spec:
  match:
    group: kafka.strimzi.io
    kinds: [KafkaTopic]
    shortNames: {KafkaTopic: [kt]}
  extends: strimzi-common
  related:
    # A Topic Operator may watch another namespace than its Kafka's, so this matters only while none has answered.
    - {name: kafka, group: kafka.strimzi.io, kind: Kafka, role: dependsOn, refs: "variables.isUnanswered ? [variables.cluster] : []"}
  variables:
    - name: headline
      expression: "has(self.status.replicasChange) ? 'the change of its replicas is ' + self.status.replicasChange.state : ''"
  states:
    - when: variables.isUnanswered && variables.cluster == ''
      state: Blocked
      message: it has no label strimzi.io/cluster, so no Topic Operator takes it up
      next: Set that label to the name of its Kafka.
    - when: variables.isUnanswered && !has(related.kafka[0].spec.entityOperator.topicOperator) && size(related.kafka) > 0
      state: Blocked
      messageExpression: "'Kafka ' + variables.cluster + ' runs no Topic Operator'"
      next: Set spec.entityOperator.topicOperator in the Kafka.
    - when: variables.isUnanswered
      state: Waiting
      messageExpression: "'no Topic Operator of Kafka ' + variables.cluster + ' has taken it up'"
      next: If this lasts, check that the label strimzi.io/cluster names a Kafka, and that its Topic Operator watches this namespace.
      progressDeadlineSeconds: 600
    - when: isTrue(self, 'Unmanaged')
      state: Suspended
      message: strimzi.io/managed is false, so no change reaches Kafka
    - when: reasonOf(self, 'Ready') == 'NotSupported'
      state: Failed
      messageExpression: said(condition(self, 'Ready'))
      next: Take that change back. Until then no other change to the topic is applied.
    - when: has(self.status.replicasChange.message)
      state: Failed
      messageExpression: self.status.replicasChange.message
  columns:
    - {name: Cluster, expression: variables.cluster}
    - {name: Partitions, jsonPath: .spec.partitions}
    - {name: Replicas, jsonPath: .spec.replicas}
  fields:
    - {name: Cluster, expression: variables.cluster}
    - {name: Topic, jsonPath: .spec.topicName}
    - {name: Partitions, jsonPath: .spec.partitions, default: the broker's default}
    - {name: Replicas, jsonPath: .spec.replicas, default: the broker's default}
    - {name: Config, type: lines, expression: "self.spec.config.map(key, key + '=' + text(self.spec.config[key]))"}
