apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kafkas.kafka.strimzi.io
spec:
  match:
    group: kafka.strimzi.io
    kinds: [Kafka]
    shortNames: {Kafka: [k]}
  extends: strimzi-common
  functions:
    - name: hasRole
      params: [pod, role]
      expression: pod.metadata.labels[?('strimzi.io/' + role + '-role')].orValue('') == 'true'
  related:
    # The operator says only that it has waited too long for a Pod. The Pod says why.
    - name: members
      kind: Pod
      role: parts
      selector: "{'strimzi.io/cluster': self.metadata.name, 'strimzi.io/kind': 'Kafka'}"
  variables:
    - {name: nodes, expression: "related.members.filter(p, hasRole(p, 'broker') || hasRole(p, 'controller'))"}
    - {name: down, expression: "variables.nodes.filter(p, !isTrue(p, 'Ready'))"}
    - {name: headline, expression: "has(self.status.kafkaVersion) ? 'Kafka ' + self.status.kafkaVersion : ''"}
  states:
    - when: variables.isUnanswered
      state: Progressing
      message: the operator has not reported on it yet
      next: It reports when the Pods are up, or after 5 minutes. If there are no Pods, check that it runs and watches this namespace.
      progressDeadlineSeconds: 900
    # Ready is as of the last reconciliation.
    - when: isTrue(self, 'Ready') && size(variables.down) > 0
      state: Progressing
      messageExpression: "'not ready: ' + variables.down.map(p, p.metadata.name).cut(3).join(', ')"
  columns:
    - {name: Version, jsonPath: .status.kafkaVersion}
    - {name: Nodes, type: usage, expression: "[size(variables.nodes) - size(variables.down), size(variables.nodes)]"}
    - {name: Warnings, expression: size(variables.warnings)}
  fields:
    - name: Version
      expression: >-
        [self.status.kafkaVersion, has(self.status.kafkaMetadataVersion) ? 'metadata ' + self.status.kafkaMetadataVersion : '',
          self.spec.kafka.?version.orValue(self.status.kafkaVersion) != self.status.kafkaVersion ? self.spec.kafka.version + ' is wanted' : '']
    - {name: Authorization, jsonPath: .spec.kafka.authorization.type, default: "none, so every client may do anything"}
    - name: Replication
      expression: >-
        ['default.replication.factor', 'min.insync.replicas'].map(key, key + '=' + text(self.spec.kafka.?config[?key].orValue(1)))
    - name: Also runs
      expression: >-
        self.spec.?entityOperator.orValue({}).filter(key, key != 'template') + ['cruiseControl', 'kafkaExporter'].filter(key, key in self.spec)
    - name: Listeners
      each: .spec.kafka.listeners[*]
      columns:
        - {name: Name, jsonPath: .name}
        - {name: Type, jsonPath: .type}
        - {name: TLS, jsonPath: .tls}
        - {name: Login, jsonPath: .authentication.type, default: none}
        - {name: Bootstrap, expression: "self.status.listeners.filter(l, l.name == item.name)[0].bootstrapServers"}
    - name: Pools
      eachExpression: "variables.nodes.map(p, [p.metadata.labels[?'strimzi.io/pool-name'].orValue('kafka'), p]).grouped()"
      columns:
        - {name: Pool, jsonPath: .key}
        - {name: Roles, expression: "['broker', 'controller'].filter(role, hasRole(item.values[0], role))"}
        - {name: Ready, type: usage, expression: "[size(item.values.filter(p, isTrue(p, 'Ready'))), size(item.values)]"}
