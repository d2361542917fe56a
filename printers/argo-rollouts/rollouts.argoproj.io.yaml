apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: rollouts.argoproj.io
spec:
  match:
    group: argoproj.io
    kinds: [Rollout]
    shortNames: {Rollout: [ro]}
  imports: [common]
  functions:
    - name: plugin
      params: [verb]
      expression: "'kubectl argo rollouts ' + verb + ' ' + shell(self.metadata.name) + inNamespace(self)"
    # A length with no unit is in seconds.
    - name: withUnit
      params: [length]
      expression: "text(length) + (text(length).matches('^[0-9]+$') ? 's' : '')"
    - name: stepInWords
      params: [step]
      expression: >-
        has(step.setWeight) ? string(step.setWeight) + '%'
        : has(step.pause) ? phrase(['pause', withUnit(step.pause.?duration.orValue(''))])
        : step.map(key, key).join('+')
    - name: endOfPause
      params: [length]
      expression: timestamp(self.status.pauseConditions[0].startTime) + duration(withUnit(length))
  related:
    # Those of the revision that is being rolled out.
    - name: analyses
      group: argoproj.io
      kind: AnalysisRun
      role: parts
      ownedBy: "variables.isUpdating ? [self] : []"
      filter: item.metadata.labels['rollouts-pod-template-hash'] == self.status.currentPodHash
    - name: replicaSets
      group: apps
      kind: ReplicaSet
      role: parts
      ownedBy: "variables.isUpdating || variables.phase != 'Healthy' ? [self] : []"
      filter: item.spec.replicas > 0 || item.metadata.labels['rollouts-pod-template-hash'] == self.status.currentPodHash
  variables:
    - {name: phase, expression: "self.?status.?phase.orValue('')"}
    - {name: isUpdating, expression: "self.?status.?currentPodHash.orValue('') != self.?status.?stableRS.orValue('')"}
    - {name: steps, expression: "self.spec.?strategy.?canary.?steps.orValue([])"}
    - {name: index, expression: "self.?status.?currentStepIndex.orValue(0)"}
    - name: atStep
      expression: >-
        variables.index < size(variables.steps) ? 'at step ' + string(variables.index + 1) + ' of ' + string(size(variables.steps)) : ''
    - {name: pauses, expression: "self.?status.?pauseConditions.orValue([]).map(p, p.reason)"}
    - {name: failedAnalyses, expression: "known(related.analyses) ? related.analyses.filter(a, needsAPerson(a)) : []"}
    # Early releases wrote a hash as the observed generation.
    - name: isStale
      expression: >-
        cel.bind(seen, text(self.?status.?observedGeneration.orValue('')),
          seen.matches('^[0-9]{1,6}$') && int(seen) < self.metadata.?generation.orValue(0))
        || has(self.status.workloadObservedGeneration) && self.status.workloadObservedGeneration
          != self.metadata.?annotations[?'rollout.argoproj.io/workload-generation'].orValue(self.status.workloadObservedGeneration)
  states:
    - when: variables.isStale
      state: Progressing
      message: its controller has not seen the latest change
      next: That takes seconds. If it lasts, check that the controller of Argo Rollouts runs.
    - when: self.status.abort
      state: Failed
      messageExpression: >-
        ['the update was aborted', size(variables.failedAnalyses) > 0 ? '' : self.status.?message.orValue('')]
      nextExpression: "variables.failedAnalyses.map(a, look(a)) + ['Roll out a fix, or try again with:', plugin('retry rollout')]"
    - when: variables.phase == 'Degraded'
      state: Failed
      message: its phase is Degraded
      messageExpression: self.status.message
      nextExpression: plugin('get rollout')
    - when: variables.pauses.exists(reason, reason.startsWith('Inconclusive'))
      state: Blocked
      messageExpression: phrase(['paused', variables.atStep, 'by an inconclusive analysis'])
      nextExpression: "variables.failedAnalyses.map(a, look(a)) + [plugin('promote'), plugin('abort')]"
    - when: self.spec.paused
      state: Suspended
      messageExpression: phrase(['paused by spec.paused', variables.atStep])
      nextExpression: plugin('promote')
    - when: "'CanaryPauseStep' in variables.pauses && has(variables.steps[variables.index].pause.duration)"
      state: Waiting
      messageExpression: >-
        'paused ' + variables.atStep + ' for ' + withUnit(variables.steps[variables.index].pause.duration)
        + ', since ' + relative(self.status.pauseConditions[0].startTime)
      progressDeadlineSeconds: 600
      sinceExpression: endOfPause(variables.steps[variables.index].pause.duration)
    - when: "'BlueGreenPause' in variables.pauses && self.spec.strategy.blueGreen.autoPromotionSeconds > 0 && self.spec.strategy.blueGreen.?autoPromotionEnabled.orValue(true)"
      state: Waiting
      messageExpression: "'the preview is promoted after ' + string(self.spec.strategy.blueGreen.autoPromotionSeconds) + 's'"
      progressDeadlineSeconds: 600
      sinceExpression: endOfPause(self.spec.strategy.blueGreen.autoPromotionSeconds)
    - when: size(variables.pauses) > 0
      state: Suspended
      messageExpression: phrase(['paused', variables.atStep, 'until someone promotes it'])
      nextExpression: plugin('promote')
    # Promoting only clears the pause conditions, and the phase follows later.
    - when: variables.phase == 'Paused' && self.status.controllerPause
      state: Progressing
      message: it was promoted, and its controller has not gone on yet
    - when: variables.phase == 'Progressing'
      state: Progressing
      messageExpression: "[variables.isUpdating ? variables.atStep : '', self.status.?message.orValue('')]"
      message: its phase is Progressing
  columns:
    - {name: Strategy, expression: "self.spec.strategy.map(key, key)"}
    - name: Step
      when: size(variables.steps) > 0
      expression: string(math.least(variables.index + 1, size(variables.steps))) + '/' + string(size(variables.steps))
    - {name: Ready, type: usage, expression: "[self.status.?readyReplicas.orValue(0), self.spec.?replicas.orValue(1)]"}
    - {name: Updated, expression: "self.status.?updatedReplicas.orValue(0)"}
    - {name: Images, jsonPath: ".spec.template.spec.containers[*].image", priority: 1}
  fields:
    - name: Strategy
      expression: >-
        has(self.spec.strategy.blueGreen) ? 'blue-green'
        : phrase(['canary', has(self.spec.strategy.canary.trafficRouting)
          ? 'through ' + self.spec.strategy.canary.trafficRouting.filter(k, k != 'managedRoutes').join(', ') : ''])
    - name: Steps
      limit: 20
      expression: >-
        lists.range(size(variables.steps)).map(i,
          i == variables.index && variables.isUpdating ? '[' + stepInWords(variables.steps[i]) + ']' : stepInWords(variables.steps[i]))
    - {name: Traffic, when: variables.isUpdating, expression: "string(self.status.canary.weights.canary.weight) + '% to the canary'"}
    - {name: Active, expression: "'Service ' + self.spec.strategy.blueGreen.activeService + ', on ' + self.status.blueGreen.?activeSelector.orValue('nothing yet')"}
    - {name: Preview, expression: "'Service ' + self.spec.strategy.blueGreen.previewService + ', on ' + self.status.blueGreen.?previewSelector.orValue('nothing yet')"}
    - name: Replicas
      expression: >-
        [string(self.spec.?replicas.orValue(1)) + ' wanted', string(self.status.?updatedReplicas.orValue(0)) + ' updated',
          string(self.status.?readyReplicas.orValue(0)) + ' ready']
    - {name: Images, jsonPath: ".spec.template.spec.containers[*].image", when: "!known(related.replicaSets) || size(related.replicaSets) == 0"}
    - {name: Template, expression: "self.spec.workloadRef.kind + ' ' + self.spec.workloadRef.name"}
    - name: Revisions
      eachExpression: related.replicaSets
      variables:
        - {name: hash, expression: "item.metadata.labels['rollouts-pod-template-hash']"}
      columns:
        - {name: Hash, expression: variables.hash}
        - {name: Role, expression: "variables.hash == self.status.?stableRS.orValue('') ? 'stable' : variables.hash == self.status.currentPodHash ? 'new' : 'old'"}
        - {name: Ready, type: usage, expression: "[item.?status.?readyReplicas.orValue(0), item.spec.replicas]"}
        - {name: Images, jsonPath: ".spec.template.spec.containers[*].image"}
    - name: Analyses
      eachExpression: related.analyses
      limit: 5
      columns:
        - {name: Name, jsonPath: .metadata.name}
        - {name: Phase, jsonPath: .status.phase}
        - {name: Age, type: age, jsonPath: .metadata.creationTimestamp}
