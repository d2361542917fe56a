apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: scaledobjects.keda.sh
spec:
  match:
    group: keda.sh
    kinds: [ScaledObject]
    shortNames: {ScaledObject: [so]}
  extends: keda-common
  related:
    - {name: target, group: apps, kind: Deployment, role: dependsOn, refs: self.spec.scaleTargetRef}
    - {name: autoscaler, group: autoscaling, kind: HorizontalPodAutoscaler, refs: self.status.hpaName}
  functions:
    # The part of a metric's spec or status that has its name and its amounts.
    - {name: source, params: [metric], expression: "metric.?external.or(metric.?resource).or(metric.?containerResource).orValue({})"}
    - {name: nameOf, params: [metric], expression: "source(metric).?metric.name.or(source(metric).?name).orValue('')"}
    - name: amount
      params: [value]
      expression: >-
        has(value.averageUtilization) ? string(value.averageUtilization) + '%'
        : has(value.averageValue) ? formatQuantity(quantity(value.averageValue)) + ' a replica' : formatQuantity(quantity(value.value))
  variables:
    - {name: target, expression: "self.spec.scaleTargetRef.?kind.orValue('Deployment') + ' ' + self.spec.scaleTargetRef.name"}
    - {name: hpa, expression: "known(related.autoscaler) ? related.autoscaler[?0].orValue({}) : {}"}
    - {name: least, expression: "self.spec.?minReplicaCount.orValue(0)"}
    - {name: most, expression: "self.spec.?maxReplicaCount.orValue(100)"}
    - {name: replicas, expression: "related.target[0].spec.replicas"}
    # Not every release of KEDA passes on that its autoscaler cannot act, and none says so in Ready.
    - name: refusals
      expression: >-
        (isEmpty(variables.hpa) ? [condition(self, 'HPAActive')]
        : [condition(variables.hpa, 'AbleToScale'), condition(variables.hpa, 'ScalingActive')])
          .filter(c, c.?status.orValue('') == 'False'
          && !(c.?reason.orValue('') in ['ScalingDisabled', 'BackoffBoth', 'BackoffUpscale', 'BackoffDownscale']))
    - {name: failing, expression: "self.?status.health.orValue({}).filter(metric, self.status.health[metric].?status.orValue('') == 'Failing')"}
  states:
    # The condition is also true if only scaling in or out is paused.
    - when: isTrue(self, 'Paused') && (size(variables.pauses) == 0 || variables.pauses.exists(key, !key.contains('-scale-')))
      state: Suspended
      messageExpression: "phrase(['paused', has(self.status.pausedReplicaCount) ? 'at ' + count(self.status.pausedReplicaCount, 'replica') : ''])"
      nextExpression: "variables.pauses.map(key, 'To resume, remove the annotation ' + key + '.')"
    - when: size(related.target) == 0
      state: Blocked
      messageExpression: variables.target + ' does not exist'
      next: Create it, or correct spec.scaleTargetRef.
    # The condition Fallback may outlast the failures that status.health counts.
    - when: isTrue(self, 'Fallback') && (isEmpty(self.status.?health) || size(variables.failing) > 0) || isTrue(self, 'Ready') && size(variables.failing) > 0
      state: Blocked
      messageExpression: >-
        variables.missingLogins + [isTrue(self, 'Fallback') ? 'it has fallen back on spec.fallback' : '',
          [(size(variables.failing) > 0 ? variables.failing.join(', ') : 'a trigger') + ' cannot be read', variables.triggerError].compact().join(': ')]
      next: Check the trigger's address and credentials. The log of keda-operator has every error.
    - when: isTrue(self, 'Ready') && size(variables.refusals) > 0
      state: Blocked
      messageExpression: >-
        ['its autoscaler cannot scale: ' + said(variables.refusals[0]).replaceRegex('^the HPA was unable to [a-z ]+: |/&LabelSelector[{].*,[}]', ''),
          variables.triggerError]
      nextExpression: >-
        variables.refusals[0].reason.contains('ResourceMetric') ? ['Check that every container has requests, and that metrics-server runs.']
        : variables.refusals[0].reason.contains('ExternalMetric') && variables.triggerError == ''
        ? ["Check that KEDA's metrics server answers:", 'kubectl get apiservice v1beta1.external.metrics.k8s.io'] : []
    - when: isTrue(self, 'Ready') && !has(self.metadata.deletionTimestamp)
      state: Ready
      messageExpression: >-
        [variables.activity, reasonOf(variables.hpa, 'ScalingLimited') == 'TooManyReplicas'
        ? 'it wants more than its maximum of ' + string(variables.most) : '']
        + variables.pauses.map(key, key.replace('autoscaling.keda.sh/paused-scale-', 'scaling ') + ' is paused')
  columns:
    - {name: Target, before: Triggers, expression: variables.target}
    - {name: Min, before: Triggers, expression: variables.least}
    - {name: Max, before: Triggers, expression: variables.most}
  fields:
    - {name: Target, before: Last active, expression: variables.target}
    - name: Replicas
      before: Last active
      expression: >-
        [known(related.target) && related.target.exists(t, has(t.spec.replicas)) ? string(variables.replicas) + ' now' : '',
          string(variables.least) + ' to ' + string(variables.most) + ' allowed',
          has(self.spec.idleReplicaCount) ? string(self.spec.idleReplicaCount) + ' when idle' : ''].compact()
    - name: Cooldown
      before: Last active
      when: variables.least == 0 || has(self.spec.idleReplicaCount)
      type: duration
      expression: self.spec.?cooldownPeriod.orValue(300)
    - name: Fallback
      before: Last active
      expression: count(self.spec.fallback.replicas, 'replica') + ' after ' + count(self.spec.fallback.failureThreshold, 'failure')
    - {name: Formula, before: Last active, jsonPath: .spec.advanced.scalingModifiers.formula}
    - {name: Autoscaler, before: Last active, jsonPath: .status.hpaName}
    - name: Metrics
      eachExpression: variables.hpa.spec.metrics
      columns:
        - {name: Metric, expression: nameOf(item)}
        - name: Now
          expression: amount(source(variables.hpa.status.currentMetrics.filter(m, nameOf(m) == nameOf(item))[0]).current)
          default: unknown
        - {name: Target, expression: amount(source(item).target)}
