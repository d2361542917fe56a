# The right to patch a Pod is the right to change its image. This policy narrows every create and
# update by the server's account, whatever kinds RBAC gives it, and applies to no one else.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: kubectl-precis
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: ["*"]
        apiVersions: ["*"]
        resources: ["*/*"]
        operations: [CREATE, UPDATE]
        scope: "*"
    # These store nothing, and are how the server learns its own name and rights.
    excludeResourceRules:
      - apiGroups: [authentication.k8s.io, authorization.k8s.io]
        apiVersions: ["*"]
        resources: ["*"]
        operations: [CREATE]
        scope: "*"
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
  matchConditions:
    - name: the-server
      expression: request.userInfo.username == 'system:serviceaccount:kubectl-precis:kubectl-precis'
  variables:
    - name: resource
      expression: request.resource.group + '/' + request.resource.resource
    # Of any other type, a Secret could be made to yield a token.
    - name: isOwn
      expression: |-
        request.?namespace.orValue('') == 'kubectl-precis' && (
          (variables.resource == 'coordination.k8s.io/leases' && request.name == 'kubectl-precis')
          || (variables.resource == '/secrets' && request.name == 'kubectl-precis-ca'
            && object.type == 'Opaque'))
    - name: isWebhook
      expression: |-
        variables.resource == 'admissionregistration.k8s.io/mutatingwebhookconfigurations'
    - name: isCrd
      expression: variables.resource == 'apiextensions.k8s.io/customresourcedefinitions'
    - name: isPrinterStatus
      expression: |-
        variables.resource == 'kubectl-precis.dev/printers' && request.?subResource.orValue('') == 'status'
    - name: skip
      expression: variables.isOwn || request.operation == 'CREATE'
    # The one key outside metadata that may change. Later rules narrow it.
    - name: openKey
      expression: |-
        variables.isWebhook ? 'webhooks' : variables.isCrd ? 'spec' : variables.isPrinterStatus ? 'status' : ''
    - name: annotations
      expression: "[object, oldObject].map(o, o.metadata.?annotations.orValue({}))"
    - name: webhooks
      expression: "variables.skip || !variables.isWebhook ? [] : object.?webhooks.orValue([])"
    # Those whose rules change, and are not left empty.
    - name: widened
      expression: |-
        variables.webhooks.filter(new, has(new.rules)
          && !oldObject.webhooks.exists(old, old.name == new.name && old.?rules == new.?rules))
    - name: reservedGroups
      expression: |-
        ['', 'admissionregistration.k8s.io', 'apiextensions.k8s.io', 'apiregistration.k8s.io',
         'authentication.k8s.io', 'authorization.k8s.io', 'certificates.k8s.io', 'coordination.k8s.io',
         'rbac.authorization.k8s.io', 'kubectl-precis.dev']
  validations:
    - message: kubectl-precis may create only its own Lease and Secret
      reason: Forbidden
      expression: variables.isOwn || request.operation != 'CREATE'
    - message: kubectl-precis may change nothing outside metadata
      reason: Forbidden
      expression: |-
        variables.skip || [object, oldObject].all(o, o.all(key,
          key == 'metadata' || key == variables.openKey || object[?key] == oldObject[?key]))
    # The API server itself moves managedFields, and on some kinds the generation.
    - message: kubectl-precis may change no metadata but annotations
      reason: Forbidden
      expression: |-
        variables.skip || [object, oldObject].all(o, o.metadata.all(key,
          key in ['annotations', 'managedFields', 'generation']
          || object.metadata[?key] == oldObject.metadata[?key]))
    - message: kubectl-precis may change only annotations under kubectl-precis.dev/, and none on a CRD or webhook
      reason: Forbidden
      expression: |-
        variables.skip || variables.annotations.all(annotations, annotations.all(key,
          (variables.openKey == '' && key.startsWith('kubectl-precis.dev/'))
          || variables.annotations[0][?key] == variables.annotations[1][?key]))
    - message: kubectl-precis may change only the printer columns of a CRD
      reason: Forbidden
      expression: |-
        variables.skip || !variables.isCrd
        || ([object, oldObject].all(o, o.spec.all(key, key == 'versions' || object.spec[?key] == oldObject.spec[?key]))
          && object.spec.versions.map(v, v.name) == oldObject.spec.versions.map(v, v.name)
          && object.spec.versions.all(new, oldObject.spec.versions.all(old, old.name != new.name
            || [new, old].all(version, version.all(key,
              key == 'additionalPrinterColumns' || new[?key] == old[?key])))))
    - message: kubectl-precis may change only the caBundle of its webhooks, and the rules of those that publish
      reason: Forbidden
      expression: |-
        variables.skip || !variables.isWebhook
        || (variables.webhooks.map(hook, hook.name) == oldObject.?webhooks.orValue([]).map(hook, hook.name)
          && variables.webhooks.all(new, oldObject.webhooks.all(old, old.name != new.name
            || [new, old].all(hook,
              hook.all(key, key == 'clientConfig' || new[?key] == old[?key]
                || (key == 'rules' && hook.name in ['stamps.kubectl-precis.dev', 'columns.kubectl-precis.dev']))
              && hook.clientConfig.all(key,
                key == 'caBundle' || new.clientConfig[?key] == old.clientConfig[?key])))))
    - message: kubectl-precis may not have its webhook called for core, reserved or wildcard groups, or for subresources
      reason: Forbidden
      expression: |-
        variables.widened.all(hook, hook.name != 'stamps.kubectl-precis.dev' || hook.rules.all(rule,
          rule.apiGroups.all(group, group != '*' && !(group in variables.reservedGroups))
          && rule.resources.all(resource, !resource.contains('*') && !resource.contains('/'))
          && rule.operations.all(operation, operation in ['CREATE', 'UPDATE'])))
    - message: kubectl-precis may have its columns webhook called only for CRDs, and only once it may patch them
      reason: Forbidden
      expression: |-
        variables.widened.all(hook, hook.name != 'columns.kubectl-precis.dev' || (
          hook.rules.all(rule, rule.apiGroups == ['apiextensions.k8s.io']
            && rule.resources == ['customresourcedefinitions']
            && rule.operations.all(operation, operation in ['CREATE', 'UPDATE']))
          && authorizer.group('apiextensions.k8s.io').resource('customresourcedefinitions').check('patch').allowed()))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: kubectl-precis
spec:
  policyName: kubectl-precis
  validationActions: [Deny]
