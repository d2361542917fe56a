# What the CEL kinds of policies.kyverno.io share. It matches no kind: each kind's Printer adds its own fields.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kyverno-cel
spec:
  extends: kyverno-common
  functions:
    - name: resourceRule
      params: [r]
      expression: >-
        text(few(r.?resources))
        + aside([asList(r.?apiGroups).map(g, g == '' && size(r.apiGroups) > 1 ? 'core' : g).join(','),
            asList(r.?apiVersions).join(',')].compact().join('/'))
        + say(' named ', few(r.?resourceNames)) + say(' of scope ', text(r.?scope).replace('*', ''))
        + say(' on ', r.?operations)
    - name: matching
      params: [m]
      expression: >-
        chain('or', asList(m.?resourceRules).map(r, resourceRule(r)))
        + [labelled('only with labels ', m.?objectSelector),
           labelled('only in namespaces labelled ', m.?namespaceSelector),
           m.?matchPolicy.orValue('') == 'Exact' ? 'only through exactly these API versions' : ''].compact()
    - name: excluded
      params: [m]
      expression: chain('or', asList(m.?excludeResourceRules).map(r, resourceRule(r)))
    - name: enabled
      params: [feature, otherwise]
      expression: self.?spec.evaluation[?feature].enabled.orValue(otherwise)
    # CEL that builds an object is half type names and dyn(...), which only its compiler needs.
    - name: withoutDyn
      params: [source]
      expression: >-
        source.replaceRegex(r'dyn\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)', '$1')
    - name: built
      params: [source]
      expression: >-
        isWide() ? oneLine(source) : oneLine(source).replaceRegex(r'(Object[.a-zA-Z]*|JSONPatch) ?\{', '{')
          .withoutDyn().withoutDyn().withoutDyn().withoutDyn().cut(600)

  related:
    - name: exceptions
      group: policies.kyverno.io
      kind: PolicyException
      allNamespaces: true
      filter: size(having(item.?spec.policyRefs, 'name', self.metadata.name).having('kind', self.kind)) > 0

  variables:
    # Unset means Deny here, where a ClusterPolicy's default is Audit.
    - name: actions
      expression: "isEmpty(self.?spec.validationActions) ? ['Deny'] : self.spec.validationActions"
    - name: resources
      expression: >-
        asList(self.?spec.matchConstraints.resourceRules).map(r, asList(r.?resources)).flatten().distinct().cut(3)
    - name: scans
      expression: self.kind.endsWith('ValidatingPolicy') && enabled('background', true)
    - {name: webhook, expression: "condition(self.?status.conditionStatus, 'WebhookConfigured')"}
    - {name: rbac, expression: "condition(self.?status.conditionStatus, 'RBACPermissionsGranted')"}
    - name: exceptions
      expression: >-
        related.exceptions.map(e, nameOf(e.metadata) + (
            !has(e.spec.expiresAt) ? ' exempts '
            : timestamp(e.spec.expiresAt) < now ? ' (expired ' + relative(e.spec.expiresAt) + ') no longer exempts '
            : ' (expires ' + relative(e.spec.expiresAt) + ') exempts ')
          + exemption(e.spec) + say(' where ', celConditions(e.spec.?matchConditions).join(' and ')))

  # There is no Ready condition, and "ready: false" does not always mean that the policy is off.
  states:
    - when: variables.webhook.status == 'False'
      state: Blocked
      messageExpression: "'not ready, so it is not applied at admission' + aside(variables.webhook.?message)"
      next: If this lasts, look for the policy's name in the logs of Kyverno's admission controller.
    - when: variables.rbac.status == 'False'
      state: Blocked
      messageExpression: >-
        'not ready for reports' + (variables.webhook.?status.orValue('') == 'True' ? ', but applied at admission' : '')
        + aside(variables.rbac.?message)
      next: Let Kyverno's reports controller get, list and watch the matched resources.
    - when: "!self.status.conditionStatus.ready"
      state: Blocked
      messageExpression: "'not ready' + aside(self.status.conditionStatus.?message)"
    - {when: self.status.conditionStatus.ready, state: Ready}
    - {state: Unknown, message: Kyverno has not reported on it}

  columns:
    - name: Action
      when: self.kind.endsWith('ValidatingPolicy')
      expression: "variables.actions.map(a, a == 'Deny' && !enabled('admission', true) ? 'Deny (blocks nothing)' : a)"
    - {name: Resources, expression: variables.resources}
    - {name: Admission, type: boolean, priority: 1, expression: "enabled('admission', true)"}
    - {name: Background, type: boolean, priority: 1, expression: variables.scans}
    - {name: Severity, priority: 1, expression: annotation('severity')}

  fields:
    - {name: About, type: lines, priority: 1, expression: variables.about}
    - {name: Action, when: self.kind.endsWith('ValidatingPolicy'), expression: variables.actions}
    - name: Runs
      expression: >-
        self.?spec.evaluation.mode.orValue('Kubernetes') != 'Kubernetes'
          ? 'on ' + self.spec.evaluation.mode + ' payloads, not on the cluster'
          : runs(enabled('admission', true), variables.scans, self.?spec.failurePolicy.orValue('Fail'))
    - {name: Timeout, type: duration, priority: 1, jsonPath: .spec.webhookConfiguration.timeoutSeconds}
    - name: Native
      when: variables.isNative
      expression: "'a generated admission policy does the work in the API server, even while Kyverno is down'"
    - {name: Match, type: lines, expression: matching(self.spec.matchConstraints)}
    - name: Autogen
      expression: >-
        cel.bind(configs, self.?status.autogen.configs.orValue({}),
          size(configs) > 0 ? configs.map(c, asList(configs[c].?targets).map(t, t.resource)).flatten().distinct().sort()
          : self.spec.autogen.podControllers.controllers)
    - {name: Exclude, type: lines, expression: excluded(self.spec.matchConstraints)}
    - {name: When, type: lines, expression: "chain('and', celConditions(self.spec.matchConditions))"}
    - name: Variables
      type: lines
      limit: 20
      expression: self.spec.variables.map(v, text(v.?name) + ' = ' + built(v.?expression))
