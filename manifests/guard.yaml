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
      expression: >-
        request.?namespace.orValue('') == 'kubectl-precis' && (
          (variables.resource == 'coordination.k8s.io/leases' && request.name == 'kubectl-precis')
          || (variables.resource == '/secrets' && request.name == 'kubectl-precis-ca'
            && object.type == 'Opaque'))
    - name: isWebhook
      expression: >-
        variables.resource == 'admissionregistration.k8s.io/mutatingwebhookconfigurations'
    - name: skip
      expression: variables.isOwn || request.operation == 'CREATE'
    - name: annotations
      expression: "[object, oldObject].map(o, o.metadata.?annotations.orValue({}))"
  validations:
    - message: kubectl-precis may create only its own Lease and Secret
      reason: Forbidden
      expression: variables.isOwn || request.operation != 'CREATE'
    - message: kubectl-precis may change nothing outside metadata
      reason: Forbidden
      expression: >-
        variables.skip || [object, oldObject].all(o, o.all(key,
          key == 'metadata' || (variables.isWebhook && key == 'webhooks')
          || object[?key] == oldObject[?key]))
    # The API server itself moves managedFields, and on some kinds the generation.
    - message: kubectl-precis may change no metadata but annotations
      reason: Forbidden
      expression: >-
        variables.skip || [object, oldObject].all(o, o.metadata.all(key,
          key in ['annotations', 'managedFields', 'generation']
          || object.metadata[?key] == oldObject.metadata[?key]))
    - message: kubectl-precis may change only annotations under kubectl-precis.dev/
      reason: Forbidden
      expression: >-
        variables.skip || variables.annotations.all(annotations, annotations.all(key,
          key.startsWith('kubectl-precis.dev/')
          || variables.annotations[0][?key] == variables.annotations[1][?key]))
    - message: kubectl-precis may change only the caBundle of its webhooks
      reason: Forbidden
      expression: >-
        variables.skip || !variables.isWebhook
        || (size(object.?webhooks.orValue([])) == size(oldObject.?webhooks.orValue([]))
          && object.?webhooks.orValue([]).all(new, oldObject.webhooks.exists(old,
            [new, old].all(hook,
              hook.all(key, key == 'clientConfig' || new[?key] == old[?key])
              && hook.clientConfig.all(key,
                key == 'caBundle' || new.clientConfig[?key] == old.clientConfig[?key])))))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: kubectl-precis
spec:
  policyName: kubectl-precis
  validationActions: [Deny]
