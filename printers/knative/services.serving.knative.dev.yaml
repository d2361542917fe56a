apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: services.serving.knative.dev
spec:
  # A Service is a Configuration and a Route in one, and has the fields of both.
  match:
    group: serving.knative.dev
    kinds: [Service, Configuration, Route]
    shortNames: {Service: [ksvc, kservice], Configuration: [config, cfg], Route: [rt]}
  imports: [knative-common]
  related:
    - name: revisions
      group: serving.knative.dev
      kind: Revision
      refs: (variables.serving.map(t, t.revisionName) + [variables.newest]).compact().distinct()
    # The walk takes all but the newest Revision for history, so it is given only those that are unwell.
    - name: suspects
      group: serving.knative.dev
      kind: Revision
      role: parts
      refs: related.revisions.map(r, r.metadata.name)
      filter: state(item) != 'Ready'
  variables:
    - {name: newest, expression: "self.?status.?latestCreatedRevisionName.orValue('')"}
    - {name: traffic, expression: "self.?status.?traffic.orValue([])"}
    - {name: serving, expression: "variables.traffic.filter(t, t.?percent.orValue(0) > 0)"}
    - name: shares
      expression: variables.serving.map(t, string(t.percent) + '% to ' + t.revisionName).cut(3).join(', ')
    - name: newestIsIdle
      expression: variables.newest != '' && size(variables.serving) > 0 && !variables.serving.exists(t, t.revisionName == variables.newest)
  states:
    - when: >-
        variables.isLive && isFalse(self, 'Ready') && reasonOf(self, 'Ready') in ['RevisionFailed', 'RevisionMissing']
        && related.suspects.exists(r, needsAPerson(r))
      state: Failed
      messageExpression: "'a revision has failed' + (variables.shares == '' ? '' : ', and it still sends ' + variables.shares)"
    - when: variables.isLive && isFalse(self, 'Ready')
      state: Failed
      messageExpression: >-
        [said(condition(self, isFalse(self, 'ConfigurationsReady') ? 'ConfigurationsReady' : 'Ready')).cut(600),
          variables.shares == '' ? '' : 'it still sends ' + variables.shares]
    - when: variables.isLive && reasonOf(self, 'Ready') == 'IngressNotConfigured'
      state: Waiting
      message: no networking layer has taken up its ingress
      next: If this lasts, check that one is installed, such as Kourier, and that ingress-class in the ConfigMap config-network names it.
      progressDeadlineSeconds: 600
    - when: variables.isLive && reasonOf(self, 'Ready') == 'Uninitialized'
      state: Waiting
      messageExpression: said(condition(self, 'Ready'))
      next: If this lasts, read the log of the networking layer's controller. It probes the gateway's Pods, and must reach them.
      progressDeadlineSeconds: 600
    - when: variables.isLive && isTrue(self, 'Ready')
      state: Ready
      messageExpression: >-
        [variables.shares, variables.newestIsIdle ? 'the newest revision, ' + variables.newest + ', gets none' : '',
          reasonOf(self, 'CertificateProvisioned') == 'HTTPDowngrade' ? 'it serves plain HTTP, as its certificate is not ready' : '']
  columns:
    - {name: URL, jsonPath: .status.url}
    - {name: Serving, expression: "variables.serving.map(t, t.revisionName).distinct()"}
    - {name: Newest, expression: variables.newest}
  fields:
    - {name: URL, jsonPath: .status.url}
    - {name: Newest, expression: variables.newest}
    - {name: Images, jsonPath: ".spec.template.spec.containers[*].image"}
    - {name: Scale, expression: variables.scale}
    - {name: Concurrency, jsonPath: .spec.template.spec.containerConcurrency, when: self.spec.template.spec.containerConcurrency > 0}
    - {name: Timeout, type: duration, jsonPath: .spec.template.spec.timeoutSeconds}
    - name: Traffic
      eachExpression: variables.traffic
      limit: 10
      variables:
        - {name: revision, expression: "related.revisions.filter(r, r.metadata.name == item.revisionName)[0]"}
      columns:
        - {name: Revision, jsonPath: .revisionName}
        - {name: Share, expression: "string(item.?percent.orValue(0)) + '%'"}
        - {name: Follows, expression: "item.?latestRevision.orValue(false) ? 'the latest' : 'pinned'"}
        - {name: State, expression: state(variables.revision)}
        - {name: Pods, expression: variables.revision.status.actualReplicas}
        - {name: Tag, jsonPath: .url}
