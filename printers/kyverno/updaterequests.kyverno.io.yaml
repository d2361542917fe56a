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
  extends: kyverno-base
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
