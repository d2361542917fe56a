# Kyverno's internal reports, which it merges into policy reports. Their results are in the spec.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: ephemeralreports.reports.kyverno.io
spec:
  match:
    group: reports.kyverno.io
    kinds: [EphemeralReport, ClusterEphemeralReport]
    shortNames: {EphemeralReport: [ephr], ClusterEphemeralReport: [cephr]}
  extends: policyreports.wgpolicyk8s.io
  hide: [Selector]
  variables:
    - {name: report, expression: "self.?spec.orValue({})"}
    # The owner is often left blank, and the resource named in labels and annotations.
    - name: resource
      expression: >-
        !isEmpty(self.?spec.owner.name) ? resourceName(self.spec.owner) : resourceName({
          ?'kind': self.metadata.?labels[?'audit.kyverno.io/resource.kind'],
          ?'name': self.metadata.?annotations[?'audit.kyverno.io/resource.name']})
