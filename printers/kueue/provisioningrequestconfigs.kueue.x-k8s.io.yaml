apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: provisioningrequestconfigs.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [ProvisioningRequestConfig]
    shortNames: {ProvisioningRequestConfig: [prc]}
  related:
    - name: checks
      group: kueue.x-k8s.io
      kind: AdmissionCheck
      filter: item.spec.parameters.kind == self.kind && item.spec.parameters.name == self.metadata.name
  states:
    - {state: Ready, messageExpression: "'used by ' + count(size(related.checks), 'AdmissionCheck')"}
  columns:
    - {name: Class, jsonPath: .spec.provisioningClassName}
    - {name: Resources, jsonPath: .spec.managedResources, default: all}
  fields:
    - {name: Class, jsonPath: .spec.provisioningClassName}
    - {name: Resources, jsonPath: .spec.managedResources, default: all}
    - {name: Parameters, jsonPath: .spec.parameters}
    - name: Retries
      expression: >-
        cel.bind(retry, self.spec.retryStrategy, text(retry.backoffLimitCount) + ', after '
          + text(retry.backoffBaseSeconds) + 's and doubling up to ' + text(retry.backoffMaxSeconds) + 's')
    - {name: Merges pod sets, jsonPath: .spec.podSetMergePolicy}
    - {name: Used by, expression: "related.checks.map(check, check.metadata.name)"}
