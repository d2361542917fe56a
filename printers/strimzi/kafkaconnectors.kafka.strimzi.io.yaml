apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kafkaconnectors.kafka.strimzi.io
spec:
  match:
    group: kafka.strimzi.io
    kinds: [KafkaConnector]
    shortNames: {KafkaConnector: [kctr]}
  extends: strimzi-common
  related:
    - {name: connect, group: kafka.strimzi.io, kind: KafkaConnect, role: dependsOn, refs: "[variables.cluster]"}
  variables:
    - {name: report, expression: "self.?status.?connectorStatus.orValue({})"}
    - {name: tasks, expression: "variables.report.?tasks.orValue([])"}
    - {name: running, expression: "size(variables.tasks.filter(t, t.state == 'RUNNING'))"}
    - {name: failures, expression: failuresIn(variables.report)}
    - name: headline
      expression: count(size(self.status.?connectorStatus.?tasks.orValue([]).having('state', 'RUNNING')), 'task') + ' running'
  states:
    # The condition says only "see connectorStatus", and older releases call the connector Ready.
    - when: "!variables.isPaused && size(variables.failures) > 0"
      state: Failed
      messageExpression: variables.failures.map(part, failure(part)).cut(2)
      nextExpression: >-
        ['Once it is fixed, restart it:', 'kubectl annotate ' + shell('kafkaconnector/' + self.metadata.name) + inNamespace(self)
          + (has(variables.failures[0].id) ? ' strimzi.io/restart-task=' + shell(text(variables.failures[0].id)) : ' strimzi.io/restart=true')]
    - when: "!variables.isPaused && !isTrue(self, 'NotReady') && variables.report.connector.state in ['PAUSED', 'STOPPED']"
      state: Suspended
      messageExpression: "'it is ' + variables.report.connector.state.lowerAscii()"
      next: Set spec.state to running.
    - when: isTrue(self, 'Ready') && variables.isSeen && has(variables.report.connector) && variables.running == 0
      state: Unknown
      message: none of its tasks runs, so it moves no data
      next: Check that its config matches some topic or table, and read the log of its KafkaConnect.
    - when: isTrue(self, 'Ready') && variables.tasks.exists(t, t.state == 'UNASSIGNED')
      state: Progressing
      messageExpression: "string(variables.running) + ' of ' + count(size(variables.tasks), 'task') + ' running; Connect has yet to assign some'"
      next: A rebalance ends within minutes. If this lasts, read the log of its KafkaConnect.
    - when: variables.isUnanswered
      state: Waiting
      message: the operator has not taken it up
      next: If this lasts, check that the label strimzi.io/cluster names a KafkaConnect with strimzi.io/use-connector-resources=true.
      progressDeadlineSeconds: 600
  columns:
    - {name: Cluster, expression: variables.cluster}
    - {name: Class, expression: "self.spec.class.replaceRegex('.*\\\\.', '')"}
    - {name: Tasks, type: usage, expression: "[variables.running, size(variables.tasks)]"}
  # The config is left out, since it often holds a password.
  fields:
    - {name: Cluster, expression: "phrase([variables.cluster, known(related.connect) && variables.cluster != '' ? standing(related.connect) : ''])"}
    - {name: Class, jsonPath: .spec.class}
    - {name: Topics, jsonPath: ".status.topics[*]", limit: 8}
    - name: Restarts
      expression: "string(self.status.autoRestart.count) + ' by itself, the last ' + relative(self.status.autoRestart.lastRestartTimestamp)"
    - name: Tasks
      eachExpression: "variables.tasks.sortBy(t, t.state == 'RUNNING' ? 1 : 0)"
      limit: 8
      columns:
        - {name: Task, jsonPath: .id}
        - {name: State, jsonPath: .state}
        - {name: Worker, expression: "item.worker_id.split('.')[0]"}
