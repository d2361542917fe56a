# What the CEL kinds of policies.kyverno.io share. It matches no kind: each kind's Printer adds its own fields.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kyverno-cel-policy
spec:
  extends: kyverno-policy
  functions:
    - name: enabled
      params: [feature, otherwise]
      expression: self.?spec.evaluation[?feature].enabled.orValue(otherwise)

  related:
    - name: exceptions
      group: policies.kyverno.io
      kind: PolicyException
      allNamespaces: true
      filter: size(having(item.?spec.policyRefs, 'name', self.metadata.name).having('kind', self.kind)) > 0

  variables:
    - {name: words, expression: kyvernoCelPolicy(variables.policy)}
    - {name: actions, expression: kyvernoCelPolicy(variables.asWritten).actions}
    # A generated admission policy takes the place of Kyverno's webhook.
    - name: asksForNative
      expression: >-
        self.?spec.autogen.validatingAdmissionPolicy.enabled.or(self.?spec.autogen.mutatingAdmissionPolicy.enabled)
          .orValue(false)
    - name: failurePolicy
      expression: >-
        (known(variables.isNative) ? variables.isNative : variables.asksForNative) ? ''
        : self.?spec.failurePolicy.orValue('Fail')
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
          + exemption(e.spec) + say(' where ', kyvernoConditions(e.spec.?matchConditions).join(' ')))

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
    - {name: Action, expression: variables.words.actions}
    - name: Runs
      expression: >-
        self.?spec.evaluation.mode.orValue('Kubernetes') != 'Kubernetes'
          ? 'on ' + self.spec.evaluation.mode + ' payloads, not on the cluster'
          : runs(enabled('admission', true), variables.scans, variables.failurePolicy)
    - {name: Timeout, type: duration, priority: 1, jsonPath: .spec.webhookConfiguration.timeoutSeconds}
    - name: Native
      when: variables.isNative
      expression: "'a generated admission policy does the work in the API server, even while Kyverno is down'"
    - {name: Match, type: lines, expression: variables.words.match}
    - {name: Autogen, expression: variables.words.autogen}
    - {name: Exclude, type: lines, expression: variables.words.exclude}
    - {name: When, type: lines, expression: variables.words.when}
    - {name: Variables, type: lines, limit: 20, expression: variables.words.variables}
