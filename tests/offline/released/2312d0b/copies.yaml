apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: admissionchecks.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [AdmissionCheck]
    shortNames: {AdmissionCheck: [ac]}
  otherReleases: [.spec.admissionChecks]
  related:
    - name: queues
      group: kueue.x-k8s.io
      kind: ClusterQueue
      filter: >-
        self.metadata.name in item.spec.?admissionChecks.orValue([])
        || item.spec.admissionChecksStrategy.admissionChecks.exists(check, check.name == self.metadata.name)
  states:
    - {when: "condition(self, 'Active').status == 'True'", state: Ready}
    - when: condition(self, 'Active').status == 'False'
      state: Blocked
      messageExpression: "['not active, so its ClusterQueues admit nothing', condition(self, 'Active').?message]"
      next: An admin must put that right.
    - state: Unknown
      message: its controller has not marked it active, and until then its ClusterQueues admit nothing
      nextExpression: "'Check that the controller ' + self.spec.controllerName + ' is running.'"
  columns:
    - {name: Controller, jsonPath: .spec.controllerName}
    - {name: Parameters, expression: "self.spec.parameters.kind + '/' + self.spec.parameters.name"}
  fields:
    - {name: Controller, jsonPath: .spec.controllerName}
    - {name: Parameters, expression: "self.spec.parameters.kind + '/' + self.spec.parameters.name"}
    - {name: Used by, expression: "related.queues.map(q, q.metadata.name)", default: no ClusterQueue}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: analysisruns.argoproj.io
spec:
  match:
    group: argoproj.io
    kinds: [AnalysisRun]
    shortNames: {AnalysisRun: [ar]}
  extends: common
  functions:
    - name: metric
      params: [name]
      expression: self.?spec.?metrics.orValue([]).filter(m, m.name == name)[?0].orValue({})
    - name: rule
      params: [m]
      expression: >-
        [has(m.successCondition) ? 'needs ' + squash(m.successCondition) : '',
          has(m.failureCondition) ? 'fails if ' + squash(m.failureCondition) : ''].compact().join(', ')
    # "error-rate measured [0.2] (needs result[0] < 0.05)"
    - name: finding
      params: [result]
      expression: >-
        cel.bind(last, result.?measurements.orValue([]).filter(m, m.phase == result.phase).reverse()[?0].orValue({}),
          has(last.value) && result.phase != 'Error'
          ? phrase([result.name, 'measured', last.value, rule(metric(result.name)) == '' ? '' : '(' + rule(metric(result.name)) + ')'])
          : result.name + ': ' + last.?message.orValue(result.?message.orValue(self.status.?message.orValue(result.phase))))
  variables:
    - {name: results, expression: "self.?status.?metricResults.orValue([])"}
    - name: findings
      expression: >-
        cel.bind(decisive, variables.results.filter(r, r.phase == self.status.phase),
          size(decisive) > 0 ? decisive.map(r, finding(r)).cut(3) : [self.status.?message.orValue('its phase is ' + self.status.phase)])
  states:
    - when: self.status.phase in ['Failed', 'Error']
      state: Failed
      messageExpression: variables.findings
    - when: self.status.phase == 'Inconclusive'
      state: Blocked
      messageExpression: "['inconclusive'] + variables.findings"
      next: Decide by hand, then promote or abort its Rollout.
    - when: self.status.phase == 'Successful'
      state: Finished
      messageExpression: "self.?spec.?terminate.orValue(false) ? 'stopped early, with no metric failed' : 'every metric passed'"
    # While it runs there is no verdict, so it is not yet well.
    - when: self.status.phase in ['Pending', 'Running']
      state: Progressing
      messageExpression: >-
        count(variables.results.map(r, r.?count.orValue(0)).sum(), 'measurement') + ' so far, '
        + string(variables.results.map(r, r.?failed.orValue(0)).sum()) + ' failed'
  columns:
    - {name: Phase, jsonPath: .status.phase}
    - {name: Metrics, jsonPath: ".spec.metrics[*].name"}
  fields:
    - {name: For, expression: "self.metadata.ownerReferences.map(o, o.kind + ' ' + o.name)"}
    - {name: Started, type: date, jsonPath: .status.startedAt}
    - name: Metrics
      eachExpression: "has(self.spec.metrics) ? self.spec.metrics : variables.results"
      variables:
        - {name: result, expression: "variables.results.filter(r, r.name == item.name)[0]"}
      columns:
        - {name: Metric, jsonPath: .name}
        - {name: From, expression: "metric(item.name).provider.map(key, key)"}
        - {name: Phase, expression: variables.result.phase}
        - name: Results
          expression: >-
            ['successful', 'failed', 'inconclusive', 'error'].filter(k, variables.result[?k].orValue(0) > 0)
            .map(k, string(variables.result[k]) + ' ' + k)
        - {name: Last, expression: "variables.result.measurements.reverse()[0].value"}
        - {name: Rule, expression: rule(metric(item.name))}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: applications.argoproj.io
spec:
  match:
    group: argoproj.io
    kinds: [Application]
    shortNames: {Application: [app, apps]}
  extends: common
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
  variables:
    - {name: health, expression: "self.?status.?health.?status.orValue('Unknown')"}
    - {name: sync, expression: "self.?status.?sync.?status.orValue('Unknown')"}
    - {name: both, expression: "variables.sync + ' and ' + variables.health"}
    - {name: operation, expression: "self.?status.?operationState.orValue({})"}
    - {name: resources, expression: "self.?status.?resources.orValue([])"}
    - {name: errors, expression: "self.status.conditions.filter(c, c.type.endsWith('Error'))"}
    - {name: drifted, expression: "variables.resources.filter(r, r.?status.orValue('') == 'OutOfSync')"}
    - {name: unwell, expression: "variables.resources.filter(r, r.?health.?status.orValue('') == variables.health)"}
    - name: automated
      expression: has(self.spec.syncPolicy.automated) && self.spec.syncPolicy.automated.?enabled.orValue(true)
    # Why nothing will sync it by itself, or '' if something will.
    - name: noAutoSync
      expression: >-
        !variables.automated ? 'sync is manual'
        : size(variables.drifted) > 0 && variables.drifted.all(r, r.?requiresPruning.orValue(false))
          && !self.spec.syncPolicy.automated.?prune.orValue(false) ? 'automatic pruning is off'
        : !self.spec.syncPolicy.automated.?selfHeal.orValue(false) && has(variables.operation.syncResult)
          && revisions(variables.operation.syncResult) == revisions(self.status.sync) ? 'self-heal is off'
        : ''
    - name: healthInWords
      expression: >-
        [variables.health, named(variables.unwell), variables.unwell[?0].?health.?message.orValue('')].compact().join(': ')
  states:
    - when: size(variables.errors) > 0
      state: Failed
      messageExpression: "variables.errors[0].type + ': ' + said(variables.errors[0]).cut(600)"
    - when: has(self.metadata.deletionTimestamp)
      state: Progressing
      message: being deleted
    - when: variables.operation.phase in ['Failed', 'Error']
      state: Failed
      messageExpression: "'the last sync failed: ' + said(variables.operation).cut(600)"
      nextExpression: "'Once it is fixed: ' + argocd('sync')"
    - when: variables.health == 'Degraded'
      state: Failed
      messageExpression: variables.healthInWords
      nextExpression: argocd('get') + ' --output tree=detailed'
    - when: variables.operation.phase in ['Running', 'Terminating']
      state: Progressing
      messageExpression: "['a sync began ' + relative(variables.operation.startedAt), said(variables.operation).cut(600)]"
    - when: variables.sync == 'OutOfSync' && variables.noAutoSync != ''
      state: Blocked
      messageExpression: "[['OutOfSync', named(variables.drifted)].compact().join(': '), variables.noAutoSync]"
      nextExpression: >-
        [argocd('diff'), argocd('sync') + (variables.drifted.exists(r, r.?requiresPruning.orValue(false)) ? ' --prune' : '')]
    - when: variables.sync == 'OutOfSync'
      state: Progressing
      messageExpression: "[['OutOfSync', named(variables.drifted)].compact().join(': '), 'an automatic sync is due']"
      nextExpression: "'If this lasts: ' + argocd('diff')"
    - {when: variables.health == 'Missing', state: Failed, messageExpression: variables.healthInWords}
    - {when: variables.health == 'Suspended', state: Suspended, messageExpression: variables.healthInWords}
    - {when: variables.health == 'Progressing', state: Progressing, messageExpression: variables.healthInWords}
    - when: variables.health == 'Healthy' && variables.sync == 'Synced'
      state: Ready
      messageExpression: "[variables.both, revisions(self.status.sync)].compact().join(' at ')"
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
      eachExpression: >-
        variables.operation.syncResult.resources.filter(r,
          r.?status.orValue('') == 'SyncFailed' || r.?hookPhase.orValue('') in ['Failed', 'Error'])
      limit: 5
      columns:
        - {name: Kind, jsonPath: .kind}
        - {name: Name, jsonPath: .name}
        - {name: Hook, jsonPath: .hookType}
        - {name: Message, jsonPath: .message}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: applicationsets.argoproj.io
spec:
  match:
    group: argoproj.io
    kinds: [ApplicationSet]
    shortNames: {ApplicationSet: [appset, appsets]}
  extends: common
  functions:
    - name: generatorKinds
      params: [generator]
      expression: generator.filter(key, key != 'selector').join('+')
  related:
    - {name: applications, group: argoproj.io, kind: Application, ownedBy: self}
  variables:
    - name: generators
      expression: >-
        self.spec.generators.map(g, generatorKinds(g) + (has(g.matrix) || has(g.merge)
          ? '(' + g.?matrix.orValue(g.?merge.orValue({})).generators.map(inner, generatorKinds(inner)).join(', ') + ')' : ''))
    - name: unwell
      expression: >-
        related.applications.filter(a,
          a.?status.?health.?status.orValue('') != 'Healthy' || a.?status.?sync.?status.orValue('') != 'Synced')
    - {name: degraded, expression: "variables.unwell.filter(a, a.?status.?health.?status.orValue('') == 'Degraded')"}
  states:
    - when: isTrue(self, 'ErrorOccurred')
      state: Failed
      messageExpression: said(condition(self, 'ErrorOccurred'))
    - when: size(variables.degraded) > 0
      state: Failed
      messageExpression: "'Degraded: ' + string(size(variables.degraded)) + ' of ' + count(size(related.applications), 'Application')"
      nextExpression: look(variables.degraded[0])
    - when: state(self) == 'Ready' && size(variables.unwell) > 0
      state: Progressing
      messageExpression: "'not Synced and Healthy: ' + string(size(variables.unwell)) + ' of ' + count(size(related.applications), 'Application')"
      nextExpression: look(variables.unwell[0])
    - when: state(self) == 'Ready'
      state: Ready
      message: its Applications were generated
      messageExpression: "count(size(related.applications), 'Application') + (size(related.applications) > 0 ? ', Synced and Healthy' : '')"
  columns:
    - {name: Generators, expression: variables.generators}
    - {name: Applications, expression: size(related.applications)}
  fields:
    - {name: Generators, expression: variables.generators}
    - {name: Names, jsonPath: .spec.template.metadata.name}
    - {name: Project, jsonPath: .spec.template.spec.project}
    - {name: Strategy, jsonPath: .spec.strategy.type}
    - name: Not well
      eachExpression: variables.unwell
      limit: 10
      columns:
        - {name: Application, jsonPath: .metadata.name}
        - {name: Sync, jsonPath: .status.sync.status}
        - {name: Health, jsonPath: .status.health.status}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: certificaterequests.cert-manager.io
spec:
  match:
    group: cert-manager.io
    kinds: [CertificateRequest]
    shortNames: {CertificateRequest: [cr, crs]}
  extends: cert-manager-common
  related:
    - {name: orders, group: acme.cert-manager.io, kind: Order, ownedBy: "isTrue(self, 'Ready') ? [] : [self]"}
  states:
    - when: isTrue(self, 'Denied')
      state: Failed
      messageExpression: "'denied by ' + reasonOf(self, 'Denied') + ': ' + said(condition(self, 'Denied'))"
      next: A denial is final. Change the Certificate or the approval policy, and a new request will be made.
    - when: isTrue(self, 'InvalidRequest')
      state: Failed
      messageExpression: said(condition(self, 'InvalidRequest'))
    - when: isTrue(self, 'Ready')
      state: Finished
      message: the certificate was issued
    - when: reasonOf(self, 'Ready') == 'Failed'
      state: Failed
      messageExpression: said(condition(self, 'Ready'))
      nextExpression: related.orders.map(o, look(o))
    - when: has(self.metadata.uid) && !isTrue(self, 'Approved')
      state: Waiting
      message: nobody has approved it yet
      nextExpression: "'If no approver is meant to: cmctl approve ' + shell(self.metadata.name) + inNamespace(self)"
    - when: needsAPerson(related.orders[0])
      state: Blocked
      messageExpression: report(related.orders[0])
      nextExpression: look(related.orders[0])
    - when: reasonOf(self, 'Ready') == 'Pending'
      state: Waiting
      messageExpression: said(condition(self, 'Ready'))
  columns:
    - {name: Certificate, jsonPath: ".metadata.annotations['cert-manager.io/certificate-name']"}
    - {name: Issuer, jsonPath: .spec.issuerRef.name}
    - {name: Requester, jsonPath: .spec.username, priority: 1}
  fields:
    - {name: Certificate, jsonPath: ".metadata.annotations['cert-manager.io/certificate-name']"}
    - {name: Revision, jsonPath: ".metadata.annotations['cert-manager.io/certificate-revision']"}
    - {name: Issuer, expression: variables.issuerAndState}
    - {name: Requester, jsonPath: .spec.username}
    - {name: Approved by, when: "isTrue(self, 'Approved')", expression: "reasonOf(self, 'Approved')"}
    - {name: Duration, type: duration, jsonPath: .spec.duration}
    - {name: Order, expression: "related.orders.map(o, o.metadata.name + ' ' + standing([o]))"}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: certificates.cert-manager.io
spec:
  match:
    group: cert-manager.io
    kinds: [Certificate]
    shortNames: {Certificate: [cert, certs]}
  extends: cert-manager-common
  related:
    # Only an issuance that is under way, or that failed, is followed.
    - name: requests
      group: cert-manager.io
      kind: CertificateRequest
      ownedBy: "variables.issuing || variables.issuanceFailed ? [self] : []"
      filter: >-
        item.metadata.annotations['cert-manager.io/certificate-revision'] == string(self.?status.?revision.orValue(0) + 1)
    - {name: orders, group: acme.cert-manager.io, kind: Order, ownedBy: related.requests}
    - {name: challenges, group: acme.cert-manager.io, kind: Challenge, ownedBy: related.orders}
  variables:
    - {name: issuing, expression: "isTrue(self, 'Issuing')"}
    - {name: issuanceFailed, expression: "isFalse(self, 'Issuing') && reasonOf(self, 'Issuing') != ''"}
    - {name: expired, expression: has(self.status.notAfter) && timestamp(self.status.notAfter) <= now}
    - {name: work, expression: "has(self.status.notAfter) ? 'renewal' : 'issuance'"}
    - name: validity
      expression: >-
        !has(self.status.notAfter) ? ''
        : (variables.expired ? 'expired ' : 'expires ') + relative(self.status.notAfter)
    # As much of the chain as can be read, from the request to its challenges.
    - name: steps
      expression: >-
        (known(related.requests) ? related.requests : []) + (known(related.orders) ? related.orders : [])
        + (known(related.challenges) ? related.challenges : [])
    # The deepest step that is in trouble, or else that is not done: a list of one or none.
    - name: holdUp
      expression: >-
        cel.bind(broken, variables.steps.filter(s, needsAPerson(s)),
        cel.bind(open, size(broken) > 0 ? broken : variables.steps.filter(s, state(s) != 'Finished'),
          size(open) > 0 ? [open[size(open) - 1]] : []))
    - name: why
      expression: >-
        size(variables.holdUp) > 0 ? variables.holdUp[0].kind + ': ' + message(variables.holdUp[0])
        : said(condition(self, 'Issuing'))
  states:
    - when: size(related.issuer) == 0
      state: Blocked
      messageExpression: "[variables.validity, variables.work + ' needs ' + variables.issuer + ', which does not exist']"
      next: Create the issuer, or correct spec.issuerRef. With no kind it means an Issuer in this namespace.
    - when: needsAPerson(related.issuer[0])
      state: Blocked
      messageExpression: "[variables.validity, report(related.issuer[0])]"
      nextExpression: look(related.issuer[0])
    - when: variables.issuanceFailed
      state: Failed
      messageExpression: "[variables.validity, variables.work + ' failed. ' + variables.why]"
      nextExpression: >-
        variables.holdUp.map(s, look(s))
        + ['Once it is fixed, skip the back-off with: cmctl renew ' + shell(self.metadata.name) + inNamespace(self)]
    - when: variables.expired
      state: Failed
      messageExpression: "[variables.validity, variables.issuing ? 'renewal is not done. ' + variables.why : 'no renewal is under way']"
      nextExpression: "variables.issuing ? variables.holdUp.map(s, look(s)) : ['Check that cert-manager is running.']"
    - when: >-
        variables.issuing && (variables.holdUp.exists(s, needsAPerson(s))
          || now - timestamp(condition(self, 'Issuing').lastTransitionTime) > duration('1h'))
      state: Blocked
      messageExpression: "[variables.validity, variables.work + ' is stuck. ' + variables.why]"
      nextExpression: variables.holdUp.map(s, look(s))
    - when: variables.issuing
      state: Progressing
      messageExpression: "[variables.validity, variables.work + ' is under way. ' + variables.why]"
    - when: now - timestamp(self.status.renewalTime) > duration('1h')
      state: Blocked
      messageExpression: "[variables.validity, 'renewal was due ' + relative(self.status.renewalTime) + ' and has not begun']"
      next: Check that cert-manager is running.
    - when: state(self) == 'Ready'
      state: Ready
      messageExpression: variables.validity
  columns:
    - {name: Expires, type: date, jsonPath: .status.notAfter}
    - {name: Renews, type: date, jsonPath: .status.renewalTime}
    - {name: Issuer, jsonPath: .spec.issuerRef.name}
    - {name: Secret, jsonPath: .spec.secretName}
    - {name: Names, jsonPath: ".spec.dnsNames[*]", priority: 1}
  fields:
    - name: Names
      limit: 10
      expression: >-
        (self.spec.?commonName.orValue('').asList() + self.spec.?dnsNames.orValue([]) + self.spec.?ipAddresses.orValue([])
          + self.spec.?uris.orValue([]) + self.spec.?emailAddresses.orValue([])).compact().distinct()
    - name: Valid
      expression: "phrase([has(self.status.notBefore) ? 'from ' + self.status.notBefore : '', 'until', self.status.notAfter])"
    - {name: Renews, type: date, jsonPath: .status.renewalTime, when: "!variables.issuing && !variables.issuanceFailed"}
    - name: Failures
      expression: string(self.status.?failedIssuanceAttempts.orValue(1)) + ' in a row, the last ' + relative(self.status.lastFailureTime)
    - {name: Issuer, expression: variables.issuerAndState}
    - {name: Secret, jsonPath: .spec.secretName}
    - {name: Key, expression: "phrase([self.spec.privateKey.algorithm, text(self.spec.privateKey.?size.orValue(''))])"}
    - {name: Authority, when: self.spec.isCA, expression: "'it may sign other certificates'"}
    - {name: Made for, expression: "self.metadata.ownerReferences.map(o, o.kind + ' ' + o.name)"}
    - name: Issuance
      eachExpression: variables.steps
      limit: 8
      columns:
        - {name: Kind, jsonPath: .kind}
        - {name: Name, jsonPath: .metadata.name}
        - {name: State, expression: state(item)}
        - {name: Age, type: age, jsonPath: .metadata.creationTimestamp}
        - {name: Domain, jsonPath: .spec.dnsName}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: challenges.acme.cert-manager.io
spec:
  match:
    group: acme.cert-manager.io
    kinds: [Challenge]
  extends: common
  variables:
    - {name: phase, expression: "self.?status.?state.orValue('')"}
    - {name: reason, expression: "self.?status.?reason.orValue('')"}
    - {name: domain, expression: "(self.spec.?wildcard.orValue(false) ? '*.' : '') + self.spec.dnsName"}
    - {name: what, expression: "self.spec.type + ' for ' + variables.domain"}
    - name: check
      expression: >-
        self.spec.type == 'DNS-01'
        ? 'See whether the record is public: dig +short TXT ' + shell('_acme-challenge.' + self.spec.dnsName)
        : 'See whether the solver answers: curl -i '
          + shell('http://' + self.spec.dnsName + '/.well-known/acme-challenge/' + self.spec.token)
  states:
    - when: variables.phase == 'valid'
      state: Finished
      messageExpression: variables.what + ' passed'
    - when: variables.phase in ['invalid', 'errored', 'expired']
      state: Failed
      messageExpression: "[variables.what + ' is ' + variables.phase, variables.reason].compact().join(': ')"
    - when: variables.reason != '' && !self.status.?presented.orValue(false)
      state: Blocked
      messageExpression: "variables.what + ' cannot be set up: ' + variables.reason"
      next: Check the issuer's solver and its credentials.
    # Records and routes spread within minutes.
    - when: variables.reason != '' && now - timestamp(self.metadata.creationTimestamp) > duration('1h')
      state: Blocked
      messageExpression: "variables.what + ' does not pass: ' + variables.reason"
      nextExpression: variables.check
    - when: self.status.processing
      state: Progressing
      messageExpression: "[variables.what, variables.reason].compact().join(': ')"
    - when: has(self.metadata.uid)
      state: Waiting
      messageExpression: variables.what + ' has not been started'
  columns:
    - {name: Domain, expression: variables.domain}
    - {name: Type, jsonPath: .spec.type}
  fields:
    - {name: Domain, expression: variables.domain}
    - {name: Solver, expression: "self.spec.type + ' by ' + self.spec.solver.?dns01.orValue(self.spec.solver.?http01.orValue({})).filter(k, k != 'cnameStrategy').join(', ')"}
    - {name: Issuer, jsonPath: .spec.issuerRef.name}
    - {name: Order, jsonPath: ".metadata.ownerReferences[*].name"}
---
# Kyverno's CleanupPolicy and ClusterCleanupPolicy.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: cleanuppolicies.kyverno.io
spec:
  match:
    group: kyverno.io
    kinds: [ClusterCleanupPolicy, CleanupPolicy]
    shortNames: {ClusterCleanupPolicy: [ccleanpol], CleanupPolicy: [cleanpol]}
  extends: kyverno-jmespath
  states:
    - when: condition(self, 'Ready').status == 'False'
      state: Blocked
      messageExpression: condition(self, 'Ready').message
    - when: isOverdue(self.spec.schedule, self.status.lastExecutionTime)
      state: Unknown
      messageExpression: "'overdue: it last ran ' + relative(self.status.lastExecutionTime)"
      next: Check that Kyverno's cleanup controller runs, and that it may list and delete these kinds.
    - when: has(self.status.lastExecutionTime)
      state: Ready
      messageExpression: "'last ran ' + relative(self.status.lastExecutionTime)"
    - {state: Unknown, message: no run is recorded}
  columns:
    - {name: Schedule, jsonPath: .spec.schedule}
    - {name: Deletes, expression: kindsOf(self.spec.match).distinct().cut(3)}
    - {name: Last run, type: date, jsonPath: .status.lastExecutionTime}
  fields:
    - {name: About, type: lines, priority: 1, expression: variables.about}
    - {name: Schedule, jsonPath: .spec.schedule}
    - {name: Deletes, type: lines, expression: matching(self.spec.match)}
    - {name: Exclude, type: lines, expression: matching(self.spec.exclude)}
    - {name: When, type: lines, expression: "allOf(conditions(self.spec.?conditions))", default: always}
    - {name: Variables, type: lines, limit: 10, expression: context(self.spec.context)}
    - {name: Propagation, jsonPath: .spec.deletionPropagationPolicy}
---
# Kyverno's ClusterPolicy and Policy. docs/kyverno.md says how to read the summary.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: clusterpolicies.kyverno.io
spec:
  match:
    group: kyverno.io
    kinds: [ClusterPolicy, Policy]
    shortNames: {ClusterPolicy: [cpol], Policy: [pol]}
  extends: kyverno-jmespath

  functions:
    # Old releases write empty blocks, and the CRD fills in defaults, so a key alone does not give the type.
    - name: ruleType
      params: [rule]
      expression: >-
        !isEmpty(rule.?verifyImages) ? 'verifyImages' : size(rule.?mutate.orValue({})) > 0 ? 'mutate'
        : !isEmpty([rule.?generate.kind, rule.?generate.cloneList, rule.?generate.foreach]) ? 'generate' : 'validate'
    - name: canFail
      params: [rule]
      expression: ruleType(rule) in ['validate', 'verifyImages']

    # Where a rule's action comes from, in Kyverno's order. The first that fits a namespace wins.
    - name: actionSources
      params: [rule]
      expression: >-
        cel.bind(own, asList(rule.?validate.failureAction) + asList(rule.?verifyImages).map(v, text(v.?failureAction)),
          asList(rule.?validate.failureActionOverrides) + ['Enforce', 'Audit'].map(a, a in own, {'action': a})
          + asList(self.?spec.validationFailureActionOverrides)
          + [{'action': self.?spec.validationFailureAction.orValue('Audit')}])
        .filter(o, has(o.action)).map(o, {
          'action': o.action.lowerAscii() == 'enforce' ? 'Enforce' : 'Audit',
          'where': say(' ', few(o.?namespaces)) + labelled(' labelled ', o.?namespaceSelector)})
    # The usual action, then the overrides that come before it.
    - name: actions
      params: [rule]
      expression: >-
        !canFail(rule) ? [] : cel.bind(sources, actionSources(rule),
          cel.bind(usual, sources.map(s, s.where).indexOf(''), [sources[usual]] + sources.slice(0, usual)))

    - name: bareKind
      params: [kind]
      expression: text(kind).replaceRegex('^([a-z0-9.*-]+/)+([A-Z])', '$2')

    # In a pattern, an anchor wraps a key: =(key), X(key), (key), <(key), ^(key) or +(key).
    - name: unanchored
      params: [at]
      expression: >-
        at.replaceRegex(r'(^|\.|\[")[=X<^+]?\(([^()]*)\)', '$1$2')
    - name: isCondition
      params: [leaf]
      expression: leaf.path.matches(r'(^|\.|\[")<?\(')
    # One operator of a pattern's value, in words.
    - name: term
      params: [t]
      expression: >-
        t == '?*' ? 'is not empty' : t == '*' ? 'is set'
        : t.matches('^[0-9.]+[a-zA-Z]*!?-[0-9.]+[a-zA-Z]*$')
          ? (t.contains('!') ? 'is not between ' : 'is between ') + t.replace('!', '').replace('-', ' and ')
        : t.matches('^[<>]') ? t.replaceRegex('^([<>]=?) *', 'is $1 ')
        : cel.bind(wild, t.matches('[*?]') && !t.contains('{{'), t.startsWith('!')
          ? (wild ? 'does not match ' : 'is not ') + t.substring(1) : (wild ? 'matches ' : 'is ') + t)
    - name: expectation
      params: [value]
      expression: >-
        cel.bind(v, template(value),
          value == null || value == '' ? 'is empty' : value == {} ? 'is set' : v.contains('{{') ? term(v)
          : !v.matches('[!<>&*?]|[0-9][a-zA-Z]*-[0-9]') ? 'is ' + few(v.split('|').map(t, t.trim())).join(' or ')
          : few(v.split('|').map(either, either.split('&').map(t, term(t.trim())).join(' and '))).join(' or '))
    # What the anchors on the way to a value add to it.
    - name: qualifiers
      params: [at]
      expression: >-
        !at.matches(r'\(|\[[1-9]') ? [] : cel.bind(optional, at.find(r'=\([^()]*\)([^=]*)$'), [
          optional == '' || optional.matches(r'^[^)]*\)\[[0-9]*\]') ? ''
            : optional.matches(r'^[^)]*\)("\])?$') ? 'if set' : 'if ' + optional.split(')')[0].substring(2) + ' is set',
          at.contains('^(') ? 'in at least one'
            : at.matches(r'\[[1-9][0-9]*\]') ? 'ignored: not first in its list' : ''
        ].compact())
    # A parent that may be missing gets a "?". Until paths are merged that is the letter ʔ, which stays in its key.
    - name: place
      params: [at]
      expression: >-
        !at.contains('(') ? at.replace('[0]', '[]') : unanchored((at.contains('^(') ? at : at.replace('[0]', '[]'))
          .replaceRegex(r'=\(([^()]*)\)("\])?([.\[])', '$1$2ʔ$3'))
    # Kyverno holds every element of a list against the pattern's first element, and ignores the others.
    - name: demand
      params: [leaf]
      expression: >-
        leaf.path.matches(r'(^|\.|\[")X\(')
          ? place(leaf.path.replaceRegex(r'(X\([^()]*\)("\])?).*', '$1')) + ' is absent'
        : type(leaf.?value.orValue('')) != list || size(leaf.value) == 0
          ? place(leaf.path) + ' ' + expectation(leaf.?value.orValue('')) + aside(qualifiers(leaf.path))
        : place(leaf.path) + '[] ' + expectation(leaf.value[0])
          + aside(qualifiers(leaf.path) + [say('ignored: ', leaf.value.slice(1, size(leaf.value)))].compact())
    # A name of "*" on a container is the usual way to write "every container", and demands nothing.
    - name: isIdiom
      params: [leaf]
      expression: >-
        text(leaf.?value) in ['*', '?*'] && unanchored(leaf.path).matches(r'[cC]ontainers\[\]\.name$')
        && !leaf.path.contains('X(') && !leaf.path.contains('^(')
    # A conditional anchor narrows the map that holds it, which is its scope. A global one, or one at the top, has ''.
    - name: guards
      params: [found]
      expression: >-
        found.filter(l, isCondition(l) && !isIdiom(l)).map(l, {'leaf': l,
          'scope': l.path.contains('<(') ? '' : l.path.replaceRegex(r'(^|\.|\[")\(.*', '')})
    - name: isUnder
      params: [leaf, scope]
      expression: scope != '' && (leaf.path.startsWith(scope + '.') || leaf.path.startsWith(scope + '['))
    - name: below
      params: [leaf, scope]
      expression: >-
        {'path': leaf.path.substring(size(scope)).replaceRegex(r'^\.', ''), ?'value': leaf.?value}
    # Every element of a patch's list applies, so there its position means nothing.
    - name: unnumbered
      params: [at, isPatch]
      expression: >-
        isPatch ? at.replaceRegex(r'\[[0-9]+\]', '[]') : at
    - name: guardLines
      params: [found, isPatch]
      expression: >-
        found.map(l, demand({'path': unnumbered(l.path, isPatch), ?'value': l.?value})).distinct().mergePaths()
    - name: leafLines
      params: [found, isPatch]
      expression: >-
        (!isPatch ? found.map(l, demand(l)).distinct() : settings(found.map(l, [unanchored(l.path),
          template(l.?value).cut(160) + (l.path.contains('+(') ? ' (if missing)' : has(l.value) ? '' : ' (removed)')])))
        .mergePaths()
    # What always holds, then what each condition narrows, then the conditions on the whole.
    - name: anchored
      params: [found, isPatch]
      expression: >-
        size(found) == 0 ? []
        : cel.bind(gates, guards(found), cel.bind(plain, found.filter(l, !isCondition(l) && (isPatch || !isIdiom(l))),
          size(gates) == 0 ? leafLines(plain, isPatch)
          : cel.bind(groups, plain.map(l, [gates.filter(g, isUnder(l, g.scope)), l]).grouped(),
            groups.filter(s, size(s.key) == 0).map(s, leafLines(s.values, isPatch)).flatten()
            + groups.filter(s, size(s.key) > 0).map(s, cel.bind(scope, s.key.map(g, g.scope).min(),
                place(unnumbered(scope, isPatch)) + aside(qualifiers(unnumbered(scope, isPatch).replace('=(', '(')))
                + ' where ' + guardLines(s.key.map(g, below(g.leaf, scope)), isPatch).join(' and ')
                + ': ' + leafLines(s.values.map(l, below(l, scope)), isPatch).join(isPatch ? '; ' : ' and ')))
              .mergePaths().map(line, (line.matches(r'^[^ ]*\[[0-9]*\] (where|\(ig)') ? 'for each ' : 'in ') + line)
            + guardLines(gates.filter(g, !groups.exists(s, g in s.key)).map(g, g.leaf), isPatch)
              .map(line, 'only if ' + line))))
        .map(line, line.replace('ʔ', '?'))

    # In a loop, a pattern starts at the element, unless elementScope says otherwise.
    - name: rooted
      params: [body, tree]
      expression: >-
        !has(body.list) ? tree : {body.?elementScope.orValue(true) ? 'element' : 'object': tree}

    # A body is a rule's validate, mutate or generate block, or one of its foreach loops.
    - name: requires
      params: [body]
      expression: >-
        (has(body.pattern) ? anchored(leaves(rooted(body, body.pattern)), false) : [])
        + chain('or', asList(body.?anyPattern)
          .map(p, anchored(leaves(rooted(body, p)), false).join(' and ').replace(' and only if ', ', only if ')))
    - name: denies
      params: [body]
      expression: >-
        !has(body.deny) ? [] : cel.bind(lines, allOf(conditions(body.deny.?conditions)),
          size(lines) == 0 ? ['always'] : ['if ' + lines.join('\n')])
    # A JSON patch is YAML in a string. An unquoted variable would parse as a map, so its opening is disguised.
    - name: patchStep
      params: [step, isSecret]
      expression: >-
        text(step.?op) + (has(step.from) ? ' ' + text(step.from) + ' to ' : ' ') + text(step.?path)
        + (!has(step.value) ? '' : ' = ' + (isSecret && text(step.?path).matches('^(/data|/stringData|/?$)')
          ? masked(text([step.value]).replace('<%', '{{')) : text([step.value])))
    - name: jsonPatch
      params: [source, isSecret]
      expression: >-
        cel.bind(steps, fromYaml(source.replace('{{', '<%')),
          type(steps) != list ? [(isSecret ? masked(source) : template(source)).cut(600)]
          : steps.map(step, template(patchStep(step, isSecret).replace('<%', '{{')).cut(300)))
    - name: patches
      params: [body, isSecret]
      expression: >-
        anchored(leaves(body.?patchStrategicMerge).map(l,
          isSecret && unanchored(l.path).matches(r'^(data|stringData)\b') && text(l.?value).matches('[^*?]')
            ? {'path': l.path, 'value': masked(l.value)} : l), true)
        + (isEmpty(body.?patchesJson6902) ? [] : jsonPatch(body.patchesJson6902, isSecret))
    - name: located
      params: [r]
      expression: >-
        template(text(r.?kind) + say(' ', r.?name) + say(' in namespace ', r.?namespace)
          + labelled(' with labels ', r.?selector))
    - name: creates
      params: [body]
      expression: >-
        !isEmpty(body.?cloneList) ? [template('a copy of each ' + text(few(body.cloneList.?kinds))
          + labelled(' with labels ', body.cloneList.?selector) + say(' from namespace ', body.cloneList.?namespace)
          + say(' in namespace ', body.?namespace))]
        : !has(body.kind) ? []
        : [located(body) + (isEmpty(body.?clone) ? '' : ', a copy of ' + template(nameOf(body.clone)))]
          + settings(leaves(body.?data).map(l, !(l.path in ['kind', 'apiVersion']),
              [l.path, template(l.?value).cut(160)]))

    # Functions cannot recurse, so nested loops are opened a level at a time.
    - name: opened
      params: [loops, depth]
      expression: >-
        loops.map(l, [l] + (size(l.lists) != depth ? [] : asList(l.body.?foreach).map(inner,
          {'body': inner, 'lists': l.lists + [path(inner.?list)]}))).flatten()
    # Loops that do the same to different lists become one, and those that only hold other loops are dropped.
    - name: loopsOf
      params: [body]
      expression: >-
        !has(body.foreach) ? [] : [{'body': body, 'lists': []}].opened(0).opened(1).opened(2).opened(3)
          .filter(l, size(l.lists) == 4 || size(l.lists) > 0 && l.body.exists(k, !(k in ['list', 'order', 'foreach'])))
          .map(l, [l.body.map(k, k != 'list', [k, l.body[k]]), l]).grouped()
          .map(same, {'body': same.values[0].body, 'depth': same.values.map(l, size(l.lists)).max(),
            'lists': same.values.map(l, l.lists.reverse().join(' in each of '))})

    # Every set of attestors must be met. Within a set, count says how many.
    - name: signers
      params: [sets]
      expression: >-
        asList(sets).map(s, cel.bind(entries, asList(s.?entries).map(e,
            e.map(key, e[key] != 'sha256', key + aside(pairs(e[key]))).join(' with ')),
          s.?count.orValue(0) == 0 || size(entries) == 1 ? entries.join(' and ')
          : 'any ' + text(s.count) + ' of ' + entries.join(', ')))

    - name: exceptedRules
      params: [exception]
      expression: >-
        having(exception.?spec.exceptions, 'policyName', variables.fullName).map(e, asList(e.?ruleNames)).flatten()

  related:
    - name: exceptions
      group: kyverno.io
      kind: PolicyException
      allNamespaces: true
      filter: size(exceptedRules(item)) > 0

  variables:
    # Up to Kyverno 1.7 the copies are in the spec, and later in the status.
    - name: copyNames
      expression: asList(self.?spec.rules).map(r, copyNames(r).filter(name, name != r.?name.orValue(''))).flatten()
    - name: rules
      expression: asList(self.?spec.rules).filter(r, !(r.?name.orValue('') in variables.copyNames))
    - name: copies
      expression: >-
        (asList(self.?spec.rules) + asList(self.?status.autogen.rules)).filter(r, text(r.?name).startsWith('autogen-'))
    - {name: admission, expression: "self.?spec.admission.orValue(true)"}
    # Only rules that can fail are scanned for, whatever the spec says.
    - name: background
      expression: self.?spec.background.orValue(true) && variables.rules.exists(r, canFail(r))
    # Kyverno 1.19 and later ignore an assert.
    - name: blocks
      expression: >-
        variables.admission && variables.rules.exists(r, actions(r).exists(a, a.action == 'Enforce')
          && (isEmpty(r.?validate.assert) || r.validate.exists(k,
            k in ['pattern', 'anyPattern', 'deny', 'foreach', 'cel', 'podSecurity', 'manifests'])))
    - name: failurePolicy
      expression: self.?spec.webhookConfiguration.failurePolicy.or(self.?spec.failurePolicy).orValue('Fail')
    # Up to 1.12 there is also a plain boolean.
    - name: ready
      expression: text(condition(self, 'Ready').?status.or(self.?status.ready)).lowerAscii()

  states:
    - {when: variables.ready == 'true', state: Ready}
    - when: variables.ready == 'false'
      state: Blocked
      messageExpression: >-
        'not ready, so it is not applied at admission'
        + aside(text(condition(self, 'Ready').?message).replaceRegex('^Not [Rr]eady( yet)?$', ''))
      next: If this lasts, look for the policy's name in the logs of Kyverno's admission controller.
    - {state: Unknown, message: Kyverno has not reported on it}

  columns:
    - name: Action
      expression: >-
        variables.rules.map(r, actions(r).map(a, a.action)).flatten().distinct().sort().reverse()
          .map(a, a == 'Enforce' && !variables.blocks ? 'Enforce (blocks nothing)' : a)
    - name: Rules
      expression: cel.bind(types, variables.rules.map(r, ruleType(r)).tally(), types.map(t, text(types[t]) + ' ' + t))
    - name: Kinds
      expression: variables.rules.map(r, kindsOf(r.?match)).flatten().map(k, bareKind(k)).distinct().cut(3)
    - {name: Admission, type: boolean, priority: 1, expression: variables.admission}
    - {name: Background, type: boolean, priority: 1, expression: variables.background}
    - {name: Severity, priority: 1, expression: annotation('severity')}

  fields:
    - {name: About, type: lines, priority: 1, expression: variables.about}
    - name: Runs
      expression: runs(variables.admission, variables.background, variables.failurePolicy)
    - name: Timeout
      type: duration
      priority: 1
      expression: self.?spec.webhookConfiguration.timeoutSeconds.or(self.?spec.webhookTimeoutSeconds)
    - name: Native
      when: variables.isNative
      expression: "'a generated ValidatingAdmissionPolicy does the checking, even while Kyverno is down'"
    - name: Only when
      type: lines
      expression: chain('and', celConditions(self.?spec.webhookConfiguration.matchConditions))
    - name: Options
      expression: >-
        [self.?spec.applyRules.orValue('All') == 'One' ? 'stops after the first rule that applies' : '',
         self.?spec.emitWarning.orValue(false) ? 'warns the client about audits and mutations' : '']
    - name: Rules
      eachExpression: variables.rules
      as: rule
      limit: 200
      default: none
      variables:
        - {name: type, expression: ruleType(rule)}
        - {name: body, expression: "variables.type == 'verifyImages' ? {} : rule[?variables.type].orValue({})"}
        - {name: targets, expression: "asList(variables.body.?targets)"}
        - name: isSecret
          expression: >-
            variables.type == 'mutate'
            && (size(variables.targets) > 0 ? variables.targets.map(t, text(t.?kind)) : kindsOf(rule.?match))
              .exists(k, 'Secret'.glob(bareKind(k)) || k.contains('{{'))
      titleExpression: >-
        text(rule.?name) + ' (' + variables.type
        + say(', ', actions(rule).map(a, a.action + say(' in namespaces', a.where)).join('; ')) + ')'
      fields:
        - {name: Match, type: lines, expression: "matching(rule.?match)"}
        - name: Autogen
          expression: >-
            cel.bind(kinds, copyNames(rule).map(name, variables.copies.having('name', name)).flatten()
                .filter(copy, copy.name != rule.name).map(copy, kindsOf(copy.?match)).flatten(),
              size(kinds) > 0 ? kinds.map(k, bareKind(k)).distinct().sort()
              : 'Pod' in kindsOf(rule.?match).map(k, bareKind(k))
                ? self.metadata.annotations['pod-policies.kyverno.io/autogen-controllers'].split(',') : [])
        - {name: Exclude, type: lines, expression: "matching(rule.?exclude)"}
        - name: When
          type: lines
          expression: allOf(conditions(rule.?preconditions) + celConditions(rule.?celPreconditions))
        - name: Variables
          type: lines
          limit: 20
          expression: >-
            context(rule.?context) + variables.targets.map(t, context(t.?context)).flatten()
            + (has(rule.validate.cel.paramKind) ? ['params = ' + text(rule.validate.cel.paramKind.?kind)
                + aside(pairs(rule.validate.cel.?paramRef))] : [])
            + celVariables(rule.?validate.cel.variables)
        - name: Targets
          type: lines
          expression: "variables.targets.map(t, 'existing ' + located(t) + say(' when ', inline(t.?preconditions)))"
        - name: Requires
          type: lines
          limit: 20
          expression: >-
            requires(variables.body) + celChecks(rule.?validate.cel.expressions)
            + asList(rule.?validate.podSecurity).map(p, ['Pod Security Standard ' + text(p.?level) + aside(p.?version)]
                + podSecurityExemptions(p.?exclude).map(e, 'except ' + e)).flatten()
            + asList(rule.?validate.manifests).map(m, signers(m.?attestors).map(s, 'a manifest signed by ' + s)
                + asList(m.?ignoreFields).map(i, 'except ' + text(few(i.?fields))
                  + say(' of ', asList(i.?objects).map(o, pairs(o))))).flatten()
        - name: No effect
          when: "!isEmpty(rule.?validate.assert)"
          expression: "'Kyverno 1.19 and later ignore its assert: ' + pairs(rule.validate.assert).cut(200)"
        - {name: Denies, type: lines, expression: denies(variables.body)}
        - {name: Patches, type: lines, limit: 10, expression: "patches(variables.body, variables.isSecret)"}
        - {name: Creates, type: lines, limit: 10, expression: creates(variables.body)}
        - name: For each
          eachExpression: loopsOf(variables.body)
          titleExpression: "'element of ' + text(few(item.lists))"
          fields:
            - {name: When, type: lines, expression: "allOf(conditions(item.body.?preconditions))"}
            - {name: Variables, type: lines, limit: 10, expression: "context(item.body.?context)"}
            - {name: Requires, type: lines, limit: 20, expression: requires(item.body)}
            - {name: Denies, type: lines, expression: denies(item.body)}
            - {name: Patches, type: lines, limit: 10, expression: "patches(item.body, variables.isSecret)"}
            - {name: Creates, type: lines, limit: 10, expression: creates(item.body)}
            - {name: Deeper loops, when: item.depth == 4, expression: "pairs(item.body.?foreach).cut(300)"}
        - name: Images
          each: .verifyImages[*]
          titleExpression: >-
            text(few(asList(item.?image) + asList(item.?imageReferences)))
            + say(' except ', few(item.?skipImageReferences)) + aside(item.?type)
          fields:
            # Before attestors, the signer was given on the entry itself.
            - name: Signed by
              type: lines
              expression: >-
                chain('and', signers(item.?attestors) + [pairs({?'key': item.?key, ?'issuer': item.?issuer,
                  ?'subject': item.?subject, ?'roots': item.?roots, ?'annotations': item.?annotations,
                  ?'additionalExtensions': item.?additionalExtensions})].compact())
            - name: Attested
              type: lines
              expression: >-
                asList(item.?attestations).map(a, text(a.?type.or(a.?predicateType)) + say(' as ', a.?name)
                  + say('\nsigned by ', signers(a.?attestors).join(' and ')) + say('\nwhere ', inline(a.?conditions)))
            - {name: Denies, type: lines, expression: denies(item.validate)}
            - {name: Message, expression: squash(item.validate.message)}
            - name: Options
              expression: >-
                ['required', 'verifyDigest', 'mutateDigest'].map(k, !item[?k].orValue(true), k + '=false')
                + [say('signatures in ', item.?repository)]
        - name: Images at
          expression: >-
            rule.imageExtractors.map(kind, rule.imageExtractors[kind].map(e, kind + ' '
              + [text(e.?path), text(e.?value)].compact().join('/') + say(' | ', e.?jmesPath))).flatten()
        - name: Options
          expression: >-
            [variables.type != 'generate' ? ''
               : rule.generate.?synchronize.orValue(false) ? 'kept in sync' : 'not kept in sync',
             variables.type == 'generate' && rule.generate.?generateExisting.or(self.spec.?generateExisting)
               .or(self.spec.?generateExistingOnPolicyUpdate).orValue(false) ? 'also for existing resources' : '',
             rule.?generate.orphanDownstreamOnPolicyDelete.orValue(false) ? 'outlives the policy' : '',
             size(variables.targets) > 0 && rule.mutate.?mutateExistingOnPolicyUpdate
               .or(self.spec.?mutateExistingOnPolicyUpdate).orValue(false) ? 'also when the policy changes' : '',
             variables.body.?allowExistingViolations.orValue(true) ? '' : 'also fails updates of existing violators',
             rule.?skipBackgroundRequests.orValue(true) ? '' : "also on Kyverno's own background requests"]
        - name: Message
          type: lines
          expression: "[squash(rule.?validate.message)] + celMessages(rule.?validate.cel.expressions)"
    - name: Stray autogen
      expression: asList(self.?status.autogen.rules).map(r, r.name).filter(name, !(name in variables.copyNames)).cut(4)
    - name: Exceptions
      type: lines
      limit: 10
      expression: >-
        related.exceptions.map(e, nameOf(e.metadata) + aside(say('rule ', few(exceptedRules(e))))
          + (hasRule(self, exceptedRules(e)) ? ' exempts ' + exempted(e.spec) : ' has no effect: no such rule'))
    - {name: Results, expression: variables.results}
    - name: Failing
      eachExpression: variables.failing
      limit: 10
      columns:
        - {name: Resource, expression: "resourceName(item.scope)"}
        - {name: Rule, jsonPath: .result.rule}
        - {name: Result, jsonPath: .result.result}
        - {name: Message, jsonPath: .result.message}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: clusterqueues.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [ClusterQueue]
    shortNames: {ClusterQueue: [cq]}
  extends: kueue-queue
  otherReleases: [.spec.cohort, .spec.admissionChecks]
  related:
    - name: feeders
      group: kueue.x-k8s.io
      kind: LocalQueue
      filter: item.spec.clusterQueue == self.metadata.name
  variables:
    - {name: cohort, expression: "self.spec.?cohortName.or(self.spec.?cohort).orValue('')"}
    - name: nominal
      expression: >-
        self.spec.resourceGroups.map(group, group.flavors.map(flavor, flavor.resources.map(resource,
          {'flavor': flavor.name, 'resource': resource.name, 'quota': resource.nominalQuota}))).flatten(2)
  states:
    - when: variables.isStopped
      state: Suspended
      messageExpression: "'stopped (stopPolicy: ' + self.spec.stopPolicy + '), so it admits nothing'"
      nextExpression: resume(shell('clusterqueue/' + self.metadata.name))
    - when: active().status == 'False'
      state: Blocked
      messageExpression: active().message
      next: An admin must create or repair what it names, or take that out of the ClusterQueue.
    - when: active().status == 'True' && !has(self.spec.namespaceSelector)
      state: Blocked
      message: it has no namespaceSelector, so it admits from no namespace
      next: "An admin can open it to all of them with namespaceSelector: {}."
    - {when: active().status == 'True', state: Ready, messageExpression: variables.load}
    - {state: Unknown, message: Kueue has not reported on it}
  columns:
    - {name: Cohort, expression: variables.cohort}
    - {name: Strategy, jsonPath: .spec.queueingStrategy, priority: 1}
    - {name: Admitted, type: integer, jsonPath: .status.admittedWorkloads}
    - {name: Pending, type: integer, jsonPath: .status.pendingWorkloads}
    - name: Fullest
      description: The resource of which the largest share is reserved.
      expression: >-
        variables.nominal.filter(one, quantity(one.quota) > 0.0).map(one, {'one': one, 'used':
            self.status.flavorsReservation.having('name', one.flavor).map(f, f.resources.having('name', one.resource))
              .flatten().map(r, quantity(r.?total.orValue(0))).sum()})
          .sortBy(row, -double(row.used) / quantity(row.one.quota))
          .map(row, formatQuantity(row.used) + '/' + formatQuantity(row.one.quota) + ' ' + row.one.resource)[0]
  fields:
    - name: Order
      expression: "[self.spec.?queueingStrategy.orValue('BestEffortFIFO'), self.spec.?admissionScope.admissionMode].compact()"
    - name: Cohort
      expression: >-
        [variables.cohort, self.spec.?fairSharing.weight.optMap(weight, 'fair-sharing weight ' + text(weight))].compact()
    - name: Namespaces
      expression: "isEmpty(self.spec.namespaceSelector) ? 'all' : selector(self.spec.namespaceSelector)"
      default: none
    - {name: Fed by, expression: "related.feeders.map(q, q.metadata.namespace + '/' + q.metadata.name)", limit: 8}
    - name: Preempts
      expression: >-
        [['withinClusterQueue', self.spec.preemption.?withinClusterQueue.orValue('Never')],
         ['reclaimWithinCohort', self.spec.preemption.?reclaimWithinCohort.orValue('Never')],
         ['borrowWithinCohort', self.spec.preemption.?borrowWithinCohort.policy.orValue('Never')]]
          .filter(rule, rule[1] != 'Never').map(rule, rule[0] + ' ' + rule[1])
      default: never
    - name: Checks
      expression: >-
        self.spec.?admissionChecks.orValue([]) + self.spec.?admissionChecksStrategy.admissionChecks.orValue([])
          .map(check, check.name + (isEmpty(check.?onFlavors) ? '' : ' (on ' + check.onFlavors.join(' and ') + ')'))
    - name: Quota
      eachExpression: variables.queue.quota
      limit: 20
      columns:
        - {name: Flavor, jsonPath: .flavor}
        - {name: Resource, jsonPath: .resource}
        - {name: Used/Quota, type: usage, expression: "[item.used, item.nominal]"}
        - {name: Borrowed, type: quantity, expression: nonZero(item.borrowed)}
        - {name: Lent, type: quantity, expression: nonZero(item.lent)}
        - {name: Free now, type: quantity, jsonPath: .free}
        - {name: At most, type: quantity, jsonPath: .capacity, when: "variables.cohort != ''"}
        - {name: May borrow, type: quantity, jsonPath: .borrowingLimit}
        - {name: May lend, type: quantity, jsonPath: .lendingLimit}
    - name: Holding quota
      eachExpression: variables.queue.holders
      limit: 10
      columns:
        - {name: Job, jsonPath: .job}
        - {name: Workload, jsonPath: .workload, priority: 1}
        - {name: State, jsonPath: .state}
        - {name: Priority, jsonPath: .priority}
        - {name: For, type: age, jsonPath: .since}
        - {name: Holds, jsonPath: .requests}
        - {name: Note, jsonPath: .reason}
    - name: Waiting
      eachExpression: variables.canStart
      limit: 10
      columns: &waiting
        - {name: Place, jsonPath: .place}
        - {name: Job, jsonPath: .job}
        - {name: Workload, jsonPath: .workload, priority: 1}
        - {name: Priority, jsonPath: .priority}
        - {name: Age, type: date, jsonPath: .since}
        - {name: Wants, jsonPath: .requests}
        - {name: Reason, jsonPath: .reason}
    - name: Cannot start
      eachExpression: variables.cannotStart
      limit: 10
      columns: *waiting
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: cohorts.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [Cohort]
    shortNames: {Cohort: [co]}
  extends: kueue-queue
  related:
    - name: queues
      group: kueue.x-k8s.io
      kind: ClusterQueue
      filter: item.spec.?cohortName.or(item.spec.?cohort).orValue('') == self.metadata.name
    - {name: children, group: kueue.x-k8s.io, kind: Cohort, filter: item.spec.parentName == self.metadata.name}
  otherReleases: [.spec.cohort]
  variables:
    - {name: broken, expression: "related.queues.filter(q, state(q) == 'Blocked').map(q, q.metadata.name)"}
  states:
    - when: size(variables.broken) > 0
      state: Blocked
      messageExpression: "'these ClusterQueues admit nothing: ' + variables.broken.join(', ')"
      nextExpression: "'kubectl precis ' + shell('clusterqueue/' + variables.broken[0])"
    - when: size(related.queues) + size(related.children) > 0
      state: Ready
      messageExpression: >-
        [count(size(related.queues), 'ClusterQueue'), size(related.children) > 0 ? count(size(related.children), 'Cohort') : '']
          .compact().join(' and ')
    - {when: size(related.queues) == 0, state: Unknown, message: no ClusterQueue or Cohort belongs to it}
  columns:
    - {name: Parent, jsonPath: .spec.parentName}
    - {name: Queues, expression: "related.queues.map(q, q.metadata.name)"}
  fields:
    - {name: Parent, jsonPath: .spec.parentName}
    - {name: Cohorts, expression: "related.children.map(c, c.metadata.name)"}
    - {name: Weight, jsonPath: .spec.fairSharing.weight}
    - name: Quota
      description: Its own and that of everything below it.
      eachExpression: variables.queue.quota
      limit: 20
      columns:
        - {name: Flavor, jsonPath: .flavor}
        - {name: Resource, jsonPath: .resource}
        - {name: Used/Quota, type: usage, expression: "[item.used, item.nominal]"}
        - {name: Borrowed, type: quantity, expression: nonZero(item.borrowed)}
        - {name: Lent, type: quantity, expression: "has(self.spec.parentName) ? nonZero(item.lent) : null"}
        - {name: May borrow, type: quantity, jsonPath: .borrowingLimit}
        - {name: May lend, type: quantity, jsonPath: .lendingLimit}
    - name: By queue
      eachExpression: variables.queue.members
      limit: 20
      columns:
        - {name: Queue, jsonPath: .clusterQueue}
        - {name: Flavor, jsonPath: .flavor}
        - {name: Resource, jsonPath: .resource}
        - {name: Used/Quota, type: usage, expression: "[item.used, item.nominal]"}
        - {name: Borrowed, type: quantity, expression: nonZero(item.borrowed)}
        - {name: Lent, type: quantity, expression: nonZero(item.lent)}
        - {name: May borrow, type: quantity, jsonPath: .borrowingLimit}
        - {name: May lend, type: quantity, jsonPath: .lendingLimit}
    - name: Holding quota
      eachExpression: variables.queue.holders
      limit: 10
      columns:
        - {name: Job, jsonPath: .job}
        - {name: Workload, jsonPath: .workload, priority: 1}
        - {name: Queue, jsonPath: .clusterQueue}
        - {name: State, jsonPath: .state}
        - {name: Priority, jsonPath: .priority}
        - {name: For, type: age, jsonPath: .since}
        - {name: Holds, jsonPath: .requests}
        - {name: Note, jsonPath: .reason}
    - name: Waiting
      eachExpression: variables.canStart
      limit: 10
      columns: &waiting
        - {name: Place, jsonPath: .place}
        - {name: Job, jsonPath: .job}
        - {name: Workload, jsonPath: .workload, priority: 1}
        - {name: Queue, jsonPath: .clusterQueue}
        - {name: Priority, jsonPath: .priority}
        - {name: Age, type: date, jsonPath: .since}
        - {name: Wants, jsonPath: .requests}
        - {name: Reason, jsonPath: .reason}
    - name: Cannot start
      eachExpression: variables.cannotStart
      limit: 10
      columns: *waiting
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: cronjobs.batch
spec:
  match: {group: batch, kinds: [CronJob]}
  extends: queued-job
  related:
    - {name: jobs, group: batch, kind: Job, ownedBy: self}
  variables:
    - {name: newestFirst, expression: "related.jobs.sortBy(j, j.metadata.creationTimestamp).reverse()"}
    - {name: last, expression: "variables.newestFirst[0]"}
  states:
    - {when: self.spec.suspend, state: Suspended, message: "spec.suspend is true, so it starts no Jobs"}
    - when: "!(state(variables.last) in ['Finished', 'Failed'])"
      state: Progressing
      messageExpression: "'job/' + variables.last.metadata.name + ' is ' + state(variables.last) + ': ' + message(variables.last)"
    - when: state(variables.last) == 'Failed'
      state: Failed
      messageExpression: "'its last run, job/' + variables.last.metadata.name + ': ' + message(variables.last)"
      nextExpression: "'kubectl precis ' + shell('job/' + variables.last.metadata.name) + ' -n ' + shell(self.metadata.namespace)"
    - when: state(variables.last) == 'Finished'
      state: Ready
      messageExpression: "'its last run, job/' + variables.last.metadata.name + ', ' + message(variables.last)"
    - {when: size(self.status.active) > 0, state: Unknown, message: "a Job is active, but cannot be read"}
    - when: timestamp(self.status.lastSuccessfulTime) >= timestamp(self.status.lastScheduleTime)
      state: Ready
      messageExpression: "'its last run succeeded ' + relative(self.status.lastSuccessfulTime)"
    - {when: has(self.status.lastScheduleTime), state: Unknown, message: its last run has not succeeded}
    - {state: Waiting, message: it has not run yet}
  columns:
    - {name: Schedule, jsonPath: .spec.schedule}
    - {name: Last run, type: date, jsonPath: .status.lastScheduleTime}
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - name: Schedule
      expression: >-
        self.spec.schedule + (has(self.spec.timeZone) ? ' (' + self.spec.timeZone + ')' : '')
        + (self.spec.?concurrencyPolicy.orValue('Allow') == 'Allow' ? '' : ', concurrencyPolicy ' + self.spec.concurrencyPolicy)
    - {name: Images, expression: "images([self.spec.jobTemplate.spec.template])", limit: 3}
    - name: Runs
      eachExpression: variables.newestFirst
      limit: 3
      columns:
        - {name: Job, jsonPath: .metadata.name}
        - {name: State, expression: state(item)}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: customresourcedefinitions.apiextensions.k8s.io
spec:
  match:
    group: apiextensions.k8s.io
    kinds: [CustomResourceDefinition]
    shortNames: {CustomResourceDefinition: [crd, crds]}
  extends: common
  functions:
    # The fields of a schema, the required ones first.
    - name: fieldsOf
      params: [schema]
      expression: >-
        cel.bind(required, schema.?required.orValue([]),
          required.map(name, name + ' (required)') + schema.properties.filter(name, !(name in required)))
  variables:
    - {name: stored, expression: "self.spec.versions.filter(v, v.storage)[0]"}
    - {name: served, expression: "self.spec.versions.filter(v, v.served).map(v, v.name)"}
  states:
    - when: has(self.metadata.deletionTimestamp)
      state: Progressing
      message: being deleted, once all its objects are gone
      nextExpression: "['If this lasts, look for objects that a finalizer holds:', 'kubectl get ' + shell(self.metadata.name) + ' -A']"
    - when: isFalse(self, 'NamesAccepted')
      state: Failed
      messageExpression: "'its names clash with those of another CRD: ' + said(condition(self, 'NamesAccepted'))"
    - when: isTrue(self, 'NonStructuralSchema')
      state: Failed
      messageExpression: "'its schema is not structural: ' + said(condition(self, 'NonStructuralSchema'))"
    - when: isTrue(self, 'Established') && size(variables.served) == 0
      state: Suspended
      message: it serves no version
    - when: isTrue(self, 'Established') && !isTrue(self, 'Terminating')
      state: Ready
      message: established
    - when: has(self.metadata.uid) && size(self.?status.?conditions.orValue([])) == 0
      state: Progressing
      message: it is not established yet
  columns:
    - {name: Kind, jsonPath: .spec.names.kind}
    - {name: Scope, jsonPath: .spec.scope}
    - {name: Versions, expression: variables.served}
    - {name: Short names, jsonPath: ".spec.names.shortNames[*]", priority: 1}
  fields:
    - {name: Kind, jsonPath: .spec.names.kind}
    - {name: Scope, jsonPath: .spec.scope}
    - {name: Short names, jsonPath: ".spec.names.shortNames[*]"}
    - {name: Categories, jsonPath: ".spec.names.categories[*]"}
    - {name: Release, jsonPath: ".metadata.labels['app.kubernetes.io/version']"}
    - name: Conversion
      when: self.spec.conversion.strategy == 'Webhook'
      expression: >-
        cel.bind(to, self.spec.conversion.webhook.clientConfig,
          'by the webhook at ' + (has(to.service) ? 'Service ' + to.service.namespace + '/' + to.service.name : withoutLogin(to.url)))
    - name: To migrate
      when: self.status.storedVersions.exists(v, v != variables.stored.name)
      expression: "'objects may still be stored as ' + self.status.storedVersions.filter(v, v != variables.stored.name).join(', ')"
    - {name: Spec, limit: 15, expression: fieldsOf(variables.stored.schema.openAPIV3Schema.properties.spec)}
    - {name: Reports, limit: 10, expression: "variables.stored.schema.openAPIV3Schema.properties.status.properties.map(name, name)"}
    - name: Versions
      each: .spec.versions[*]
      columns:
        - {name: Version, jsonPath: .name}
        - name: Is
          expression: "[item.served ? 'served' : 'not served', item.storage ? 'stored' : '', item.?deprecated.orValue(false) ? 'deprecated' : '']"
        - {name: Subresources, expression: "item.subresources.map(name, name)"}
        - {name: Columns, jsonPath: ".additionalPrinterColumns[*].name"}
---
# Kyverno's DeletingPolicy.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: deletingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [DeletingPolicy, NamespacedDeletingPolicy]
    shortNames: {DeletingPolicy: [dpol], NamespacedDeletingPolicy: [ndpol]}
  extends: kyverno-cel
  hide: [Action, Admission, Background, Timeout, Native, Autogen]
  # It has no webhook, so its last run is the only sign of life.
  states:
    - when: isOverdue(self.spec.schedule, self.status.lastExecutionTime)
      state: Unknown
      messageExpression: "'overdue: it last ran ' + relative(self.status.lastExecutionTime)"
      next: Check that Kyverno's cleanup controller runs, and that it may list and delete these resources.
    - when: has(self.status.lastExecutionTime) && self.status.?conditionStatus.ready.orValue(true)
      state: Ready
      messageExpression: "'last ran ' + relative(self.status.lastExecutionTime)"
    - {when: "!has(self.status.conditionStatus.ready)", state: Unknown, message: no run is recorded}
  columns:
    - {name: Schedule, jsonPath: .spec.schedule}
    - {name: Last run, type: date, jsonPath: .status.lastExecutionTime}
  fields:
    - {name: Runs, expression: "'on the schedule ' + self.spec.schedule + ', and deletes what matches'"}
    - {name: When, type: lines, expression: "chain('and', celConditions(self.spec.?conditions))", default: always}
    - {name: Propagation, jsonPath: .spec.deletionPropagationPolicy}
    - {name: Exceptions, type: lines, limit: 10, expression: variables.exceptions}
---
# Kyverno's internal reports, which it merges into policy reports. Their results are in the spec.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: ephemeralreports.reports.kyverno.io
spec:
  match:
    group: reports.kyverno.io
    kinds: [EphemeralReport, ClusterEphemeralReport]
    shortNames: {EphemeralReport: [ephr], ClusterEphemeralReport: [cephr]}
  extends: policyreports.wgpolicyk8s.io
  hide: [Selector]
  variables:
    - {name: report, expression: "self.?spec.orValue({})"}
    # The owner is often left blank, and the resource named in labels and annotations.
    - name: resource
      expression: >-
        !isEmpty(self.?spec.owner.name) ? resourceName(self.spec.owner) : resourceName({
          ?'kind': self.metadata.?labels[?'audit.kyverno.io/resource.kind'],
          ?'name': self.metadata.?annotations[?'audit.kyverno.io/resource.name']})
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: externalsecrets.external-secrets.io
spec:
  match:
    group: external-secrets.io
    kinds: [ExternalSecret]
    shortNames: {ExternalSecret: [es]}
  extends: common
  related:
    - name: store
      group: external-secrets.io
      kind: SecretStore
      refs: "[self.spec.secretStoreRef]"
  variables:
    # With a generator as its only source, it names no store.
    - name: store
      expression: >-
        self.spec.?secretStoreRef.?name.orValue('') == '' ? ''
        : self.spec.secretStoreRef.?kind.orValue('SecretStore') + ' ' + self.spec.secretStoreRef.name
    - {name: secret, expression: "self.spec.?target.?name.orValue(self.metadata.name)"}
    - {name: interval, expression: "duration(self.spec.?refreshInterval.orValue('1h'))"}
    - name: isPeriodic
      expression: >-
        self.spec.?refreshPolicy.orValue('Periodic') == 'Periodic' && !self.spec.?target.?immutable.orValue(false)
        && self.spec.?refreshInterval.orValue('1h') != '0' && variables.interval > duration('0s')
    - name: lastSync
      expression: "has(self.status.refreshTime) ? 'last synced ' + relative(self.status.refreshTime) : ''"
  states:
    - when: variables.store != '' && size(related.store) == 0
      state: Blocked
      messageExpression: "[variables.store + ' does not exist', variables.lastSync]"
      next: Create the store, or correct secretStoreRef. With no kind it means a SecretStore in this namespace.
    - when: needsAPerson(related.store[0])
      state: Blocked
      messageExpression: "[report(related.store[0]), variables.lastSync]"
      nextExpression: look(related.store[0])
    - when: isFalse(self, 'Ready')
      state: Failed
      messageExpression: "[said(condition(self, 'Ready')), variables.lastSync]"
      nextExpression: >-
        ['Its Events have the answer of the provider. Once it is fixed, sync at once with:',
          'kubectl annotate externalsecret ' + shell(self.metadata.name) + inNamespace(self) + ' --overwrite force-sync=$(date +%s)']
    # The operator calls these Ready, though there is no Secret.
    - when: reasonOf(self, 'Ready') in ['SecretMissing', 'SecretDeleted']
      state: Blocked
      messageExpression: "'there is no Secret ' + variables.secret + ': ' + said(condition(self, 'Ready'))"
    - when: variables.isPeriodic && now - timestamp(self.status.refreshTime) > variables.interval + variables.interval + duration('10m')
      state: Blocked
      messageExpression: "variables.lastSync + ', though it is due every ' + self.spec.?refreshInterval.orValue('1h')"
      next: Check that the operator is running.
    - when: state(self) == 'Ready'
      state: Ready
      messageExpression: variables.lastSync
  columns:
    - {name: Store, jsonPath: .spec.secretStoreRef.name}
    - {name: Secret, expression: variables.secret}
    - {name: Synced, type: date, jsonPath: .status.refreshTime}
    - {name: Interval, type: duration, jsonPath: .spec.refreshInterval, priority: 1}
  fields:
    - name: Secret
      expression: >-
        [variables.secret, self.spec.?target.?template.?type.orValue(''), has(self.spec.target.template.data) ? 'templated' : '',
          self.spec.?target.?creationPolicy.orValue('Owner') == 'Owner' ? '' : 'creationPolicy ' + self.spec.target.creationPolicy]
    - name: Store
      when: variables.store != ''
      expression: "phrase([variables.store, known(related.store) ? standing(related.store) : ''])"
    - name: Refresh
      expression: >-
        variables.isPeriodic ? 'every ' + self.spec.?refreshInterval.orValue('1h')
        : self.spec.?refreshPolicy.orValue('') == 'OnChange' ? 'only when this object changes' : 'never'
    - name: Keys
      each: .spec.data[*]
      limit: 15
      columns:
        - {name: Key, jsonPath: .secretKey}
        - {name: Remote key, jsonPath: .remoteRef.key}
        - {name: Property, jsonPath: .remoteRef.property}
        - {name: Version, jsonPath: .remoteRef.version}
        - {name: Store, jsonPath: .sourceRef.storeRef.name}
    - name: All keys of
      type: lines
      expression: >-
        self.spec.dataFrom.map(d, phrase([
          has(d.extract) ? d.extract.key : has(d.find) ? 'those found by ' + text(d.find)
          : 'the generator ' + d.sourceRef.generatorRef.kind + ' ' + d.sourceRef.generatorRef.name,
          has(d.sourceRef.storeRef) ? 'in the store ' + d.sourceRef.storeRef.name : '', has(d.rewrite) ? '(renamed)' : '']))
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: gatewayclasses.gateway.networking.k8s.io
spec:
  match:
    group: gateway.networking.k8s.io
    kinds: [GatewayClass]
    shortNames: {GatewayClass: [gc]}
  extends: common
  related:
    - name: gateways
      group: gateway.networking.k8s.io
      kind: Gateway
      allNamespaces: true
      onDemand: true
      filter: item.spec.gatewayClassName == self.metadata.name
  states:
    # The API server writes this condition itself, so it stays for ever where no controller runs.
    - when: condition(self, 'Accepted').status == 'Unknown'
      state: Waiting
      messageExpression: "'the controller ' + self.spec.controllerName + ' has not accepted it'"
      next: If this lasts, check that the controller runs and that spec.controllerName is its name.
  columns:
    - {name: Controller, jsonPath: .spec.controllerName}
    - {name: Description, jsonPath: .spec.description, priority: 1}
  fields:
    - {name: Controller, jsonPath: .spec.controllerName}
    - {name: Description, jsonPath: .spec.description}
    - name: Parameters
      expression: "cel.bind(p, self.spec.parametersRef, p.kind + ' ' + [p.?namespace.orValue(''), p.name].compact().join('/'))"
    - name: Features
      limit: 6
      expression: "self.status.supportedFeatures.map(f, type(f) == string ? f : f.name)"
    - name: Gateways
      limit: 10
      expression: related.gateways.map(g, g.metadata.namespace + '/' + g.metadata.name + ' ' + standing([g]))
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: gateways.gateway.networking.k8s.io
spec:
  match:
    group: gateway.networking.k8s.io
    kinds: [Gateway]
    shortNames: {Gateway: [gtw]}
  extends: common
  functions:
    # The conditions of a listener that are not as they should be.
    - name: problems
      params: [listener]
      expression: >-
        listener.?conditions.orValue([]).filter(c,
          c.type in ['Conflicted', 'OverlappingTLSConfig'] ? c.status == 'True'
          : c.type in ['Accepted', 'ResolvedRefs', 'Programmed'] && c.status != 'True')
  related:
    - {name: class, group: gateway.networking.k8s.io, kind: GatewayClass, refs: "[self.spec.gatewayClassName]"}
    - name: routes
      group: gateway.networking.k8s.io
      kind: HTTPRoute
      allNamespaces: true
      onDemand: true
      filter: >-
        item.spec.parentRefs.exists(p, p.name == self.metadata.name && p.?kind.orValue('Gateway') == 'Gateway'
          && p.?namespace.orValue(item.metadata.namespace) == self.metadata.namespace)
  variables:
    - {name: reasons, expression: "self.status.listeners.map(l, problems(l).map(c, c.?reason.orValue(''))).flatten()"}
  states:
    - when: size(related.class) == 0
      state: Blocked
      messageExpression: "'its GatewayClass ' + self.spec.gatewayClassName + ' does not exist'"
      next: kubectl get gatewayclasses
    - when: "!isTrue(self, 'Programmed') && !isTrue(related.class[0], 'Accepted')"
      state: Blocked
      messageExpression: report(related.class[0])
      nextExpression: look(related.class[0])
    - when: state(self) == 'Failed'
      state: Failed
      messageExpression: message(self)
      nextExpression: >-
        'RefNotPermitted' in variables.reasons ? 'Add a ReferenceGrant in the namespace of the Secret.'
        : 'InvalidCertificateRef' in variables.reasons ? 'Check that the TLS Secret exists and holds a certificate and its key.'
        : ''
    - when: state(self) == 'Ready' && !isTrue(self, 'Programmed') && !isTrue(self, 'Ready')
      state: Progressing
      message: it is not programmed yet
    - when: state(self) == 'Ready'
      state: Ready
      message: programmed
      messageExpression: "'programmed, at ' + self.status.addresses.map(a, a.value).cut(3).join(', ')"
  columns:
    - {name: Class, jsonPath: .spec.gatewayClassName}
    - {name: Address, jsonPath: ".status.addresses[*].value"}
    - {name: Ports, expression: "self.spec.listeners.map(l, l.port).distinct()"}
    - {name: Routes, expression: "self.status.listeners.map(l, l.attachedRoutes).sum()"}
  fields:
    - {name: Class, expression: "phrase([self.spec.gatewayClassName, known(related.class) ? standing(related.class) : ''])"}
    - {name: Addresses, jsonPath: ".status.addresses[*].value", when: "state(self) != 'Ready' || size(self.status.addresses) > 3"}
    - name: Listeners
      each: .spec.listeners[*]
      limit: 16
      variables:
        - {name: reported, expression: "self.status.listeners.filter(l, l.name == item.name)[0]"}
      columns:
        - {name: Name, jsonPath: .name}
        - {name: Port, expression: "item.protocol + '/' + string(item.port)"}
        - {name: Hostname, jsonPath: .hostname, default: "*"}
        - name: Certificate
          expression: item.tls.certificateRefs.map(r, [r.?namespace.orValue(''), r.name].compact().join('/'))
        - name: Routes from
          expression: >-
            cel.bind(from, item.?allowedRoutes.?namespaces.?from.orValue('Same'),
              from == 'Selector' ? selector(item.allowedRoutes.namespaces.selector) : from)
        - {name: Routes, expression: variables.reported.attachedRoutes}
        - {name: Problem, expression: "problems(variables.reported).map(c, c.?reason.orValue(c.type)).distinct()"}
    - name: HTTPRoutes
      eachExpression: related.routes
      limit: 20
      columns:
        - {name: Route, expression: "item.metadata.namespace + '/' + item.metadata.name"}
        - {name: State, expression: state(item)}
        - {name: Hostnames, jsonPath: ".spec.hostnames[*]"}
---
# Kyverno's GeneratingPolicy. Its state and first fields come from kyverno-cel.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: generatingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [GeneratingPolicy, NamespacedGeneratingPolicy]
    shortNames: {GeneratingPolicy: [gpol], NamespacedGeneratingPolicy: [ngpol]}
  extends: kyverno-cel
  hide: [Action, Background, Native, Autogen]
  functions:
    - name: fromTemplate
      params: [source]
      expression: >-
        source.replaceRegex('(?m)^---.*$', '\x00').split('\x00').filter(part, part.trim() != '').map(part,
          cel.bind(made, fromYaml(part), type(made) != map ? [squash(part).cut(400)]
            : [text(made.?kind) + say(' ', nameOf(made.?metadata))] + settings(leaves(made)
                .filter(l, !(l.path in ['apiVersion', 'kind', 'metadata.name', 'metadata.namespace']))
                .map(l, [l.path, text(made.?kind) == 'Secret' && l.path.matches('^(data|stringData)') ? '***'
                  : squash([l.?value]).cut(160)])))).flatten()
  columns:
    - {name: Synced, type: boolean, expression: "enabled('synchronize', false)"}
  fields:
    - {name: Runs, expression: "runs(enabled('admission', true), false, '')"}
    - name: Creates
      type: lines
      limit: 10
      expression: >-
        self.spec.generate.map(g, has(g.template.value) ? fromTemplate(g.template.value) : [built(g.?expression)])
          .flatten()
    - name: Options
      expression: >-
        [enabled('synchronize', false) ? 'kept in sync' : 'not kept in sync',
         enabled('generateExisting', false) ? 'also for existing resources' : '',
         enabled('orphanDownstreamOnPolicyDelete', false) ? 'outlives the policy' : '',
         self.spec.?evaluation.skipBackgroundRequests.orValue(true) ? '' : "also on Kyverno's own background requests"]
    - {name: Exceptions, type: lines, limit: 10, expression: variables.exceptions}
    - {name: Results, expression: variables.results}
    - name: Failing
      eachExpression: variables.failing
      limit: 10
      columns:
        - {name: Resource, expression: "resourceName(item.scope)"}
        - {name: Result, jsonPath: .result.result}
        - {name: Message, jsonPath: .result.message}
---
# Kyverno's GlobalContextEntry: data that it caches for policies to read.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: globalcontextentries.kyverno.io
spec:
  match:
    group: kyverno.io
    kinds: [GlobalContextEntry]
    shortNames: {GlobalContextEntry: [gctxentry]}
  extends: kyverno-jmespath
  otherReleases: [.status.ready]
  variables:
    - name: ready
      expression: text(condition(self, 'Ready').?status.or(self.?status.ready)).lowerAscii()
    - name: cached
      expression: >-
        has(self.spec.apiCall) ? apiCall(self.spec.apiCall) : cel.bind(r, self.spec.kubernetesResource,
          text(r.?resource) + aside([text(r.?group), text(r.?version)].compact().join('/'))
          + say(' in namespace ', r.?namespace))
  states:
    - when: variables.ready == 'false'
      state: Blocked
      message: not ready
      messageExpression: condition(self, 'Ready').message
      next: Policies that read it cannot be evaluated. Check its source, and that Kyverno may read it.
    - {when: variables.ready == 'true', state: Ready}
    - {state: Unknown, message: Kyverno has not reported whether it is ready}
  columns:
    - {name: Caches, expression: variables.cached}
    - {name: Refreshed, type: date, jsonPath: .status.lastRefreshTime}
  fields:
    - {name: Caches, expression: variables.cached}
    - {name: Every, type: duration, jsonPath: .spec.apiCall.refreshInterval}
    - {name: Refreshed, type: date, jsonPath: .status.lastRefreshTime}
    - name: Projections
      type: lines
      expression: self.spec.projections.map(p, text(p.?name) + ' = ' + path(p.?jmesPath).cut(300))
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: helmreleases.helm.toolkit.fluxcd.io
spec:
  match:
    group: helm.toolkit.fluxcd.io
    kinds: [HelmRelease]
    shortNames: {HelmRelease: [hr]}
  extends: flux-applier
  variables:
    - {name: sourceRef, expression: "has(self.spec.chartRef) ? self.spec.chartRef : self.spec.chart.spec.sourceRef"}
    - {name: deployed, expression: "self.?status.?history.orValue([]).filter(h, h.status == 'deployed')"}
    - name: running
      expression: >-
        self.?status.?history.orValue([]).filter(h, h.status == 'deployed')
        .map(h, 'deployed ' + h.chartName + ' ' + h.chartVersion)[?0].orValue('')
  columns:
    - {name: Chart, expression: "has(self.spec.chartRef) ? self.spec.chartRef.name : self.spec.chart.spec.chart"}
    - {name: Deployed, expression: "variables.deployed[0].chartVersion"}
    - {name: App, expression: "variables.deployed[0].appVersion"}
    - {name: Updated, type: date, expression: "variables.deployed[0].lastDeployed", priority: 1}
  fields:
    - {name: Chart, expression: "self.spec.chart.spec.chart + ' ' + self.spec.chart.spec.?version.orValue('*')"}
    - {name: Source, expression: variables.sourceAndState}
    - {name: Release, expression: "self.status.history[0].namespace + '/' + self.status.history[0].name"}
    - {name: Remedy, when: "isTrue(self, 'Remediated')", expression: "said(condition(self, 'Remediated'))"}
    - {name: Failures, jsonPath: .status.failures}
    - {name: Depends on, expression: variables.dependencies}
    # Values often hold credentials, so only their top keys are named.
    - {name: Sets, limit: 8, expression: "self.spec.values.map(key, key)"}
    - {name: Values from, expression: "self.spec.valuesFrom.map(v, v.kind + ' ' + v.name)"}
    - name: Runs
      expression: "['every ' + self.spec.interval, 'drift detection ' + self.spec.?driftDetection.?mode.orValue('disabled')]"
    - name: History
      each: .status.history[*]
      limit: 3
      columns:
        - {name: Revision, jsonPath: .version}
        - {name: Chart, jsonPath: .chartVersion}
        - {name: App, jsonPath: .appVersion}
        - {name: Status, jsonPath: .status}
        - {name: When, type: date, jsonPath: .lastDeployed}
---
# Kyverno's ImageValidatingPolicy. Its state and first fields come from kyverno-cel.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: imagevalidatingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [ImageValidatingPolicy, NamespacedImageValidatingPolicy]
    shortNames: {ImageValidatingPolicy: [ivpol], NamespacedImageValidatingPolicy: [nivpol]}
  extends: kyverno-cel
  hide: [Native]
  fields:
    - name: Images
      expression: few(asList(self.spec.?matchImageReferences).map(m, text(m.?glob) + code(m.?expression)))
      default: all
    - {name: Images at, type: lines, expression: celVariables(self.spec.images)}
    - name: Attestors
      type: lines
      expression: >-
        self.spec.attestors.map(a, text(a.?name) + ' = '
          + (has(a.notary) ? 'notary' + aside(pairs(a.notary)) : 'cosign' + aside(pairs(a.?cosign))))
    - name: Attestations
      type: lines
      expression: >-
        self.spec.attestations.map(a, text(a.?name) + ' =' + say(' in-toto ', a.?intoto.type)
          + say(' referrer ', a.?referrer.type))
    - {name: Requires, type: lines, limit: 20, expression: celChecks(self.spec.validations)}
    - {name: Message, type: lines, expression: celMessages(self.spec.validations)}
    - name: Options
      expression: cel.bind(options, self.spec.validationConfigurations, options.map(k, !options[k], k + '=false'))
    - {name: Exceptions, type: lines, limit: 10, expression: variables.exceptions}
    - {name: Results, expression: variables.results}
    - name: Failing
      eachExpression: variables.failing
      limit: 10
      columns:
        - {name: Resource, expression: "resourceName(item.scope)"}
        - {name: Result, jsonPath: .result.result}
        - {name: Message, jsonPath: .result.message}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: issuers.cert-manager.io
spec:
  match:
    group: cert-manager.io
    kinds: [Issuer, ClusterIssuer]
    shortNames: {Issuer: [iss], ClusterIssuer: [ciss]}
  extends: common
  related:
    # A ClusterIssuer has no namespace, so for it this looks in all of them.
    - name: certificates
      group: cert-manager.io
      kind: Certificate
      onDemand: true
      filter: item.spec.issuerRef.name == self.metadata.name && item.spec.issuerRef.?kind.orValue('Issuer') == self.kind
  variables:
    - {name: type, expression: "['acme', 'ca', 'selfSigned', 'vault', 'venafi'].filter(t, t in self.spec)"}
    - name: server
      expression: "withoutLogin(has(self.spec.acme) ? self.spec.acme.server : has(self.spec.vault) ? self.spec.vault.server : self.spec.venafi.tpp.url)"
  states:
    - when: isFalse(self, 'Ready')
      state: Failed
      messageExpression: message(self)
      nextExpression: >-
        self.kind == 'ClusterIssuer' && message(self).lowerAscii().contains('secret')
        ? 'A ClusterIssuer reads its Secrets from the cluster resource namespace, which is cert-manager by default.' : ''
  columns:
    - {name: Type, expression: variables.type}
    - {name: Server, expression: variables.server}
  fields:
    - {name: Type, expression: variables.type}
    - name: Server
      expression: "variables.server + (variables.server.contains('acme-staging') ? ' (staging: clients do not trust it)' : '')"
    - {name: Email, jsonPath: .spec.acme.email}
    - {name: Account key, expression: "'Secret ' + self.spec.acme.privateKeySecretRef.name"}
    - {name: Signing key, expression: "'Secret ' + self.spec.ca.secretName"}
    - {name: Path, jsonPath: .spec.vault.path}
    - {name: Login, expression: "self.spec.vault.auth.map(method, method)"}
    - {name: Zone, jsonPath: .spec.venafi.zone}
    - name: Solvers
      each: .spec.acme.solvers[*]
      columns:
        - {name: Type, expression: "has(item.dns01) ? 'DNS-01' : 'HTTP-01'"}
        - {name: By, expression: "item.?dns01.orValue(item.?http01.orValue({})).filter(k, k != 'cnameStrategy')"}
        - {name: Class, jsonPath: ".http01.ingress['ingressClassName','class']"}
        - name: For
          default: any name
          expression: >-
            item.selector.?dnsNames.orValue([]) + item.selector.?dnsZones.orValue([]).map(zone, 'zone ' + zone)
            + (has(item.selector.matchLabels) ? ['labels ' + text(item.selector.matchLabels)] : [])
    - name: Certificates
      eachExpression: related.certificates.sortBy(c, c.?status.?notAfter.orValue(''))
      limit: 10
      columns:
        - {name: Namespace, jsonPath: .metadata.namespace, when: self.kind == 'ClusterIssuer'}
        - {name: Name, jsonPath: .metadata.name}
        - {name: Ready, expression: "condition(item, 'Ready').status"}
        - {name: Expires, type: date, jsonPath: .status.notAfter}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: jobs.batch.volcano.sh
spec:
  match:
    group: batch.volcano.sh
    kinds: [Job]
    shortNames: {Job: [vcjob, vj]}
  extends: volcano-common
  related:
    - {name: podGroup, group: scheduling.volcano.sh, kind: PodGroup, ownedBy: "variables.phase == 'Pending' ? [self] : []"}
    - {name: pods, kind: Pod, ownedBy: self, selector: "{'volcano.sh/job-name': self.metadata.name}"}
  variables:
    - {name: phase, expression: "self.?status.?state.?phase.orValue('')"}
    - {name: replicas, expression: "self.spec.tasks.map(t, t.?replicas.orValue(0)).sum()"}
    - name: counts
      expression: >-
        ['running', 'pending', 'succeeded', 'failed', 'terminating', 'unknown'].filter(k, self.status[?k].orValue(0) > 0)
        .map(k, string(self.status[k]) + ' ' + k).join(', ')
    - {name: pods, expression: "variables.counts == '' ? '' : 'Pods: ' + variables.counts"}
    - {name: why, expression: "said(self.status.state)"}
    - name: brokenPods
      expression: >-
        known(related.pods) ? related.pods.filter(p, !isTrue(p, 'Ready') && !isFalse(p, 'PodScheduled')
          && p.?status.?phase.orValue('') != 'Succeeded' && needsAPerson(p)) : []
    # A Pod that has failed for good is left to the Job's policies.
    - {name: stuckPods, expression: "variables.brokenPods.filter(p, p.status.phase != 'Failed')"}
  states:
    - {when: variables.phase == 'Completed', state: Finished, messageExpression: variables.pods}
    - when: variables.phase in ['Failed', 'Terminated']
      state: Failed
      messageExpression: >-
        [variables.phase == 'Terminated' ? 'it was terminated' : '', variables.why, variables.pods]
        + (size(variables.brokenPods) > 0 ? [report(variables.brokenPods[0])] : [])
      message: its phase is Failed
      nextExpression: look(variables.brokenPods[0])
    # A policy aborts a Job, and so does `vcctl job suspend`.
    - when: variables.phase == 'Aborted'
      state: Suspended
      messageExpression: "['it was aborted', variables.why, variables.pods]"
      nextExpression: "'vcctl job resume -N ' + shell(self.metadata.name) + inNamespace(self)"
    - when: variables.phase in ['Pending', 'Running'] && size(variables.stuckPods) > 0
      state: Blocked
      messageExpression: report(variables.stuckPods[0])
      nextExpression: look(variables.stuckPods[0])
    - when: variables.phase == 'Pending' && variables.queueProblem != ''
      state: Blocked
      messageExpression: variables.queueProblem
      next: kubectl get queues.scheduling.volcano.sh
    - when: needsAPerson(related.podGroup[0])
      state: Blocked
      messageExpression: message(related.podGroup[0])
      nextExpression: look(related.podGroup[0])
    - when: variables.phase == 'Pending'
      state: Waiting
      message: its Pods have not started
      messageExpression: "state(related.podGroup[0]) == 'Waiting' ? message(related.podGroup[0]) : ''"
      nextExpression: look(related.queue[0])
    - {when: variables.phase == 'Running' && !has(self.metadata.deletionTimestamp), state: Running, messageExpression: variables.pods}
    - when: variables.phase in ['Restarting', 'Completing', 'Aborting', 'Terminating']
      state: Progressing
      messageExpression: "[variables.phase.lowerAscii(), variables.why, variables.pods]"
  columns:
    - {name: Queue, expression: variables.queue}
    - {name: Running, type: usage, expression: "[self.status.?running.orValue(0), variables.replicas]"}
    - {name: Gang, jsonPath: .spec.minAvailable}
    - {name: Retries, jsonPath: .status.retryCount, priority: 1}
  fields:
    - {name: Since, type: date, jsonPath: .status.state.lastTransitionTime}
    - {name: Queue, expression: variables.queueAndState}
    - {name: Priority, jsonPath: .spec.priorityClassName}
    - {name: Gang, expression: "string(self.spec.minAvailable) + ' of ' + count(variables.replicas, 'Pod') + ' must start together'"}
    - {name: Retries, expression: "string(self.status.retryCount) + ' of ' + string(self.spec.?maxRetry.orValue(3))"}
    - name: Policies
      expression: >-
        self.spec.policies.map(p, p.action + ' on '
          + (has(p.exitCode) ? 'exit code ' + string(p.exitCode) : (p.?events.orValue([]) + [p.?event.orValue('')]).compact().join(' or ')))
    - name: Tasks
      each: .spec.tasks[*]
      limit: 10
      columns:
        - {name: Task, jsonPath: .name}
        - {name: Replicas, jsonPath: .replicas}
        - {name: Pods, expression: "cel.bind(n, self.status.taskStatusCount[item.name].phase, n.map(p, string(n[p]) + ' ' + p))"}
        - name: Each wants
          expression: >-
            item.template.spec.containers.map(c, cel.bind(limits, c.?resources.?limits.orValue({}),
              cel.bind(requests, c.?resources.?requests.orValue({}),
                requests.map(r, r + '=' + text(requests[r])) + limits.filter(r, !(r in requests)).map(r, r + '=' + text(limits[r]))))).flatten()
        - {name: Image, jsonPath: ".template.spec.containers[*].image"}
    - name: Broken Pods
      when: size(variables.brokenPods) > 1 || size(variables.stuckPods) == 0 && variables.phase == 'Running'
      eachExpression: variables.brokenPods
      limit: 5
      columns:
        - {name: Pod, jsonPath: .metadata.name}
        - {name: Node, jsonPath: .spec.nodeName}
        - {name: Message, expression: message(item)}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: jobs.batch
spec:
  match: {group: batch, kinds: [Job]}
  extends: queued-job
  states:
    - {when: holds('Failed'), state: Failed, messageExpression: said('Failed')}
    - {when: holds('FailureTarget'), state: Failed, messageExpression: said('FailureTarget')}
    - {when: holds('Complete'), state: Finished, message: succeeded}
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - when: self.status.ready > 0
      state: Running
      messageExpression: count(self.status.ready, 'Pod') + ' ready'
    - when: self.status.active > 0
      state: Progressing
      messageExpression: count(self.status.active, 'Pod') + ' active, none ready'
    - when: self.status.failed > 0
      state: Progressing
      messageExpression: count(self.status.failed, 'Pod') + ' failed; the Job will try again'
    - {when: has(self.status.startTime), state: Progressing, message: it has no Pods yet}
    - {state: Unknown, message: the Job controller has not started it}
  columns:
    - name: Completions
      expression: "text(self.?status.succeeded.orValue(0)) + '/' + text(self.spec.?completions.orValue(1))"
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - name: Progress
      when: self.spec.?completions.orValue(1) > 1 || self.spec.?parallelism.orValue(1) != 1 || has(self.status.failed)
      expression: >-
        [text(self.?status.succeeded.orValue(0)) + ' of ' + text(self.spec.?completions.orValue(1)) + ' succeeded',
         has(self.status.failed)
           ? text(self.status.failed) + ' failed (backoffLimit ' + text(self.spec.?backoffLimit.orValue(6)) + ')' : '',
         self.spec.?parallelism.orValue(1) != 1 ? text(self.spec.parallelism) + ' at a time' : ''].compact().join(', ')
    - {name: Images, expression: "images([self.spec.template])", limit: 3}
    - {name: Deadline, type: duration, jsonPath: .spec.activeDeadlineSeconds}
    - {name: Started, type: date, jsonPath: .status.startTime, priority: 1}
    - {name: Owner, expression: "self.metadata.ownerReferences.map(o, o.kind + '/' + o.name)", priority: 1}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: jobs.kubeflow.org
spec:
  match:
    group: kubeflow.org
    kinds: [MPIJob, PyTorchJob, TFJob, XGBoostJob, PaddleJob, JAXJob]
  extends: queued-job
  related:
    # Kinds may share a job's name, so a Pod must also come from this job or from its launcher Job.
    - name: pods
      kind: Pod
      selector: "{'training.kubeflow.org/job-name': self.metadata.name}"
      filter: >-
        item.metadata.?ownerReferences.orValue([]).all(owner,
          owner.kind == 'Job' ? self.kind == 'MPIJob' : owner.uid == self.metadata.uid)
  variables:
    # Each kind has its own key for them, such as pytorchReplicaSpecs.
    - {name: roles, expression: "self.spec[self.spec.filter(key, key.endsWith('ReplicaSpecs'))[0]]"}
  states:
    - {when: holds('Failed'), state: Failed, messageExpression: said('Failed')}
    - {when: holds('Succeeded'), state: Finished, messageExpression: said('Succeeded')}
    - {when: self.spec.runPolicy.suspend, state: Suspended, message: spec.runPolicy.suspend is true}
    - {when: holds('Restarting'), state: Progressing, messageExpression: said('Restarting')}
    - {when: holds('Running'), state: Running}
    - {when: holds('Created'), state: Progressing, message: its Pods are not running yet}
  columns:
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - name: Replicas
      expression: >-
        variables.roles.map(role, role + ' (' + text(variables.roles[role].?replicas.orValue(1))
          + cel.bind(part, self.?status.replicaStatuses[?role].orValue({}), ['active', 'succeeded', 'failed']
              .filter(key, part[?key].orValue(0) > 0).map(key, ', ' + text(part[key]) + ' ' + key).join('')) + ')')
    - {name: Images, expression: "images(variables.roles.map(role, variables.roles[role].template))", limit: 3}
    - {name: Deadline, type: duration, jsonPath: .spec.runPolicy.activeDeadlineSeconds}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: jobsets.jobset.x-k8s.io
spec:
  match: {group: jobset.x-k8s.io, kinds: [JobSet]}
  extends: queued-job
  related:
    - {name: pods, kind: Pod, selector: "{'jobset.sigs.k8s.io/jobset-name': self.metadata.name}"}
  variables:
    - {name: parts, expression: "self.?status.replicatedJobsStatus.orValue([])"}
  states:
    - {when: holds('Failed'), state: Failed, messageExpression: said('Failed')}
    - {when: holds('Completed'), state: Finished, messageExpression: said('Completed')}
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - when: variables.parts.exists(p, p.ready > 0) && variables.parts.all(p, p.ready >= p.active)
      state: Running
    - {when: size(variables.parts) > 0, state: Progressing, message: not all of its Jobs are ready}
  columns:
    - {name: Restarts, jsonPath: .status.restarts}
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - name: Jobs
      limit: 4
      expression: >-
        self.spec.replicatedJobs.map(job, job.name + ' (' + text(job.?replicas.orValue(1)) + ' x '
          + count(job.?template.spec.parallelism.orValue(1), 'Pod')
          + variables.parts.having('name', job.name).map(part,
              ['ready', 'succeeded', 'failed'].filter(key, part[?key].orValue(0) > 0).map(key, ', ' + text(part[key]) + ' ' + key)
            ).flatten().join('') + ')')
    - name: Restarts
      when: self.status.restarts > 0
      expression: "text(self.status.restarts) + ' of ' + text(self.spec.?failurePolicy.maxRestarts.orValue(0))"
    - {name: Images, expression: "images(self.spec.replicatedJobs.map(job, job.template.spec.template))", limit: 3}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kustomizations.kustomize.toolkit.fluxcd.io
spec:
  match:
    group: kustomize.toolkit.fluxcd.io
    kinds: [Kustomization]
    shortNames: {Kustomization: [ks]}
  extends: flux-applier
  variables:
    - {name: applied, expression: "self.?status.?lastAppliedRevision.orValue('')"}
    - {name: running, expression: "has(self.status.lastAppliedRevision) ? 'applied ' + short(self.status.lastAppliedRevision) : ''"}
  columns:
    - {name: Applied, expression: short(variables.applied)}
    - {name: Source, expression: fullName(variables.sourceRef)}
    - {name: Path, jsonPath: .spec.path, priority: 1}
  fields:
    - {name: Applied, expression: short(variables.applied), when: "!message(self).contains(variables.running)"}
    - {name: Attempted, expression: short(self.status.lastAttemptedRevision), when: self.status.lastAttemptedRevision != variables.applied}
    - name: Newest
      expression: short(related.source[0].status.artifact.revision) + ', not tried yet'
      when: "!(related.source[0].status.artifact.revision in [variables.applied, self.?status.?lastAttemptedRevision.orValue('')])"
    - {name: Source, expression: variables.sourceAndState}
    - {name: URL, expression: "withoutLogin(related.source[0].spec.url)"}
    - {name: Path, jsonPath: .spec.path}
    - {name: Depends on, expression: variables.dependencies}
    - {name: Into, expression: "'namespace ' + self.spec.targetNamespace"}
    - {name: Cluster, expression: "'the one in Secret ' + self.spec.kubeConfig.secretRef.name"}
    - {name: As, expression: "'ServiceAccount ' + self.spec.serviceAccountName"}
    - name: Runs
      expression: >-
        ['every ' + self.spec.interval, self.spec.?prune.orValue(false) ? 'prunes' : 'does not prune',
          self.spec.?wait.orValue(false) || has(self.spec.healthChecks) ? 'waits for health' : 'does not check health',
          self.spec.?force.orValue(false) ? 'recreates what it cannot change' : '']
    # An entry's id is NAMESPACE_NAME_GROUP_KIND.
    - name: Manages
      limit: 8
      expression: >-
        cel.bind(kinds, self.status.inventory.entries.map(e, e.id.substring(e.id.lastIndexOf('_') + 1)).tally(),
          kinds.map(kind, kind).sortBy(kind, -kinds[kind]).map(kind, count(kinds[kind], kind)))
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: leaderworkersets.leaderworkerset.x-k8s.io
spec:
  match:
    group: leaderworkerset.x-k8s.io
    kinds: [LeaderWorkerSet]
    shortNames: {LeaderWorkerSet: [lws]}
  extends: queued-job
  related:
    - {name: pods, kind: Pod, selector: "{'leaderworkerset.sigs.k8s.io/name': self.metadata.name}"}
  variables:
    - {name: ready, expression: "text(self.?status.readyReplicas.orValue(0)) + '/' + text(self.spec.?replicas.orValue(1))"}
  states:
    - {when: self.spec.replicas == 0, state: Suspended, message: it is scaled to 0}
    - {when: holds('UpdateInProgress'), state: Progressing, messageExpression: "'rolling out; ' + variables.ready + ' groups ready'"}
    - {when: holds('Available'), state: Running, messageExpression: variables.ready + ' groups ready'}
    - {when: holds('Progressing'), state: Progressing, messageExpression: variables.ready + ' groups ready'}
  columns:
    - {name: Ready, expression: variables.ready}
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - name: Groups
      expression: variables.ready + ' ready, each of ' + count(self.spec.leaderWorkerTemplate.?size.orValue(1), 'Pod')
    - name: Images
      limit: 3
      expression: images([self.spec.leaderWorkerTemplate.?leaderTemplate, self.spec.leaderWorkerTemplate.?workerTemplate].compact())
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: localqueues.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [LocalQueue]
    shortNames: {LocalQueue: [lq, queue, queues]}
  extends: kueue-queue
  otherReleases: [.status.flavorUsage, .status.flavors]
  related:
    - {name: clusterQueue, group: kueue.x-k8s.io, kind: ClusterQueue, refs: "[self.spec.clusterQueue]"}
    - name: flavors
      group: kueue.x-k8s.io
      kind: ResourceFlavor
      refs: related.clusterQueue[0].spec.resourceGroups.map(group, group.flavors).flatten()
  variables:
    - name: reserved
      expression: self.?status.flavorsReservation.or(self.?status.flavorsUsage).or(self.?status.flavorUsage).orValue([])
    # For users who may not read ClusterQueues. The server keeps it, if the admin opts in.
    - name: noted
      expression: >-
        asList(fromYaml(self.metadata.?annotations['kubectl-precis.dev/flavors'].orValue('[]'))).filter(f, type(f) == map)
    - name: flavors
      expression: >-
        known(related.flavors) && size(related.flavors) > 0
          ? related.flavors.map(f, {'name': f.metadata.name, 'spec': f.?spec.orValue({})})
          : (size(variables.noted) > 0 ? variables.noted : self.?status.flavors.orValue([])).map(f, {'name': f.name, 'spec': f})
    - name: quota
      expression: >-
        has(variables.queue.quota) ? variables.queue.quota : variables.reserved.map(f, f.resources.map(r, {
          'flavor': f.name, 'resource': r.name, 'usedHere': r.?total.orValue(0),
          ?'nominal': variables.noted.having('name', f.name)[?0].?resources.orValue([]).having('name', r.name)[?0].?nominalQuota
        })).flatten()
  states:
    - when: variables.isStopped
      state: Suspended
      messageExpression: "'stopped (stopPolicy: ' + self.spec.stopPolicy + '), so it admits nothing'"
      nextExpression: resume(shell('localqueue/' + self.metadata.name) + ' -n ' + shell(self.metadata.namespace))
    - {when: active().status == 'True', state: Ready, messageExpression: variables.load}
    - when: active().reason == 'ClusterQueueDoesNotExist'
      state: Blocked
      messageExpression: "'its ClusterQueue ' + self.spec.clusterQueue + ' does not exist'"
      next: An admin must create that ClusterQueue, or make this LocalQueue anew for another.
    - when: active().status == 'False'
      state: Blocked
      messageExpression: >-
        'its ClusterQueue ' + self.spec.clusterQueue + ' is inactive'
        + (known(related.clusterQueue) ? related.clusterQueue.map(q, ': ' + message(q)).join('') : '')
      nextExpression: "['An admin must put that right:', 'kubectl precis ' + shell('clusterqueue/' + self.spec.clusterQueue)]"
    - {state: Unknown, message: Kueue has not reported on it}
  columns:
    - {name: ClusterQueue, jsonPath: .spec.clusterQueue}
    - {name: Admitted, type: integer, jsonPath: .status.admittedWorkloads}
    - {name: Pending, type: integer, jsonPath: .status.pendingWorkloads}
    - {name: Flavors, expression: "variables.reserved.map(f, f.name)"}
  fields:
    - {name: ClusterQueue, jsonPath: .spec.clusterQueue}
    - {name: Weight, jsonPath: .spec.fairSharing.weight}
    - name: Flavors
      eachExpression: variables.flavors
      limit: 20
      columns:
        - {name: Flavor, jsonPath: .name}
        - {name: Topology, expression: "item.spec.?topologyName.or(item.spec.?topology.name)"}
        - {name: Taints, expression: "item.spec.nodeTaints.map(t, taint(t))"}
        - {name: Node labels, type: selector, jsonPath: .spec.nodeLabels}
    - name: Quota
      eachExpression: variables.quota
      limit: 20
      columns:
        - {name: Flavor, jsonPath: .flavor}
        - {name: Resource, jsonPath: .resource}
        - {name: Used here, type: quantity, jsonPath: .usedHere}
        - {name: All used/Quota, type: usage, expression: "[item.used, item.nominal]"}
        - {name: Quota, type: quantity, jsonPath: .nominal, when: "!has(item.used)"}
        - {name: Free now, type: quantity, jsonPath: .free}
    - name: Holding quota
      eachExpression: variables.queue.holders
      limit: 10
      columns:
        - {name: Job, jsonPath: .job}
        - {name: Workload, jsonPath: .workload, priority: 1}
        - {name: State, jsonPath: .state}
        - {name: Priority, jsonPath: .priority}
        - {name: For, type: age, jsonPath: .since}
        - {name: Holds, jsonPath: .requests}
        - {name: Note, jsonPath: .reason}
    - name: Waiting
      eachExpression: variables.canStart
      limit: 10
      columns: &waiting
        - {name: Place, jsonPath: .place}
        - {name: Job, jsonPath: .job}
        - {name: Workload, jsonPath: .workload, priority: 1}
        - {name: Priority, jsonPath: .priority}
        - {name: Age, type: date, jsonPath: .since}
        - {name: Wants, jsonPath: .requests}
        - {name: Reason, jsonPath: .reason}
    - name: Cannot start
      eachExpression: variables.cannotStart
      limit: 10
      columns: *waiting
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: multikueueclusters.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [MultiKueueCluster]
    shortNames: {MultiKueueCluster: [mkc]}
  otherReleases: [.spec.kubeConfig, .spec.clusterProfileRef]
  related:
    - {name: configs, group: kueue.x-k8s.io, kind: MultiKueueConfig, filter: self.metadata.name in item.spec.clusters}
  variables:
    - name: source
      expression: >-
        [self.spec.?clusterSource.kubeConfig.or(self.spec.?kubeConfig)
           .optMap(config, config.?locationType.orValue('Secret') + ' ' + config.location),
         self.spec.?clusterSource.clusterProfileRef.or(self.spec.?clusterProfileRef)
           .optMap(profile, 'ClusterProfile ' + profile.name)].compact().join(', ')
  states:
    - {when: "condition(self, 'Active').status == 'True'", state: Ready, message: connected}
    - when: condition(self, 'Active').status == 'False'
      state: Blocked
      messageExpression: "['not connected', condition(self, 'Active').?message]"
      nextExpression: "'Check the credentials in ' + variables.source + ', and that the worker cluster can be reached.'"
    - {state: Unknown, message: Kueue has not reported on it}
  columns:
    - {name: Source, expression: variables.source}
  fields:
    - {name: Source, expression: variables.source}
    - {name: Used by, expression: "related.configs.map(config, config.metadata.name)", default: no MultiKueueConfig}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: multikueueconfigs.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [MultiKueueConfig]
    shortNames: {MultiKueueConfig: [mkconf]}
  related:
    - {name: clusters, group: kueue.x-k8s.io, kind: MultiKueueCluster, refs: self.spec.clusters}
  variables:
    - {name: connected, expression: "size(related.clusters.filter(cluster, state(cluster) == 'Ready'))"}
    - {name: tally, expression: "text(variables.connected) + ' of ' + count(size(self.spec.clusters), 'worker cluster') + ' connected'"}
  states:
    - {when: variables.connected == 0, state: Blocked, messageExpression: variables.tally}
    - {when: variables.connected > 0, state: Ready, messageExpression: variables.tally}
  columns:
    - {name: Clusters, jsonPath: .spec.clusters}
  fields:
    - {name: Quota, jsonPath: .spec.quotaManagement}
    - name: Clusters
      each: .spec.clusters[*]
      variables:
        - {name: found, expression: "related.clusters.filter(cluster, cluster.metadata.name == item)"}
      columns:
        - {name: Cluster, expression: item}
        - {name: State, expression: "state(variables.found[0])", default: missing}
        - {name: Message, expression: "message(variables.found[0])"}
---
# Kyverno's MutatingPolicy. Its state and first fields come from kyverno-cel.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: mutatingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [MutatingPolicy, NamespacedMutatingPolicy]
    shortNames: {MutatingPolicy: [mpol], NamespacedMutatingPolicy: [nmpol]}
  extends: kyverno-cel
  hide: [Action, Background]
  functions:
    # Each JSONPatch{...} in an expression, as "add /path = value". The regex allows for three levels of braces in it.
    - name: operations
      params: [source]
      expression: >-
        oneLine(source).findAll(r'JSONPatch ?\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}')
          .map(patch, built(patch).replaceRegex(r'^\{op: ?["\x27]([a-z]+)["\x27], ?path: ?(.*?),?\}$', '$1 $2')
            .replaceRegex('^(.*?), ?value: ?', '$1 = ').replaceRegex('^([a-z]+) "([^"]*)"( =|$)', '$1 $2$3').cut(200))
    # Long CEL is mostly guards, so its start would not show what it does.
    - name: isReduced
      params: [source]
      expression: >-
        !isWide() && size(built(source)) > 200 && size(operations(source)) > 0
        && size(operations(source)) == size(source.findAll(r'JSONPatch[ \n]*\{'))
  variables:
    - name: mutations
      expression: >-
        asList(self.?spec.mutations).map(m, text(m.?applyConfiguration.expression.or(m.?jsonPatch.expression)))
          .map(source, {'source': source, 'isReduced': isReduced(source)})
  columns:
    - {name: Existing, type: boolean, expression: "enabled('mutateExisting', false)"}
  fields:
    - name: Targets
      type: lines
      expression: >-
        cel.bind(targets, self.spec.?targetMatchConstraints.orValue({}),
          matching(targets) + [code(targets.?expression)] + excluded(targets).map(line, 'except ' + line))
        + celConditions(self.spec.?targetMatchConditions).map(line, 'where ' + line)
    - name: Patches
      type: lines
      limit: 12
      expression: >-
        variables.mutations.map(m, m.isReduced ? operations(m.source) : [built(m.source)]).flatten().distinct()
    - name: Left out
      when: variables.mutations.exists(m, m.isReduced)
      expression: "'the CEL that decides which patches apply; -o wide shows it'"
    - name: Options
      expression: >-
        [enabled('mutateExisting', false) ? 'also for existing resources' : '',
         self.spec.?reinvocationPolicy.orValue('') == 'IfNeeded' ? 'runs again after other mutations' : '',
         self.spec.?evaluation.skipBackgroundRequests.orValue(true) ? '' : "also on Kyverno's own background requests"]
    - {name: Exceptions, type: lines, limit: 10, expression: variables.exceptions}
    - {name: Results, expression: variables.results}
    - name: Failing
      eachExpression: variables.failing
      limit: 10
      columns:
        - {name: Resource, expression: "resourceName(item.scope)"}
        - {name: Result, jsonPath: .result.result}
        - {name: Message, jsonPath: .result.message}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: orders.acme.cert-manager.io
spec:
  match:
    group: acme.cert-manager.io
    kinds: [Order]
  extends: cert-manager-common
  related:
    - {name: challenges, group: acme.cert-manager.io, kind: Challenge, ownedBy: "variables.phase == 'valid' ? [] : [self]"}
  variables:
    - {name: phase, expression: "self.?status.?state.orValue('')"}
    - {name: stuck, expression: "related.challenges.filter(c, needsAPerson(c))"}
  states:
    - when: variables.phase == 'valid'
      state: Finished
      message: the ACME server issued the certificate
    - when: variables.phase in ['invalid', 'errored', 'expired']
      state: Failed
      messageExpression: "['the order is ' + variables.phase, self.status.?reason.orValue('')]"
      nextExpression: variables.stuck.map(c, look(c))
    - when: size(variables.stuck) > 0
      state: Blocked
      messageExpression: message(variables.stuck[0])
      nextExpression: look(variables.stuck[0])
    # To ACME, "ready" means ready to be signed.
    - when: variables.phase in ['ready', 'processing']
      state: Progressing
      message: every domain is validated, and the certificate is being signed
    - when: variables.phase == 'pending'
      state: Progressing
      message: its domains are being validated
  columns:
    - {name: Domains, jsonPath: ".spec.dnsNames[*]"}
    - {name: Issuer, jsonPath: .spec.issuerRef.name}
  fields:
    - {name: Domains, jsonPath: ".spec.dnsNames[*]", limit: 10}
    - {name: Issuer, expression: variables.issuerAndState}
    - {name: URL, jsonPath: .status.url}
    - name: Challenges
      eachExpression: related.challenges
      limit: 10
      columns:
        - {name: Name, jsonPath: .metadata.name}
        - {name: State, expression: state(item)}
        - {name: Message, expression: message(item)}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: podgroups.scheduling.volcano.sh
spec:
  match:
    group: scheduling.volcano.sh
    kinds: [PodGroup]
    shortNames: {PodGroup: [pg]}
  extends: volcano-common
  variables:
    - {name: phase, expression: "self.?status.?phase.orValue('')"}
    - {name: isWaiting, expression: "variables.phase in ['Pending', 'Inqueue']"}
    # The scheduler never clears this condition, so it counts only while the group waits.
    - {name: why, expression: "isTrue(self, 'Unschedulable') ? said(condition(self, 'Unschedulable')) : ''"}
    - {name: needs, expression: "self.spec.?minResources.orValue({})"}
    - {name: ceiling, expression: "related.queue[0].spec.?capability.orValue({})"}
    - name: tooLarge
      expression: variables.needs.filter(r, r in variables.ceiling && quantity(variables.needs[r]) > quantity(variables.ceiling[r]))
  states:
    - when: variables.isWaiting && variables.queueProblem != ''
      state: Blocked
      messageExpression: variables.queueProblem
      next: kubectl get queues.scheduling.volcano.sh
    - when: variables.isWaiting && size(variables.tooLarge) > 0
      state: Blocked
      messageExpression: >-
        variables.tooLarge.map(r, 'needs ' + text(variables.needs[r]) + ' ' + r + ', and the queue ' + variables.queue
          + ' may never hold more than ' + text(variables.ceiling[r]))
      next: Waiting will not help. Ask for less, use another queue, or raise the queue's capability.
    - when: variables.isWaiting
      state: Waiting
      messageExpression: >-
        [variables.phase == 'Pending' ? 'the queue ' + variables.queue + ' has not let it in' : 'its Pods are not all placed', variables.why]
    - when: variables.phase == 'Unknown'
      state: Blocked
      messageExpression: "['some of its Pods run, and the rest cannot be placed', variables.why]"
    - when: variables.phase == 'Running'
      state: Running
      messageExpression: count(self.status.?running.orValue(0), 'Pod') + ' running'
    # The phase is Completed once its Pods have ended, well or not.
    - when: variables.phase == 'Completed' && self.status.failed > 0
      state: Failed
      messageExpression: count(self.status.failed, 'Pod') + ' failed'
    - {when: variables.phase == 'Completed', state: Finished, message: its Pods have ended}
  columns:
    - {name: Queue, expression: variables.queue}
    - {name: Phase, jsonPath: .status.phase}
    - {name: Running, type: usage, expression: "[self.status.?running.orValue(0), self.spec.minMember]"}
  fields:
    - {name: For, expression: "self.metadata.ownerReferences.map(o, o.kind + ' ' + o.name)"}
    - {name: Queue, expression: variables.queueAndState}
    - {name: Priority, jsonPath: .spec.priorityClassName}
    - {name: Gang, expression: "count(self.spec.minMember, 'Pod')"}
    - name: Needs
      eachExpression: variables.needs.map(r, r)
      columns:
        - {name: Resource, expression: item}
        - {name: Wants, type: quantity, expression: "variables.needs[item]"}
        - {name: Queue holds, type: quantity, expression: "related.queue[0].status.allocated[item]"}
        - {name: Of at most, type: quantity, expression: "variables.ceiling[item]"}
---
# The PolicyException of ClusterPolicies and Policies. The CEL kinds have another, in policies.kyverno.io.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: policyexceptions.kyverno.io
spec:
  match:
    group: kyverno.io
    kinds: [PolicyException]
    shortNames: {PolicyException: [polex]}
  extends: kyverno-jmespath
  related:
    - name: policies
      group: kyverno.io
      refs: >-
        variables.policies.map(p, p.split('/')).map(p, size(p) == 1 ? {'kind': 'ClusterPolicy', 'name': p[0]}
          : {'kind': 'Policy', 'namespace': p[0], 'name': p[1]})
  variables:
    - {name: policies, expression: "asList(self.?spec.exceptions).map(e, text(e.?policyName)).distinct()"}
  states:
    # It has no status, and Kyverno's chart turns exceptions off by default.
    - {state: Unknown, message: it applies only if Kyverno has exceptions turned on for its namespace}
  columns:
    - {name: Policies, expression: variables.policies.cut(3)}
    - {name: Exempts, expression: exempted(self.spec)}
  fields:
    - {name: Exempts, type: lines, expression: matching(self.spec.match)}
    - {name: When, type: lines, expression: allOf(conditions(self.spec.conditions))}
    - name: From
      type: lines
      expression: "self.spec.exceptions.map(e, text(e.?policyName) + aside(say('rule ', few(e.?ruleNames))))"
    - {name: Only for, type: lines, expression: podSecurityExemptions(self.spec.podSecurity)}
    - {name: Options, when: "!self.spec.background", expression: "'not in background scans'"}
    - name: No effect
      type: lines
      expression: >-
        self.spec.exceptions
          .filter(e, related.policies.exists(p, nameOf(p.metadata) == text(e.?policyName) && !hasRule(p, e.?ruleNames)))
          .map(e, e.policyName + ' has no rule ' + few(e.?ruleNames).join(' or '))
    - name: No such policy
      expression: variables.policies.filter(name, !related.policies.exists(p, nameOf(p.metadata) == name))
---
# The PolicyException of the CEL kinds. ClusterPolicies have another, in kyverno.io.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: policyexceptions.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [PolicyException]
  extends: kyverno-common
  related:
    - {name: policies, group: policies.kyverno.io, refs: variables.clusterPolicies}
  variables:
    # A reference has no namespace, so a namespaced policy could be anywhere.
    - {name: clusterPolicies, expression: "asList(self.?spec.policyRefs).filter(p, !p.kind.startsWith('Namespaced'))"}
  states:
    - when: timestamp(self.spec.expiresAt) < now
      state: Finished
      messageExpression: "'expired ' + relative(self.spec.expiresAt) + ', so it exempts nothing'"
    # It has no status, and Kyverno's chart turns exceptions off by default.
    - {state: Unknown, message: it applies only if Kyverno has exceptions turned on for its namespace}
  columns:
    - {name: Policies, expression: "self.spec.policyRefs.map(p, p.name).cut(3)"}
    - {name: Expires, type: date, jsonPath: .spec.expiresAt}
  fields:
    - {name: Exempts, expression: exemption(self.spec)}
    - {name: When, type: lines, expression: "chain('and', celConditions(self.spec.matchConditions))"}
    - {name: From, type: lines, expression: "self.spec.policyRefs.map(p, resourceName(p))"}
    - {name: Expires, type: date, jsonPath: .spec.expiresAt}
    - {name: Reported as, when: self.spec.reportResult != 'skip', jsonPath: .spec.reportResult}
    - {name: Mode, when: self.spec.evaluationMode != 'Kubernetes', jsonPath: .spec.evaluationMode}
    - {name: Properties, jsonPath: .spec.properties}
    - name: No such policy
      expression: >-
        variables.clusterPolicies.map(ref, resourceName(ref))
          .filter(name, !related.policies.exists(p, p.kind + ' ' + p.metadata.name == name))
---
# Policy reports. Kyverno writes one for each resource, named by its UID, with the results of every policy.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: policyreports.wgpolicyk8s.io
spec:
  match:
    group: wgpolicyk8s.io
    kinds: [PolicyReport, ClusterPolicyReport]
    shortNames: {PolicyReport: [polr], ClusterPolicyReport: [cpolr]}
  functions:
    - name: resourceName
      params: [ref]
      expression: "(text(ref.?kind) + ' ' + [text(ref.?namespace), text(ref.?name)].compact().join('/')).trim()"
    - name: check
      params: [result]
      expression: "[text(result.?policy), text(result.?rule)].compact().distinct().join(': ')"
    - name: withResult
      params: [result]
      expression: having(variables.report.?results, 'result', result)
    # The list may be shorter than the summary says, and the summary may be missing.
    - name: total
      params: [result]
      expression: math.greatest(variables.report.?summary[?result].orValue(0), size(withResult(result)))
  variables:
    - {name: report, expression: self}
    - {name: resource, expression: "resourceName(self.?scope)"}
    - name: totals
      expression: "['fail', 'error', 'warn', 'pass', 'skip'].map(r, total(r) > 0, text(total(r)) + ' ' + r).join(', ')"
  states:
    - {when: total('fail') + total('error') > 0, state: Failed, messageExpression: variables.totals}
    - {when: total('pass') + total('warn') + total('skip') > 0, state: Ready, messageExpression: variables.totals}
    - {state: Unknown, message: it has no results}
  columns:
    - {name: Resource, expression: variables.resource}
    - {name: Pass, type: integer, expression: total('pass')}
    - {name: Fail, type: integer, expression: total('fail')}
    - {name: Warn, type: integer, expression: total('warn')}
    - {name: Error, type: integer, expression: total('error')}
    - {name: Skip, type: integer, expression: total('skip')}
    - name: Failing
      expression: (withResult('fail') + withResult('error')).map(r, text(r.?policy)).distinct().cut(2)
  fields:
    - {name: Resource, expression: variables.resource}
    - {name: Selector, type: selector, jsonPath: .scopeSelector}
    - name: Findings
      eachExpression: withResult('fail') + withResult('error') + withResult('warn')
      limit: 20
      titleExpression: >-
        check(item) + ' (' + item.result + (has(item.severity) ? ', severity ' + item.severity : '') + ')'
      fields:
        - {name: Resources, limit: 5, expression: "item.resources.map(r, resourceName(r))"}
        - {name: Message, expression: squash(item.message)}
        - {name: Properties, priority: 1, jsonPath: .properties}
    - name: Skipped
      type: lines
      limit: 10
      expression: >-
        withResult('skip').map(r, check(r)
          + (has(r.properties.exceptions) ? ' (exception ' + r.properties.exceptions + ')' : '')).distinct()
    - {name: Passed, limit: 10, expression: "withResult('pass').map(r, text(r.?policy)).distinct()"}
    - name: Not listed
      expression: >-
        ['fail', 'error', 'warn', 'pass', 'skip'].map(r, total(r) > size(withResult(r)),
          text(total(r) - size(withResult(r))) + ' ' + r)
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: provisioningrequestconfigs.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [ProvisioningRequestConfig]
    shortNames: {ProvisioningRequestConfig: [prc]}
  related:
    - name: checks
      group: kueue.x-k8s.io
      kind: AdmissionCheck
      filter: item.spec.parameters.kind == self.kind && item.spec.parameters.name == self.metadata.name
  states:
    - {state: Ready, messageExpression: "'used by ' + count(size(related.checks), 'AdmissionCheck')"}
  columns:
    - {name: Class, jsonPath: .spec.provisioningClassName}
    - {name: Resources, jsonPath: .spec.managedResources, default: all}
  fields:
    - {name: Class, jsonPath: .spec.provisioningClassName}
    - {name: Resources, jsonPath: .spec.managedResources, default: all}
    - {name: Parameters, jsonPath: .spec.parameters}
    - name: Retries
      expression: >-
        cel.bind(retry, self.spec.retryStrategy, text(retry.backoffLimitCount) + ', after '
          + text(retry.backoffBaseSeconds) + 's and doubling up to ' + text(retry.backoffMaxSeconds) + 's')
    - {name: Merges pod sets, jsonPath: .spec.podSetMergePolicy}
    - {name: Used by, expression: "related.checks.map(check, check.metadata.name)"}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: queues.scheduling.volcano.sh
spec:
  match:
    group: scheduling.volcano.sh
    kinds: [Queue]
    shortNames: {Queue: [q]}
  extends: common
  related:
    - name: podGroups
      group: scheduling.volcano.sh
      kind: PodGroup
      allNamespaces: true
      onDemand: true
      filter: item.spec.?queue.orValue('default') == self.metadata.name && item.?status.?phase.orValue('') != 'Completed'
  variables:
    - {name: allocated, expression: "self.?status.?allocated.orValue({})"}
    - {name: capability, expression: "self.?spec.?capability.orValue({})"}
    - name: full
      expression: variables.capability.filter(r, r in variables.allocated && quantity(variables.allocated[r]) >= quantity(variables.capability[r]))
  states:
    - when: self.status.state == 'Open' && !has(self.metadata.deletionTimestamp)
      state: Ready
      messageExpression: "['open', size(variables.full) > 0 ? 'it has no ' + variables.full.join(' or ') + ' left' : '']"
    - when: self.status.state in ['Closed', 'Closing']
      state: Suspended
      messageExpression: "self.status.state.lowerAscii() + ', so it starts no job'"
      nextExpression: "'vcctl queue operate -a open -n ' + shell(self.metadata.name)"
  columns:
    - {name: Parent, jsonPath: .spec.parent}
    - {name: Weight, jsonPath: .spec.weight}
    - {name: Allocated, expression: "variables.allocated.filter(r, quantity(variables.allocated[r]) > 0.0).map(r, r + '=' + formatQuantity(variables.allocated[r]))"}
  fields:
    - {name: Parent, jsonPath: .spec.parent}
    - {name: Weight, jsonPath: .spec.weight}
    - {name: Priority, jsonPath: .spec.priority}
    - {name: Reclaimable, jsonPath: .spec.reclaimable}
    # Not every release keeps these counts.
    - name: PodGroups
      expression: "['running', 'inqueue', 'pending', 'unknown'].filter(k, self.status[?k].orValue(0) > 0).map(k, string(self.status[k]) + ' ' + k)"
    - name: Resources
      eachExpression: >-
        [variables.capability, variables.allocated, self.spec.?deserved.orValue({}), self.spec.?guarantee.?resource.orValue({})]
        .map(amounts, amounts.map(r, r)).flatten().distinct().sort()
      columns:
        - {name: Resource, expression: item}
        - {name: Allocated, type: quantity, expression: "variables.allocated[item]"}
        - {name: Guaranteed, type: quantity, expression: "self.spec.guarantee.resource[item]"}
        - {name: Deserved, type: quantity, expression: "self.spec.deserved[item]"}
        - {name: Capability, type: quantity, expression: "variables.capability[item]"}
    - name: In it
      eachExpression: related.podGroups.sortBy(g, g.metadata.?creationTimestamp.orValue(''))
      limit: 15
      columns:
        - {name: PodGroup, expression: "item.metadata.namespace + '/' + item.metadata.name"}
        - {name: Phase, jsonPath: .status.phase}
        - {name: Age, type: age, jsonPath: .metadata.creationTimestamp}
        - {name: Needs, jsonPath: .spec.minResources}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: rayclusters.ray.io
spec:
  match: {group: ray.io, kinds: [RayCluster]}
  extends: queued-job
  related:
    - {name: pods, kind: Pod, selector: "{'ray.io/cluster': self.metadata.name}"}
  variables:
    - name: workers
      expression: "text(self.?status.readyWorkerReplicas.orValue(0)) + '/' + text(self.?status.desiredWorkerReplicas.orValue(0))"
  states:
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - {when: holds('ReplicaFailure'), state: Blocked, messageExpression: said('ReplicaFailure')}
    - {when: self.status.state == 'failed', state: Failed, messageExpression: self.status.reason}
    - when: "condition(self, 'HeadPodReady').status == 'False'"
      state: Progressing
      messageExpression: "['its head Pod is not ready', said('HeadPodReady')]"
    - when: self.status.?readyWorkerReplicas.orValue(0) < self.status.desiredWorkerReplicas
      state: Progressing
      messageExpression: variables.workers + ' workers ready'
    - {when: "self.status.?state.orValue('') == 'ready' || holds('HeadPodReady')", state: Running}
  columns:
    - {name: Workers, expression: variables.workers}
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - name: Workers
      limit: 4
      expression: >-
        self.spec.workerGroupSpecs.map(group, group.groupName + ' (' + text(group.?replicas.orValue(0))
          + (self.spec.?enableInTreeAutoscaling.orValue(false)
              ? ', scales ' + text(group.?minReplicas.orValue(0)) + ' to ' + text(group.?maxReplicas.orValue('any')) : '') + ')')
    - {name: Head, jsonPath: .status.head.serviceName}
    - {name: Images, expression: "images([self.spec.headGroupSpec.template])", limit: 3}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: rayjobs.ray.io
spec:
  match: {group: ray.io, kinds: [RayJob]}
  extends: queued-job
  related:
    - name: pods
      kind: Pod
      selector: "self.status.rayClusterName == '' ? null : {'ray.io/cluster': self.status.rayClusterName}"
  variables:
    - {name: stage, expression: "self.?status.jobDeploymentStatus.orValue('')"}
  states:
    - when: variables.stage in ['Failed', 'ValidationFailed'] || self.status.jobStatus == 'FAILED'
      state: Failed
      messageExpression: "[self.status.?reason, cut(squash(self.status.?message), 300)]"
    - {when: "self.status.jobStatus == 'STOPPED'", state: Finished, message: it was stopped}
    - {when: "variables.stage == 'Complete'", state: Finished, message: succeeded}
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - {when: "self.status.jobStatus == 'RUNNING'", state: Running}
    - {when: "variables.stage == 'Waiting'", state: Waiting, message: for its user to submit the Ray job}
    - {when: "variables.stage != ''", state: Progressing, messageExpression: "'its deployment is ' + variables.stage"}
  columns:
    - {name: Cluster, jsonPath: .status.rayClusterName, priority: 1}
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - {name: Ray job, expression: "[self.status.?jobId, self.status.?jobStatus].compact()"}
    - {name: Cluster, jsonPath: .status.rayClusterName}
    - {name: Dashboard, jsonPath: .status.dashboardURL}
    - {name: Images, expression: "images([self.spec.rayClusterSpec.headGroupSpec.template])", limit: 3}
---
# OpenReports, which Kyverno can write in place of policy reports. They have the same shape.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: reports.openreports.io
spec:
  match:
    group: openreports.io
    kinds: [Report, ClusterReport]
    shortNames: {Report: [reps], ClusterReport: [creps]}
  extends: policyreports.wgpolicyk8s.io
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: resourceflavors.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [ResourceFlavor]
    shortNames: {ResourceFlavor: [rf, flavor, flavors]}
  related:
    - name: queues
      group: kueue.x-k8s.io
      kind: ClusterQueue
      filter: item.spec.resourceGroups.exists(group, group.flavors.exists(f, f.name == self.metadata.name))
    - {name: topology, group: kueue.x-k8s.io, kind: Topology, refs: "[self.spec.topologyName]"}
    - {name: nodes, kind: Node, selector: self.spec.nodeLabels, onDemand: true}
  variables:
    - {name: taints, expression: "self.spec.nodeTaints.map(t, t.key + (isEmpty(t.?value) ? '' : '=' + t.value) + ':' + t.effect)"}
  states:
    - when: has(self.spec.topologyName) && size(related.topology) == 0
      state: Blocked
      messageExpression: "'its Topology ' + self.spec.topologyName + ' does not exist, so its ClusterQueues admit nothing'"
      next: An admin must create the Topology.
    - when: has(self.metadata.deletionTimestamp)
      state: Progressing
      message: it is deleted once no ClusterQueue uses it
    - {state: Ready, messageExpression: "'used by ' + count(size(related.queues), 'ClusterQueue')"}
  columns:
    - {name: Node labels, type: selector, jsonPath: .spec.nodeLabels}
    - {name: Taints, expression: variables.taints}
    - {name: Topology, jsonPath: .spec.topologyName}
  fields:
    - {name: Node labels, type: selector, jsonPath: .spec.nodeLabels, default: none (any node)}
    - {name: Taints, expression: variables.taints}
    - {name: Tolerates, expression: "self.spec.tolerations.map(t, t.?key.orValue('every taint'))"}
    - {name: Topology, jsonPath: .spec.topologyName}
    - {name: Nodes, when: has(self.spec.nodeLabels), expression: size(related.nodes)}
    - name: Quota
      limit: 20
      eachExpression: >-
        related.queues.map(q, q.spec.resourceGroups.map(group, group.flavors.having('name', self.metadata.name).map(f,
          f.resources.map(r, {'queue': q.metadata.name, 'resource': r.name, 'quota': r.nominalQuota,
            'used': q.?status.flavorsReservation.having('name', f.name)[?0].?resources.having('name', r.name)[?0].?total.orValue(0)
          })))).flatten(3)
      columns:
        - {name: ClusterQueue, jsonPath: .queue}
        - {name: Resource, jsonPath: .resource}
        - {name: Used/Quota, type: usage, expression: "[item.used, item.quota]"}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: rollouts.argoproj.io
spec:
  match:
    group: argoproj.io
    kinds: [Rollout]
    shortNames: {Rollout: [ro]}
  extends: common
  functions:
    - name: plugin
      params: [verb]
      expression: "'kubectl argo rollouts ' + verb + ' ' + shell(self.metadata.name) + inNamespace(self)"
    - name: stepInWords
      params: [step]
      expression: >-
        has(step.setWeight) ? string(step.setWeight) + '%'
        : has(step.pause) ? phrase(['pause', text(step.pause.?duration.orValue(''))])
        : step.map(key, key).join('+')
  related:
    # Those of the revision that is being rolled out.
    - name: analyses
      group: argoproj.io
      kind: AnalysisRun
      ownedBy: "variables.isUpdating ? [self] : []"
      filter: item.metadata.labels['rollouts-pod-template-hash'] == self.status.currentPodHash
    - name: replicaSets
      group: apps
      kind: ReplicaSet
      ownedBy: "variables.isUpdating ? [self] : []"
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
    - {when: variables.isStale, state: Progressing, message: its controller has not seen the latest change}
    - when: self.status.abort
      state: Failed
      messageExpression: >-
        ['the update was aborted', size(variables.failedAnalyses) > 0 ? message(variables.failedAnalyses[0]) : self.status.?message.orValue('')]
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
        'paused ' + variables.atStep + ' for ' + text(variables.steps[variables.index].pause.duration)
        + ', since ' + relative(self.status.pauseConditions[0].startTime)
    - when: "'BlueGreenPause' in variables.pauses && self.spec.strategy.blueGreen.autoPromotionSeconds > 0 && self.spec.strategy.blueGreen.?autoPromotionEnabled.orValue(true)"
      state: Waiting
      messageExpression: "'the preview is promoted after ' + string(self.spec.strategy.blueGreen.autoPromotionSeconds) + 's'"
    - when: size(variables.pauses) > 0
      state: Suspended
      messageExpression: phrase(['paused', variables.atStep, 'until someone promotes it'])
      nextExpression: plugin('promote')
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
        - {name: Role, expression: "variables.hash == self.status.currentPodHash ? 'new' : variables.hash == self.status.?stableRS.orValue('') ? 'stable' : 'old'"}
        - {name: Ready, type: usage, expression: "[item.?status.?readyReplicas.orValue(0), item.spec.replicas]"}
        - {name: Images, jsonPath: ".spec.template.spec.containers[*].image"}
    - name: Analyses
      eachExpression: related.analyses
      limit: 5
      columns:
        - {name: Name, jsonPath: .metadata.name}
        - {name: Phase, jsonPath: .status.phase}
        - {name: Age, type: age, jsonPath: .metadata.creationTimestamp}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: routes.gateway.networking.k8s.io
spec:
  match:
    group: gateway.networking.k8s.io
    kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
  extends: common
  functions:
    # A reference with what is not the default: "infra/edge#https", "Service web:80".
    - name: spell
      params: [ref, usualKind]
      expression: >-
        (ref.?kind.orValue(usualKind) == usualKind ? '' : ref.kind + ' ')
        + (has(ref.namespace) && ref.namespace != self.metadata.?namespace.orValue('') ? ref.namespace + '/' : '')
        + ref.name + (has(ref.sectionName) ? '#' + ref.sectionName : '') + (has(ref.port) ? ':' + string(ref.port) : '')
    - name: problems
      params: [parent]
      expression: >-
        parent.?conditions.orValue([]).filter(c, c.type == 'PartiallyInvalid' ? c.status == 'True'
          : c.type in ['Accepted', 'ResolvedRefs'] && c.status == 'False' && c.?reason.orValue('') != 'Pending')
    - name: grpcMethod
      params: [method]
      expression: method.?service.orValue('*') + '/' + method.?method.orValue('*')
    - name: comparisons
      params: [prefix, list]
      expression: "list.map(h, prefix + h.name + (h.?type.orValue('Exact') == 'Exact' ? '=' : '~') + h.value).join(' ')"
    - name: matching
      params: [m]
      expression: >-
        phrase([
          !has(m.method) ? '' : type(m.method) == string ? m.method : grpcMethod(m.method),
          !has(m.path) ? '' : cel.bind(how, m.path.?type.orValue('PathPrefix'),
            (how == 'RegularExpression' ? '~' : '') + m.path.?value.orValue('/') + (how == 'PathPrefix' ? '*' : '')),
          comparisons('', m.?headers.orValue([])), comparisons('?', m.?queryParams.orValue([]))])
  related:
    - name: gateways
      group: gateway.networking.k8s.io
      kind: Gateway
      refs: variables.gatewayRefs
  variables:
    - {name: parentRefs, expression: "self.spec.?parentRefs.orValue([])"}
    - name: gatewayRefs
      expression: >-
        variables.parentRefs.filter(p, p.?kind.orValue('Gateway') == 'Gateway'
          && p.?group.orValue('gateway.networking.k8s.io') == 'gateway.networking.k8s.io')
    # What parents said of this generation. What they said of earlier ones may stay behind for ever.
    - name: answers
      expression: >-
        self.?status.?parents.orValue([]).filter(p, p.?conditions.orValue([]).exists(c,
          !has(c.observedGeneration) || c.observedGeneration >= self.metadata.?generation.orValue(0)))
    - {name: refusals, expression: "variables.answers.filter(p, size(problems(p)) > 0)"}
    # Some controllers leave the section or the port out of their answer.
    - name: silent
      expression: >-
        variables.parentRefs.filter(ref, !variables.answers.exists(p,
          spell(ref, 'Gateway') == spell(p.parentRef, 'Gateway') || spell(ref, 'Gateway').startsWith(spell(p.parentRef, 'Gateway') + '#')
          || spell(ref, 'Gateway').startsWith(spell(p.parentRef, 'Gateway') + ':')))
    - name: missing
      expression: >-
        variables.gatewayRefs.filter(ref, !related.gateways.exists(g, g.metadata.name == ref.name
          && g.metadata.?namespace.orValue('') == ref.?namespace.orValue(self.metadata.?namespace.orValue(''))))
    - {name: unprogrammed, expression: "related.gateways.filter(g, isFalse(g, 'Programmed'))"}
  states:
    - when: size(variables.refusals) > 0
      state: Failed
      message: a parent refused it
      messageExpression: >-
        variables.refusals.map(p, cel.bind(c, problems(p)[0], spell(p.parentRef, 'Gateway')
          + (c.type == 'Accepted' ? ' refused it: ' : c.type == 'ResolvedRefs' ? ' cannot resolve a reference: ' : ' dropped some rules: ')
          + said(c))).cut(3)
      nextExpression: >-
        cel.bind(steps, {
          'NotAllowedByListeners': 'Have the owner of the Gateway admit this namespace and kind in allowedRoutes.',
          'NoMatchingListenerHostname': 'Give the route a hostname that a listener of the Gateway serves.',
          'NoMatchingParent': 'Check sectionName and port in parentRefs against the listeners of the Gateway.',
          'RefNotPermitted': 'Add a ReferenceGrant in the namespace of the backend.',
          'BackendNotFound': 'Create the backend, or correct its name and port in backendRefs.'},
          variables.refusals.map(p, problems(p).map(c, steps[?c.reason].orValue(''))).flatten().distinct())
    - when: size(variables.missing) > 0
      state: Blocked
      messageExpression: variables.missing.map(ref, 'Gateway ' + spell(ref, 'Gateway') + ' does not exist')
      next: Correct parentRefs. With no namespace, a reference means the route's own.
    - when: size(variables.unprogrammed) > 0
      state: Blocked
      messageExpression: >-
        variables.unprogrammed.map(g, 'Gateway ' + g.metadata.name + ' is not programmed: ' + said(condition(g, 'Programmed')))
      nextExpression: variables.unprogrammed.map(g, look(g))
    - when: size(variables.parentRefs) == 0 && size(variables.answers) == 0
      state: Blocked
      message: it names no parent, so it gets no traffic
    - when: size(variables.silent) > 0 && (has(self.metadata.uid) || has(self.status))
      state: Waiting
      messageExpression: "'no answer to this generation from ' + variables.silent.map(ref, spell(ref, 'Gateway')).join(', ')"
      next: If this lasts, check that the parent exists and that its controller runs.
    - when: size(variables.answers) > 0 && !has(self.metadata.deletionTimestamp) && variables.answers.all(p, isTrue(p, 'Accepted') && !isFalse(p, 'Programmed'))
      state: Ready
      messageExpression: "'accepted by ' + variables.answers.map(p, spell(p.parentRef, 'Gateway')).distinct().cut(4).join(', ')"
  columns:
    - {name: Hostnames, jsonPath: ".spec.hostnames[*]"}
    - {name: Parents, expression: "variables.parentRefs.map(ref, spell(ref, 'Gateway'))"}
    - name: Backends
      priority: 1
      expression: self.spec.rules.map(r, r.?backendRefs.orValue([]).map(b, spell(b, 'Service'))).flatten().distinct()
  fields:
    - {name: Hostnames, jsonPath: ".spec.hostnames[*]", limit: 10}
    - name: Parents
      when: state(self) != 'Ready' || size(variables.answers) > 4
      eachExpression: "variables.answers + variables.silent.map(ref, {'parentRef': ref})"
      limit: 10
      columns:
        - {name: Parent, expression: "spell(item.parentRef, 'Gateway')"}
        - {name: Accepted, expression: "condition(item, 'Accepted').status", default: no answer}
        - {name: Problem, expression: "problems(item).map(c, c.reason)"}
    - name: Rules
      each: .spec.rules[*]
      limit: 20
      columns:
        - {name: Name, jsonPath: .name}
        - {name: Match, expression: "item.matches.map(m, matching(m)).compact().join(' or ')", default: anything}
        - {name: Filters, jsonPath: ".filters[*].type"}
        - {name: Timeout, jsonPath: .timeouts.request}
        - name: To
          expression: >-
            item.?backendRefs.orValue([]).map(b, spell(b, 'Service')
              + (size(item.backendRefs) > 1 || b.?weight.orValue(1) == 0 ? ' (weight ' + string(b.?weight.orValue(1)) + ')' : ''))
            + item.?filters.orValue([]).filter(f, has(f.requestRedirect)).map(f, 'redirect ' + text(f.requestRedirect))
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: secretstores.external-secrets.io
spec:
  match:
    group: external-secrets.io
    kinds: [SecretStore, ClusterSecretStore]
    shortNames: {SecretStore: [ss], ClusterSecretStore: [css]}
  extends: common
  related:
    # A ClusterSecretStore has no namespace, so for it this looks in all of them.
    - name: users
      group: external-secrets.io
      kind: ExternalSecret
      onDemand: true
      filter: >-
        item.spec.secretStoreRef.name == self.metadata.name && item.spec.secretStoreRef.?kind.orValue('SecretStore') == self.kind
  variables:
    - {name: provider, expression: "self.spec.provider.map(key, key)[0]"}
    - {name: settings, expression: "self.spec.provider[variables.provider]"}
    # Only settings that say where: some providers keep credentials or values beside them.
    - name: where
      expression: >-
        ['server', 'vaultUrl', 'service', 'region', 'projectID', 'path', 'namespace', 'remoteNamespace', 'project', 'config']
        .filter(key, key in variables.settings && type(variables.settings[key]) == string)
        .map(key, key + '=' + withoutLogin(variables.settings[key]))
  states:
    - when: isFalse(self, 'Ready')
      state: Failed
      messageExpression: said(condition(self, 'Ready'))
      next: Its Events have the answer of the provider. Check the address and the login below.
    - when: reasonOf(self, 'Ready') == 'ValidationUnknown'
      state: Unknown
      message: this provider cannot be checked; its ExternalSecrets show whether it works
  columns:
    - {name: Provider, expression: variables.provider}
    - {name: Access, jsonPath: .status.capabilities}
    - {name: Where, expression: variables.where, priority: 1}
  fields:
    - {name: Provider, expression: variables.provider}
    - {name: Where, expression: variables.where}
    - name: Login
      expression: >-
        variables.settings.?auth.orValue({}).map(method, method)
        + [variables.settings.?authType.orValue(''), has(variables.settings.role) ? 'role ' + variables.settings.role : '']
    - {name: Access, jsonPath: .status.capabilities}
    - name: Open to
      when: self.kind == 'ClusterSecretStore'
      default: every namespace
      expression: >-
        self.spec.conditions.map(c, c.?namespaces.orValue([]) + c.?namespaceRegexes.orValue([]).map(r, 'names matching ' + r)
          + (has(c.namespaceSelector) ? ['namespaces with ' + selector(c.namespaceSelector)] : [])).flatten()
    - name: Used by
      eachExpression: "related.users.sortBy(e, isTrue(e, 'Ready') ? 1 : 0)"
      limit: 10
      columns:
        - {name: Namespace, jsonPath: .metadata.namespace}
        - {name: ExternalSecret, jsonPath: .metadata.name}
        - {name: Ready, expression: "condition(item, 'Ready').status"}
        - {name: Synced, type: date, jsonPath: .status.refreshTime}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: sources.source.toolkit.fluxcd.io
spec:
  match:
    group: source.toolkit.fluxcd.io
    kinds: [GitRepository, OCIRepository, HelmRepository, HelmChart, Bucket]
    shortNames: {GitRepository: [gitrepo], OCIRepository: [ocirepo], HelmRepository: [helmrepo], HelmChart: [hc]}
  extends: common
  related:
    - name: kustomizations
      group: kustomize.toolkit.fluxcd.io
      kind: Kustomization
      allNamespaces: true
      onDemand: true
      filter: >-
        item.spec.sourceRef.kind == self.kind && item.spec.sourceRef.name == self.metadata.name
        && item.spec.sourceRef.?namespace.orValue(item.metadata.namespace) == self.metadata.namespace
  variables:
    - name: target
      expression: >-
        'source ' + {'GitRepository': 'git', 'OCIRepository': 'oci', 'HelmRepository': 'helm', 'HelmChart': 'chart',
          'Bucket': 'bucket'}[self.kind] + ' ' + shell(self.metadata.name) + inNamespace(self)
    - name: from
      expression: >-
        self.kind == 'Bucket' ? self.spec.endpoint + '/' + self.spec.bucketName
        : self.kind == 'HelmChart' ? self.spec.sourceRef.kind + ' ' + self.spec.sourceRef.name
        : withoutLogin(self.spec.url)
  states:
    - when: state(self) == 'Suspended'
      state: Suspended
      messageExpression: message(self)
      nextExpression: "'flux resume ' + variables.target"
    - when: self.spec.type == 'oci' && state(self) == 'Unknown'
      state: Unknown
      message: Flux does not check an OCI HelmRepository; its HelmCharts show whether it works
    - when: state(self) == 'Failed'
      state: Failed
      messageExpression: message(self)
      nextExpression: >-
        [reasonOf(self, 'Ready') == 'AuthenticationFailed' && has(self.spec.secretRef) ? 'Check the Secret ' + self.spec.secretRef.name + '.' : '',
          'Once it is fixed: flux reconcile ' + variables.target]
    - when: state(self) == 'Ready'
      state: Ready
      messageExpression: "'at ' + short(self.status.artifact.revision)"
  columns:
    - {name: Revision, expression: short(self.status.artifact.revision)}
    - {name: Changed, type: date, jsonPath: .status.artifact.lastUpdateTime}
    - {name: From, expression: variables.from}
  fields:
    - {name: From, expression: variables.from}
    - {name: Follows, expression: "has(self.spec.chart) ? self.spec.chart + ' ' + self.spec.?version.orValue('*') : text(self.spec.ref)"}
    - {name: Still serves, when: state(self) != 'Ready', expression: short(self.status.artifact.revision)}
    - {name: Changed, type: date, jsonPath: .status.artifact.lastUpdateTime}
    - {name: Interval, type: duration, jsonPath: .spec.interval}
    - {name: Login, expression: "'Secret ' + self.spec.secretRef.name"}
    - {name: Verifies, expression: "self.spec.verify.?provider.orValue(self.spec.verify.?mode.orValue('HEAD'))", when: has(self.spec.verify)}
    - name: Kustomizations
      limit: 10
      expression: related.kustomizations.map(k, k.metadata.namespace + '/' + k.metadata.name)
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: topologies.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [Topology]
    shortNames: {Topology: [topo]}
  related:
    - {name: flavors, group: kueue.x-k8s.io, kind: ResourceFlavor, filter: item.spec.topologyName == self.metadata.name}
  variables:
    - {name: levels, expression: "self.spec.levels.map(level, level.nodeLabel).join(' > ')"}
  states:
    - {state: Ready, messageExpression: "'used by ' + count(size(related.flavors), 'ResourceFlavor')"}
  columns:
    - {name: Levels, expression: variables.levels}
  fields:
    - {name: Levels, expression: variables.levels}
    - {name: Flavors, expression: "related.flavors.map(f, f.metadata.name)"}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: trainjobs.trainer.kubeflow.org
spec:
  match: {group: trainer.kubeflow.org, kinds: [TrainJob]}
  extends: queued-job
  related:
    # A TrainJob runs as a JobSet of the same name.
    - {name: pods, kind: Pod, selector: "{'jobset.sigs.k8s.io/jobset-name': self.metadata.name}"}
  variables:
    - {name: parts, expression: "self.?status.jobsStatus.orValue([])"}
  states:
    - {when: holds('Failed'), state: Failed, messageExpression: said('Failed')}
    - {when: holds('Complete'), state: Finished, messageExpression: said('Complete')}
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - when: variables.parts.exists(p, p.ready > 0) && variables.parts.all(p, p.ready >= p.active)
      state: Running
    - {when: size(variables.parts) > 0, state: Progressing, message: not all of its Jobs are ready}
  columns:
    - {name: Runtime, jsonPath: .spec.runtimeRef.name}
    - {name: Queue, expression: variables.kueue.localQueue, priority: 1}
    - {name: Workload, expression: variables.kueue.workloads}
    - {name: Reason, expression: variables.reason}
  fields:
    - {name: Runtime, expression: "self.spec.runtimeRef.?kind.orValue('ClusterTrainingRuntime') + '/' + self.spec.runtimeRef.name"}
    - name: Trainer
      expression: "[self.spec.trainer.?numNodes.optMap(n, count(n, 'node')), self.spec.trainer.?image].compact()"
    - name: Jobs
      expression: >-
        variables.parts.map(part, part.name + ' (' + ['active', 'ready', 'succeeded', 'failed', 'suspended']
          .filter(key, part[?key].orValue(0) > 0).map(key, text(part[key]) + ' ' + key).join(', ') + ')')
---
# Kyverno's UpdateRequest: queued work of a rule that generates, or that mutates existing resources.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: updaterequests.kyverno.io
spec:
  match:
    group: kyverno.io
    kinds: [UpdateRequest]
    shortNames: {UpdateRequest: [ur]}
  extends: kyverno-common
  variables:
    # Newer releases batch several triggers in ruleContext.
    - {name: work, expression: "asList(self.?spec.ruleContext)"}
    - name: rules
      expression: ([text(self.?spec.rule)] + variables.work.map(w, text(w.?rule))).compact().distinct()
    - name: triggers
      expression: >-
        ([resourceName(self.?spec.resource)] + variables.work.map(w, resourceName(w.?trigger))).compact().distinct()
    - name: why
      expression: "[squash(self.?status.message), say('retries: ', self.?status.retryCount)].compact()"
  states:
    - when: self.status.state == 'Failed'
      state: Failed
      messageExpression: variables.why
      next: Check the logs of Kyverno's background controller, and that it may write what the rule makes.
    - when: self.status.state == 'Pending'
      state: Waiting
      messageExpression: "[\"for Kyverno's background controller\"] + variables.why"
    - {when: self.status.state == 'Completed', state: Finished}
    - {when: self.status.state == 'Skip', state: Finished, messageExpression: "['skipped'] + variables.why"}
    - {state: Unknown, message: Kyverno has not reported on it}
  columns:
    - {name: Policy, jsonPath: .spec.policy}
    - {name: Type, jsonPath: .spec.requestType}
    - {name: Trigger, expression: variables.triggers.cut(2)}
    - {name: Rules, priority: 1, expression: variables.rules}
  # The admission request is left out: it holds a whole object, which may be a Secret.
  fields:
    - {name: Policy, expression: "text(self.spec.policy) + aside(self.spec.?requestType)"}
    - {name: Rules, limit: 10, expression: variables.rules}
    - {name: Trigger, limit: 10, expression: variables.triggers}
    - name: Request
      expression: >-
        (text(self.spec.context.?admissionRequestInfo.operation)
          + say(' by ', self.spec.context.?userInfo.userInfo.username)).trim()
    - name: Deletes
      when: self.?spec.deleteDownstream.orValue(false) || variables.work.exists(w, w.?deleteDownstream.orValue(false))
      expression: "'what the rule generated'"
    - {name: Generated, limit: 10, expression: "self.status.generatedResources.map(r, resourceName(r))"}
---
# Kyverno's ValidatingPolicy. Its state and first fields come from kyverno-cel.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: validatingpolicies.policies.kyverno.io
spec:
  match:
    group: policies.kyverno.io
    kinds: [ValidatingPolicy, NamespacedValidatingPolicy]
    shortNames: {ValidatingPolicy: [vpol], NamespacedValidatingPolicy: [nvpol]}
  extends: kyverno-cel
  fields:
    - {name: Requires, type: lines, limit: 20, expression: celChecks(self.spec.validations)}
    - {name: Message, type: lines, expression: celMessages(self.spec.validations)}
    - {name: Exceptions, type: lines, limit: 10, expression: variables.exceptions}
    - {name: Results, expression: variables.results}
    - name: Failing
      eachExpression: variables.failing
      limit: 10
      columns:
        - {name: Resource, expression: "resourceName(item.scope)"}
        - {name: Result, jsonPath: .result.result}
        - {name: Message, jsonPath: .result.message}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: workloadpriorityclasses.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [WorkloadPriorityClass]
    shortNames: {WorkloadPriorityClass: [wpc]}
  related:
    - {name: classes, group: kueue.x-k8s.io, kind: WorkloadPriorityClass}
  functions:
    - name: ranked
      params: [classes]
      expression: classes.sortBy(c, -c.value).map(c, c.metadata.name + ' (' + text(c.value) + ')')
  states:
    - {state: Ready, messageExpression: "'priority ' + text(self.value)"}
  columns:
    - {name: Value, type: integer, jsonPath: .value}
    - {name: Description, jsonPath: .description}
  fields:
    - {name: Description, jsonPath: .description}
    - {name: Goes after, expression: "ranked(related.classes.filter(c, c.value > self.value))"}
    - {name: Goes before, expression: "ranked(related.classes.filter(c, c.value < self.value))"}
    - {name: Label, expression: "'kueue.x-k8s.io/priority-class=' + self.metadata.name"}
---
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: workloads.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [Workload]
    shortNames: {Workload: [kwl, kueueworkload, kueueworkloads, wl]}
  # The verdict, queue, quota and Pods come from the job diagnosis.
  variables:
    - {name: kueue, expression: kueue(self)}
  columns:
    - {name: Job type, expression: variables.kueue.job.type}
    - {name: Job name, expression: variables.kueue.job.name}
    - {name: LocalQueue, jsonPath: .spec.queueName}
    - {name: ClusterQueue, expression: variables.kueue.clusterQueue}
    - {name: State, expression: state(self)}
    - {name: Place, expression: variables.kueue.place}
    - {name: Priority, jsonPath: .spec.priority, priority: 1}
    - {name: Reason, expression: variables.kueue.reason}
  fields:
    - name: Pod sets
      limit: 5
      expression: >-
        self.spec.podSets.map(set, set.name + ' (' + (has(set.minCount) ? text(set.minCount) + ' to ' : '')
          + text(set.?count.orValue(1))
          + (has(set.topologyRequest.required) ? ', in one ' + set.topologyRequest.required : '') + ')')
    - {name: Checks, expression: "self.status.admissionChecks.map(check, check.name + ' ' + check.state)"}
    - {name: Time limit, type: duration, jsonPath: .spec.maximumExecutionTimeSeconds}
    - name: Conditions
      priority: 1
      each: .status.conditions[*]
      columns:
        - {name: Type, jsonPath: .type}
        - {name: Status, jsonPath: .status}
        - {name: For, type: age, jsonPath: .lastTransitionTime}
        - {name: Reason, jsonPath: .reason}
        - {name: Message, jsonPath: .message}
