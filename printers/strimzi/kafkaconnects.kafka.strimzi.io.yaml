apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kafkaconnects.kafka.strimzi.io
spec:
  # MirrorMaker 2 is a Connect cluster that comes with its connectors.
  match:
    group: kafka.strimzi.io
    kinds: [KafkaConnect, KafkaMirrorMaker2]
    shortNames: {KafkaConnect: [kc], KafkaMirrorMaker2: [kmm2]}
  extends: strimzi-common
  otherReleases: [.spec.bootstrapServers]
  related:
    - {name: members, kind: Pod, role: parts, selector: "{'strimzi.io/cluster': self.metadata.name, 'strimzi.io/kind': self.kind}"}
  variables:
    - {name: reports, expression: "self.?status.?connectors.orValue([])"}
    - {name: failures, expression: "variables.reports.map(r, failuresIn(r).map(part, r.name + ': ' + failure(part))).flatten()"}
    - {name: headline, expression: "has(self.status.replicas) ? count(self.status.replicas, 'worker') : ''"}
  states:
    - when: "!variables.isPaused && size(variables.failures) > 0"
      state: Failed
      messageExpression: variables.failures.cut(2)
    - when: variables.isUnanswered
      state: Progressing
      message: the operator has not reported on it yet
      progressDeadlineSeconds: 900
  columns:
    - {name: Workers, jsonPath: .status.replicas}
    - {name: Version, jsonPath: .spec.version}
  fields:
    - {name: Kafka, expression: "has(self.spec.target) ? self.spec.target.bootstrapServers : self.spec.bootstrapServers"}
    - {name: Version, jsonPath: .spec.version}
    - {name: REST API, jsonPath: .status.url}
    - name: Configured by
      when: self.kind == 'KafkaConnect'
      expression: >-
        self.metadata.?annotations[?'strimzi.io/use-connector-resources'].orValue('') == 'true'
        ? 'KafkaConnectors' : 'its REST API; KafkaConnectors need strimzi.io/use-connector-resources=true'
    - {name: Plugins, limit: 6, expression: "self.status.connectorPlugins.map(p, p.class.replaceRegex('.*\\\\.', ''))"}
    - name: Mirrors
      each: .spec.mirrors[*]
      columns:
        - {name: From, jsonPath: .source.bootstrapServers}
        - {name: Topics, jsonPath: .topicsPattern}
        - {name: Groups, jsonPath: .groupsPattern}
    - name: Connectors
      eachExpression: variables.reports
      columns:
        - {name: Name, jsonPath: .name}
        - {name: State, jsonPath: .connector.state}
        - {name: Tasks, type: usage, expression: "[size(item.tasks.filter(t, t.state == 'RUNNING')), size(item.tasks)]"}
