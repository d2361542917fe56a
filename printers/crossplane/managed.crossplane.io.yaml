apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: managed.crossplane.io
spec:
  match: {categories: [managed]}
  extends: crossplane-common
  variables:
    - {name: asyncError, expression: "isFalse(self, 'LastAsyncOperation') ? said(condition(self, 'LastAsyncOperation')) : ''"}
    - {name: asyncReason, expression: "reasonOf(self, 'LastAsyncOperation')"}
  states:
    - when: variables.error.startsWith('cannot determine creation result')
      state: Blocked
      message: its provider stopped while it was creating the external resource, and does not know whether that exists
      next: >-
        Look for it at the provider. If it exists, put its name in the annotation crossplane.io/external-name.
        Only then remove the annotation crossplane.io/external-create-pending.
    # Resources that are made together wait for each other in this way.
    - when: variables.isLive && variables.error.startsWith('cannot resolve references')
      state: Waiting
      messageExpression: variables.error
      next: Check that what it refers to exists and is ready.
      progressDeadlineSeconds: 3600
    - when: >-
        has(self.metadata.deletionTimestamp) && reasonOf(self, 'Synced') != 'ReconcilePaused'
        && variables.asyncReason.matches('(Delete|Destroy)Failure')
      state: Blocked
      messageExpression: "'its provider cannot delete the external resource: ' + variables.asyncError"
    # A provider may leave the failure of a first attempt standing for ever.
    - when: >-
        variables.isLive && isTrue(self, 'Ready') && isTrue(self, 'Synced') && variables.asyncReason == 'AsyncCreateFailure'
        && condition(self, 'Ready').lastTransitionTime > condition(self, 'LastAsyncOperation').lastTransitionTime
      state: Ready
      message: it became ready after an attempt to create it had failed
    - {when: "variables.isLive && variables.error == '' && variables.asyncError != ''", state: Blocked, messageExpression: variables.asyncError}
  fields:
    - {name: External name, jsonPath: ".metadata.annotations['crossplane.io/external-name']"}
    - name: If deleted
      when: has(self.spec.forProvider)
      expression: >-
        self.spec.?deletionPolicy.orValue('') == 'Orphan' && self.spec.?managementPolicies.orValue(['*']) == ['*']
        || !self.spec.?managementPolicies.orValue(['*']).exists(policy, policy in ['*', 'Delete'])
        ? 'the external resource stays' : 'the external resource is deleted too'
