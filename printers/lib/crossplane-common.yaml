apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: crossplane-common
spec:
  # Crossplane's kinds are made by its users and providers, and have only their conditions in common.
  extends: common
  genericSummary: true
  variables:
    - {name: error, expression: "isFalse(self, 'Synced') ? said(condition(self, 'Synced')) : ''"}
    - {name: isLive, expression: "!has(self.metadata.deletionTimestamp) && reasonOf(self, 'Synced') != 'ReconcilePaused'"}
    # Crossplane 2 keeps its own keys in spec.crossplane.
    - {name: settings, expression: "self.spec.?crossplane.orValue(self.spec)"}
  states:
    - when: reasonOf(self, 'Synced') == 'ReconcilePaused'
      state: Suspended
      messageExpression: "['it is paused', has(self.metadata.deletionTimestamp) ? 'its deletion waits too' : '']"
      nextExpression: >-
        'crossplane.io/paused' in self.metadata.?annotations.orValue({}) ? 'To resume, remove the annotation crossplane.io/paused.'
        : 'To resume, give it managementPolicies.'
    # Ready may still be True: it tells how things were before the error.
    - when: variables.error != ''
      state: Blocked
      messageExpression: "(isTrue(self, 'Ready') ? 'it was ready, and no longer syncs: ' : '') + variables.error"
    - when: "!has(self.status.conditions) && has(self.metadata.uid)"
      state: Progressing
      message: no controller has taken it up
      next: That takes seconds. If it lasts, check that Crossplane and its providers are healthy.
      progressDeadlineSeconds: 600
