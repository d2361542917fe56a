# Kyverno's ClusterPolicy and Policy. docs/kyverno.md says how to read the summary, and what the functions give.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: clusterpolicies.kyverno.io
spec:
  match:
    group: kyverno.io
    kinds: [ClusterPolicy, Policy]
    shortNames: {ClusterPolicy: [cpol], Policy: [pol]}
  extends: kyverno-policy

  related:
    - name: exceptions
      group: kyverno.io
      kind: PolicyException
      allNamespaces: true
      filter: size(having(item.?spec.exceptions, 'policyName', variables.fullName)) > 0

  variables:
    - {name: overview, expression: kyvernoPolicy(variables.asWritten)}
    - {name: admission, expression: variables.overview.admission}
    - {name: background, expression: variables.overview.background}
    # A generated admission policy takes the place of Kyverno's webhook.
    - name: failurePolicy
      expression: >-
        known(variables.isNative) && variables.isNative ? ''
        : self.?spec.webhookConfiguration.failurePolicy.or(self.?spec.failurePolicy).orValue('Fail')
    # Up to 1.12 there is also a plain boolean.
    - name: ready
      expression: text(condition(self, 'Ready').?status.or(self.?status.ready)).lowerAscii()

  states:
    - when: variables.ready == 'true'
      state: Ready
      messageExpression: "variables.overview.hasEffect ? '' : 'but none of its rules can have any effect'"
    - when: variables.ready == 'false'
      state: Blocked
      messageExpression: >-
        'not ready, so it is not applied at admission'
        + aside(text(condition(self, 'Ready').?message).replaceRegex('^Not [Rr]eady( yet)?$', ''))
      next: If this lasts, look for the policy's name in the logs of Kyverno's admission controller.
    - {state: Unknown, message: Kyverno has not reported on it}

  columns:
    - {name: Action, expression: variables.overview.actions}
    - {name: Rules, expression: variables.overview.rules}
    - {name: Kinds, expression: variables.overview.kinds.cut(3)}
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
      expression: "'a generated ValidatingAdmissionPolicy does the checking in the API server, even while Kyverno is down'"
    - {name: Only when, type: lines, expression: kyvernoConditions(self.spec.webhookConfiguration.matchConditions)}
    - name: Options
      expression: >-
        [self.?spec.applyRules.orValue('All') == 'One' ? 'stops after the first rule that applies' : '',
         self.?spec.emitWarning.orValue(false) ? 'warns the client about audits and mutations' : '']
    - name: Rules
      eachExpression: kyvernoRules(variables.policy)
      as: rule
      limit: 200
      default: none
      titleExpression: "rule.name + ' (' + rule.type + say(', ', rule.action) + ')'"
      fields:
        - {name: No effect, expression: rule.noEffect}
        - {name: Match, type: lines, expression: rule.match}
        - {name: Autogen, expression: rule.autogen}
        - {name: Exclude, type: lines, expression: rule.exclude}
        - {name: When, type: lines, expression: rule.when}
        - {name: Variables, type: lines, limit: 20, expression: rule.variables}
        - {name: Targets, type: lines, expression: rule.targets}
        - {name: Requires, type: lines, limit: 20, expression: rule.requires}
        - {name: Denies, type: lines, expression: rule.denies}
        - {name: Patches, type: lines, limit: 10, expression: rule.patches}
        - {name: Creates, type: lines, limit: 10, expression: rule.creates}
        - name: For each
          eachExpression: rule.loops
          titleExpression: "'element of ' + item.list"
          fields:
            - {name: When, type: lines, expression: item.when}
            - {name: Variables, type: lines, limit: 10, expression: item.variables}
            - {name: Requires, type: lines, limit: 20, expression: item.requires}
            - {name: Denies, type: lines, expression: item.denies}
            - {name: Patches, type: lines, limit: 10, expression: item.patches}
            - {name: Creates, type: lines, limit: 10, expression: item.creates}
            # Loops of every depth are shown now. The label stays for the Printers that hide it.
            - {name: Deeper loops, when: "false", expression: "''"}
        - name: Images
          eachExpression: rule.images
          titleExpression: item.title
          fields:
            - {name: Signed by, type: lines, expression: item.signedBy}
            - {name: Attested, type: lines, expression: item.attested}
            - {name: Denies, type: lines, expression: item.denies}
            - {name: Message, expression: item.message}
            - {name: Options, expression: item.options}
        - {name: Images at, expression: rule.imagesAt}
        - {name: Options, expression: rule.options}
        - {name: Message, type: lines, expression: rule.message}
    - {name: Stray autogen, when: has(self.status.autogen.rules), expression: kyvernoPolicy(self).strayAutogen.cut(4)}
    - name: Exceptions
      type: lines
      limit: 10
      expression: >-
        related.exceptions.map(e, cel.bind(told, kyvernoException(e, [self]), told.effects.map(effect,
          nameOf(e.metadata) + aside(say('rule ', effect.rules))
          + (effect.hasEffect ? ' exempts ' + told.summary + say('; but ', effect.problem)
            : ' has no effect: ' + effect.problem)))).flatten()
    - {name: Results, when: size(variables.reports) > 0 || known(related.reports), expression: variables.results}
    - name: Failing
      eachExpression: variables.failing
      limit: 10
      columns:
        - {name: Resource, expression: "resourceName(item.scope)"}
        - {name: Rule, jsonPath: .result.rule}
        - {name: Result, jsonPath: .result.result}
        - {name: Message, jsonPath: .result.message}
