apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: strimzi-common
spec:
  # What Strimzi's kinds share. Its conditions are nearly always True, and their type says what is so.
  extends: common
  functions:
    # The connectors and tasks in one of Kafka Connect's status reports that have failed.
    - name: failuresIn
      params: [report]
      expression: >-
        ([report.?connector.orValue({})] + report.?tasks.orValue([])).filter(part, part.?state.orValue('') == 'FAILED')
    # The innermost exception of a Java stack trace, without its package.
    - name: rootCause
      params: [part]
      expression: >-
        part.?trace.orValue('').findAll('(?m)(^Caused by: |\\A).+').reverse()[?0].orValue('it gives no trace')
        .replaceRegex('^(Caused by: )?([a-z0-9_]+\\.)*', '').redact().cut(400)
    # "task 0 failed: SQLException: no such table"
    - name: failure
      params: [part]
      expression: "(has(part.id) ? 'task ' + text(part.id) : 'the connector') + ' failed: ' + rootCause(part)"
  variables:
    - {name: cluster, expression: "self.metadata.?labels[?'strimzi.io/cluster'].orValue('')"}
    - {name: warnings, expression: "self.?status.?conditions.orValue([]).filter(c, c.type == 'Warning').map(c, said(c).cut(300))"}
    - {name: isPaused, expression: "isTrue(self, 'ReconciliationPaused')"}
    - {name: isSeen, expression: "self.?status.?observedGeneration.orValue(0) >= self.metadata.?generation.orValue(0)"}
    - {name: isUnanswered, expression: "has(self.metadata.uid) && !has(self.status.conditions)"}
    # A Printer that extends this one replaces this, to say more of one that is Ready.
    - {name: headline, expression: "''"}
  states:
    - when: variables.isPaused
      state: Suspended
      message: the operator leaves it alone, so no change is applied
      nextExpression: >-
        'kubectl annotate ' + shell(self.kind.lowerAscii() + '/' + self.metadata.name) + inNamespace(self) + ' strimzi.io/pause-reconciliation-'
    - when: isTrue(self, 'NotReady') && reasonOf(self, 'NotReady') == 'Creating'
      state: Progressing
      messageExpression: said(condition(self, 'NotReady'))
      progressDeadlineSeconds: 900
    - when: isTrue(self, 'NotReady') || isFalse(self, 'Ready')
      state: Failed
      messageExpression: "said(condition(self, isTrue(self, 'NotReady') ? 'NotReady' : 'Ready')).cut(600)"
    # The status is written only when a reconciliation ends, which a rolling update can put off for hours.
    - when: isTrue(self, 'Ready') && !variables.isSeen
      state: Progressing
      message: the operator has not finished with the latest change
    - when: isTrue(self, 'Ready') && !has(self.metadata.deletionTimestamp)
      state: Ready
      messageExpression: "[variables.headline, size(variables.warnings) > 0 ? count(size(variables.warnings), 'warning') : '']"
  fields:
    - {name: Warnings, type: lines, limit: 5, expression: variables.warnings}
