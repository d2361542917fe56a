# What both families of Kyverno's policies share: their results in reports. It matches no kind.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kyverno-policy
spec:
  extends: kyverno-base
  functions:
    # A policy's results in one report. Policies of different kinds may share a name, so the source must fit too.
    - name: resultsIn
      params: [report]
      expression: >-
        variables.reportedAs.map(name, having(report.?results, 'policy', name[0]).having('source', name[1])).flatten()

  # No label leads from a policy to its reports, so finding them means listing them all.
  related:
    - name: reports
      group: wgpolicyk8s.io
      kind: PolicyReport
      onDemand: true
      filter: size(resultsIn(item)) > 0
    - name: clusterReports
      group: wgpolicyk8s.io
      kind: ClusterPolicyReport
      onDemand: true
      filter: size(resultsIn(item)) > 0
    - {name: openReports, group: openreports.io, kind: Report, onDemand: true, filter: size(resultsIn(item)) > 0}
    - name: openClusterReports
      group: openreports.io
      kind: ClusterReport
      onDemand: true
      filter: size(resultsIn(item)) > 0

  variables:
    # A published summary may not read the status, so it is made from the policy as it is written.
    - {name: withStatus, expression: self}
    - name: asWritten
      expression: "{'kind': self.kind, ?'spec': self.?spec, 'metadata': {?'annotations': self.?metadata.annotations}}"
    - name: policy
      expression: "known(variables.withStatus) ? variables.withStatus : variables.asWritten"
    # As reports and exceptions spell it.
    - name: fullName
      expression: nameOf(self.?metadata)
    - name: isNative
      expression: self.?status.generated.or(self.?status.validatingadmissionpolicy.generated).orValue(false)
    # [policy, source]. An admission policy that Kyverno generated has results under its own name.
    - name: reportedNativelyAs
      expression: >-
        self.kind == 'MutatingPolicy' ? ['mpol-' + variables.fullName, 'MutatingAdmissionPolicy']
        : [(self.kind == 'ClusterPolicy' ? 'cpol-' : 'vpol-') + variables.fullName, 'ValidatingAdmissionPolicy']
    - name: reportedAs
      expression: >-
        [[variables.fullName,
          self.kind in ['ClusterPolicy', 'Policy'] ? 'kyverno' : 'Kyverno' + self.kind.replace('Namespaced', '')]]
        + (variables.isNative ? [variables.reportedNativelyAs] : [])
    - name: reports
      expression: >-
        (known(related.reports) ? related.reports : []) + (known(related.clusterReports) ? related.clusterReports : [])
        + (known(related.openReports) ? related.openReports : [])
        + (known(related.openClusterReports) ? related.openClusterReports : [])
    - name: results
      expression: >-
        cel.bind(counts, variables.reports.map(report, resultsIn(report).map(r, text(r.?result))).flatten().tally(),
          size(counts) > 0 ? ['fail', 'error', 'warn', 'pass', 'skip'].map(k, k in counts, text(counts[k]) + ' ' + k)
          : known(related.reports) && known(related.clusterReports) ? ['none in any report'] : [])
    - name: failing
      expression: >-
        variables.reports.map(report, resultsIn(report).map(r, r.?result.orValue('') in ['fail', 'error', 'warn'],
          {'result': r, 'scope': report.?scope.or(r.?resources[?0]).orValue({})})).flatten()
