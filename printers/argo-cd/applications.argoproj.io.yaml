apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: applications.argoproj.io
spec:
  match:
    group: argoproj.io
    kinds: [Application]
    shortNames: {Application: [app, apps]}
  imports: [common]
  functions:
    - name: argocd
      params: [verb]
      expression: "'argocd app ' + verb + ' ' + shell([self.metadata.?namespace.orValue(''), self.metadata.name].compact().join('/'))"
    - name: named
      params: [resources]
      expression: resources.map(r, r.kind + ' ' + r.name).cut(3).join(', ')
    - name: revisions
      params: [holder]
      expression: holder.?revisions.orValue([holder.?revision.orValue('')]).compact().map(r, short(r)).join(', ')
  related:
    # Since version 3, Argo CD does not say here which resource is unwell, so the workloads are asked themselves.
    - name: localWorkloads
      role: dependsOn
      refs: >-
        variables.isLocal && variables.health in ['Degraded', 'Progressing']
        ? variables.resources.filter(r, r.?group.orValue('') in ['apps', 'argoproj.io'] && r.?health.?status.orValue('') != 'Healthy'
            && r.kind in ['Deployment', 'StatefulSet', 'DaemonSet', 'Rollout'])
        : []
    - name: ownerSets
      group: argoproj.io
      kind: ApplicationSet
      owns: "variables.sync == 'OutOfSync' && !variables.automated ? [self] : []"
  variables:
    - name: isLocal
      expression: >-
        self.spec.?destination.?name.orValue('') == 'in-cluster'
        || self.spec.?destination.?server.orValue('') == 'https://kubernetes.default.svc'
    - {name: health, expression: "self.?status.?health.?status.orValue('Unknown')"}
    - {name: sync, expression: "self.?status.?sync.?status.orValue('Unknown')"}
    - {name: both, expression: "variables.sync + ' and ' + variables.health"}
    - {name: operation, expression: "self.?status.?operationState.orValue({})"}
    - name: tried
      expression: "revisions(variables.operation.?syncResult.orValue(variables.operation.?operation.?sync.orValue({})))"
    - {name: wanted, expression: "revisions(self.?status.?sync.orValue({}))"}
    # The last operation stays in the status for good, though Git may have moved on.
    - {name: isSuperseded, expression: "variables.tried != '' && variables.wanted != '' && variables.tried != variables.wanted"}
    - {name: isSyncing, expression: "variables.operation.?phase.orValue('') == 'Running'"}
    - {name: syncFailed, expression: "variables.operation.?phase.orValue('') in ['Failed', 'Error']"}
    - {name: resources, expression: "self.?status.?resources.orValue([])"}
    - {name: errors, expression: "self.status.conditions.filter(c, c.type.endsWith('Error'))"}
    - {name: drifted, expression: "variables.resources.filter(r, r.?status.orValue('') == 'OutOfSync')"}
    - {name: unwell, expression: "variables.resources.filter(r, r.?health.?status.orValue('') == variables.health)"}
    - name: automated
      expression: has(self.spec.syncPolicy.automated) && self.spec.syncPolicy.automated.?enabled.orValue(true)
    - name: needsOnlyPruning
      expression: size(variables.drifted) > 0 && variables.drifted.all(r, r.?requiresPruning.orValue(false))
    # Why nothing will sync it by itself, or '' if something will.
    - name: noAutoSync
      expression: >-
        !variables.automated ? 'sync is manual'
        : variables.needsOnlyPruning && !self.spec.syncPolicy.automated.?prune.orValue(false) ? 'automatic pruning is off'
        : !self.spec.syncPolicy.automated.?selfHeal.orValue(false) && has(variables.operation.syncResult)
          && variables.tried == variables.wanted ? 'self-heal is off'
        : ''
    - {name: outOfSync, expression: "['OutOfSync', named(variables.drifted)].compact().join(': ')"}
    - name: healthInWords
      expression: >-
        [variables.health, named(variables.unwell), variables.unwell[?0].?health.?message.orValue('')].compact().join(': ')
  states:
    - when: self.metadata.annotations['argocd.argoproj.io/skip-reconcile'] == 'true'
      state: Suspended
      message: the annotation argocd.argoproj.io/skip-reconcile keeps Argo CD away, so its status may be old
    - when: size(variables.errors) > 0
      state: Failed
      messageExpression: "variables.errors[0].type + ': ' + said(variables.errors[0]).cut(600)"
      nextExpression: "variables.errors[0].type == 'SyncError' ? 'Argo CD will not try again. Once it is fixed: ' + argocd('sync') : ''"
    - when: has(self.metadata.deletionTimestamp)
      state: Progressing
      message: being deleted
    - when: variables.isSyncing && said(variables.operation).lowerAscii().contains('waiting for pruning confirmation')
      state: Blocked
      messageExpression: said(variables.operation).cut(600)
      nextExpression: argocd('confirm-deletion')
    # A sync has no time limit by default, and no other starts while it runs.
    - when: variables.isSyncing && variables.isSuperseded && now - timestamp(variables.operation.startedAt) > duration('30m')
      state: Blocked
      messageExpression: >-
        'the sync to ' + variables.tried + ' began ' + relative(variables.operation.startedAt) + ' and holds up '
        + variables.wanted + ': ' + said(variables.operation).cut(600)
      nextExpression: "'End it, so that the newer revision can sync: ' + argocd('terminate-op')"
    - when: variables.isSyncing && variables.operation.retryCount > 1
      state: Blocked
      messageExpression: "'the sync keeps failing: ' + said(variables.operation).cut(600)"
      nextExpression: "'Its retries keep to the same revision. Once it is fixed, end it: ' + argocd('terminate-op')"
    - when: variables.syncFailed && !variables.isSuperseded
      state: Failed
      messageExpression: "'the last sync failed: ' + said(variables.operation).cut(600)"
      nextExpression: "'Once it is fixed: ' + argocd('sync')"
    - when: variables.health == 'Degraded'
      state: Failed
      messageExpression: variables.healthInWords
      nextExpression: >-
        known(related.localWorkloads) && related.localWorkloads.exists(w, needsAPerson(w)) ? '' : argocd('get') + ' --output tree=detailed'
    - when: variables.operation.phase in ['Running', 'Terminating']
      state: Progressing
      messageExpression: "['a sync began ' + relative(variables.operation.startedAt), said(variables.operation).cut(600)]"
      progressDeadlineSeconds: 3600
      sinceExpression: variables.operation.startedAt
    # Such a set turns the automatic sync of its Applications off.
    - when: related.ownerSets.exists(s, s.spec.?strategy.?type.orValue('') == 'RollingSync')
      state: Waiting
      messageExpression: "[variables.outOfSync, 'its ApplicationSet syncs it in its turn']"
      nextExpression: look(related.ownerSets[0])
    - when: variables.sync == 'OutOfSync' && variables.noAutoSync != ''
      state: Blocked
      messageExpression: "[variables.outOfSync, variables.noAutoSync]"
      nextExpression: >-
        [argocd('diff'), argocd('sync') + (variables.drifted.exists(r, r.?requiresPruning.orValue(false)) ? ' --prune' : '')]
    - when: variables.sync == 'OutOfSync' && !variables.isSuperseded && variables.operation.operation.sync.autoHealAttemptsCount > 2
      state: Blocked
      messageExpression: "[variables.outOfSync, 'it still differs after ' + count(variables.operation.operation.sync.autoHealAttemptsCount, 'self-heal')]"
      nextExpression: "['Something changes it back. Match that in Git, or list it in ignoreDifferences.', argocd('diff')]"
    - when: variables.sync == 'OutOfSync'
      state: Progressing
      messageExpression: "[variables.outOfSync, 'an automatic sync is due']"
      nextExpression: "'If this lasts, look for a sync window: ' + argocd('get')"
      # Argo CD compares every few minutes, and starts a sync that is due as it does.
      progressDeadlineSeconds: 3600
      sinceExpression: self.status.reconciledAt
    - {when: variables.health == 'Missing', state: Failed, messageExpression: variables.healthInWords}
    - {when: variables.health == 'Suspended', state: Suspended, messageExpression: variables.healthInWords}
    - when: variables.health == 'Progressing'
      state: Progressing
      messageExpression: variables.healthInWords
      nextExpression: argocd('get') + ' --output tree=detailed'
      progressDeadlineSeconds: 3600
      sinceExpression: self.status.health.lastTransitionTime
    - when: variables.health == 'Healthy' && variables.sync == 'Synced'
      state: Ready
      messageExpression: >-
        [[variables.both, variables.wanted].compact().join(' at '),
          variables.syncFailed ? 'an earlier sync, to ' + variables.tried + ', failed' : '',
          has(self.status.reconciledAt) && now - timestamp(self.status.reconciledAt) > duration('1h')
            ? 'last compared ' + relative(self.status.reconciledAt) : '']
    - when: has(self.status)
      state: Unknown
      messageExpression: "'its sync status is ' + variables.sync + ' and its health is ' + variables.health"
  columns:
    - {name: Sync, jsonPath: .status.sync.status}
    - {name: Health, jsonPath: .status.health.status}
    - {name: Revision, expression: revisions(self.status.sync)}
    - {name: Synced, type: date, jsonPath: .status.operationState.finishedAt}
    - {name: Project, jsonPath: .spec.project, priority: 1}
  fields:
    - name: Compared
      when: state(self) != 'Ready'
      expression: "[variables.both, revisions(self.status.sync)].compact().join(' at ')"
    - name: Source
      type: lines
      expression: >-
        (has(self.spec.sources) ? self.spec.sources : has(self.spec.source) ? [self.spec.source] : [self.spec.sourceHydrator.drySource])
        .map(s, [withoutLogin(s.repoURL), has(s.chart) ? 'chart ' + s.chart : has(s.path) ? 'path ' + s.path : '',
          'at ' + s.?targetRevision.orValue('HEAD')].compact().join(', '))
    - name: Destination
      expression: >-
        cel.bind(d, self.spec.destination,
          phrase([has(d.namespace) ? 'namespace ' + d.namespace + ' of' : '', d.?name.orValue(d.?server.orValue(''))]))
    - {name: Project, jsonPath: .spec.project}
    - name: Sync policy
      expression: >-
        !variables.automated ? ['manual']
        : ['automated'] + ['prune', 'selfHeal'].filter(option, self.spec.syncPolicy.automated[?option].orValue(false))
    - name: Last sync
      expression: >-
        cel.bind(o, variables.operation, phrase([o.phase, relative(o.finishedAt),
          has(o.syncResult) && revisions(o.syncResult) != '' ? 'to ' + revisions(o.syncResult) : '',
          has(o.operation.initiatedBy.username) ? 'by ' + o.operation.initiatedBy.username : '']))
    - {name: Made by, expression: "self.metadata.ownerReferences.map(o, o.kind + ' ' + o.name)"}
    - {name: Images, jsonPath: ".status.summary.images[*]", limit: 4}
    - name: Warnings
      type: lines
      limit: 5
      expression: self.status.conditions.filter(c, size(variables.errors) == 0 || c != variables.errors[0]).map(c, c.type + ' ' + said(c).cut(300))
    - name: Resources
      limit: 6
      expression: >-
        cel.bind(kinds, variables.resources.map(r, r.kind).tally(),
          kinds.map(kind, kind).sortBy(kind, -kinds[kind]).map(kind, count(kinds[kind], kind)))
    - name: Not well
      eachExpression: >-
        variables.resources.filter(r, r.?status.orValue('') == 'OutOfSync' || r.?health.?status.orValue('Healthy') != 'Healthy')
      limit: 10
      columns:
        - {name: Kind, jsonPath: .kind}
        - {name: Name, expression: "[item.?namespace.orValue(''), item.name].compact().join('/')"}
        - {name: Sync, expression: "item.status + (item.?requiresPruning.orValue(false) ? ' (to prune)' : '')"}
        - {name: Health, jsonPath: .health.status}
        - {name: Message, jsonPath: .health.message}
    - name: Failed to sync
      when: "!variables.isSuperseded || variables.isSyncing"
      eachExpression: >-
        variables.operation.syncResult.resources.filter(r,
          r.?status.orValue('') == 'SyncFailed' || r.?hookPhase.orValue('') in ['Failed', 'Error'])
      limit: 5
      columns:
        - {name: Kind, jsonPath: .kind}
        - {name: Name, jsonPath: .name}
        - {name: Hook, jsonPath: .hookType}
        - {name: Message, jsonPath: .message}
