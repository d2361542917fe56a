apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: keda-common
spec:
  # What a ScaledObject and a ScaledJob share.
  extends: common
  related:
    - name: logins
      group: keda.sh
      kind: TriggerAuthentication
      refs: variables.logins
  functions:
    # KEDA names a trigger's metric after its place in the list, as in s0-rabbitmq-orders.
    - name: metricOf
      params: [index]
      expression: "self.?status.externalMetricNames.orValue([]).filter(name, name.startsWith('s' + string(index) + '-'))[0]"
  variables:
    - {name: logins, expression: "self.spec.triggers.map(t, t.?authenticationRef).compact()"}
    - name: missingLogins
      expression: >-
        !known(related.logins) ? [] : variables.logins.filter(ref, !related.logins.exists(login, login.metadata.name == ref.name))
          .map(ref, ref.?kind.orValue('TriggerAuthentication') + ' ' + ref.name + ' does not exist').distinct()
    # The conditions say only that a trigger fails. Its error is in an Event, whose time is renewed only every half hour.
    - {name: triggerError, expression: "events(self).having('reason', 'KEDAScalerFailed')[?0].?message.orValue('').cut(600)"}
    - name: pauses
      expression: >-
        self.metadata.?annotations.orValue({}).filter(key, key.startsWith('autoscaling.keda.sh/paused')
        && self.metadata.annotations[key] != 'false')
    - {name: activity, expression: "isTrue(self, 'Active') ? 'a trigger is active' : isFalse(self, 'Active') ? 'no trigger is active' : ''"}
  states:
    - when: reasonOf(self, 'Ready').endsWith('TriggerError')
      state: Blocked
      messageExpression: >-
        variables.missingLogins + [[reasonOf(self, 'Ready') == 'TriggerError' ? 'its triggers cannot be read' : 'a trigger cannot be read',
          variables.triggerError].compact().join(': ')]
      next: Check the trigger's address and credentials. The log of keda-operator has every error.
    - when: isFalse(self, 'Ready')
      state: Blocked
      # Older releases do not say why there is no autoscaler.
      messageExpression: >-
        variables.missingLogins + [said(condition(self, 'Ready')),
          said(condition(self, 'Ready')).endsWith('HPA is correctly created for ScaledObject') ? variables.triggerError : '']
      next: Put that right. KEDA tries again by itself.
    - when: "!isTrue(self, 'Ready') && has(self.metadata.uid)"
      state: Progressing
      message: KEDA has not checked it
      next: That takes seconds. If it lasts, check that keda-operator runs.
      progressDeadlineSeconds: 600
  columns:
    - {name: Triggers, jsonPath: ".spec.triggers[*].type"}
    - {name: Active, expression: "condition(self, 'Active').status"}
  fields:
    - {name: Last active, type: date, jsonPath: .status.lastActiveTime, when: "!isTrue(self, 'Active')"}
    - name: Triggers
      eachExpression: lists.range(size(self.spec.triggers))
      variables:
        - {name: trigger, expression: "self.spec.triggers[item]"}
      columns:
        - {name: Type, expression: variables.trigger.type}
        # The other keys say how to connect, and may hold a credential.
        - name: Watches
          expression: >-
            variables.trigger.metadata.filter(key, key.matches('^(queue|topic|list|stream|subscription|consumerGroup|query|start|end|timezone)(Name|URL)?$'))
              .map(key, key + '=' + squash(variables.trigger.metadata[key]))
        - {name: Metric, expression: metricOf(item)}
        - {name: Active, expression: "self.status.triggersActivity[metricOf(item)].isActive"}
        - {name: Login, expression: variables.trigger.authenticationRef.name}
