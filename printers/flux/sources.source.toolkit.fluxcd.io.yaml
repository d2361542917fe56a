apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: sources.source.toolkit.fluxcd.io
spec:
  match:
    group: source.toolkit.fluxcd.io
    kinds: [GitRepository, OCIRepository, HelmRepository, HelmChart, Bucket]
    shortNames: {GitRepository: [gitrepo], OCIRepository: [ocirepo], HelmRepository: [helmrepo], HelmChart: [hc]}
  imports: [common]
  related:
    - {name: origin, group: source.toolkit.fluxcd.io, role: dependsOn, refs: "self.kind == 'HelmChart' ? [self.spec.sourceRef] : []"}
    - name: kustomizations
      group: kustomize.toolkit.fluxcd.io
      kind: Kustomization
      allNamespaces: true
      onDemand: true
      filter: >-
        item.spec.sourceRef.kind == self.kind && item.spec.sourceRef.name == self.metadata.name
        && item.spec.sourceRef.?namespace.orValue(item.metadata.namespace) == self.metadata.namespace
  variables:
    - name: target
      expression: >-
        'source ' + {'GitRepository': 'git', 'OCIRepository': 'oci', 'HelmRepository': 'helm', 'HelmChart': 'chart',
          'Bucket': 'bucket'}[self.kind] + ' ' + shell(self.metadata.name) + inNamespace(self)
    - name: from
      expression: >-
        self.kind == 'Bucket' ? self.spec.endpoint + '/' + self.spec.bucketName
        : self.kind == 'HelmChart' ? self.spec.sourceRef.kind + ' ' + self.spec.sourceRef.name
        : withoutLogin(self.spec.url)
  states:
    - when: state(self) == 'Suspended'
      state: Suspended
      messageExpression: message(self)
      nextExpression: "'flux resume ' + variables.target"
    - when: self.spec.type == 'oci' && state(self) == 'Unknown'
      state: Unknown
      message: Flux does not check an OCI HelmRepository; its HelmCharts show whether it works
    - when: state(self) == 'Failed'
      state: Failed
      messageExpression: message(self)
      nextExpression: >-
        [reasonOf(self, 'Ready') == 'AuthenticationFailed' && has(self.spec.secretRef) ? 'Check the Secret ' + self.spec.secretRef.name + '.' : '',
          'Once it is fixed: flux reconcile ' + variables.target]
    - when: state(self) == 'Ready'
      state: Ready
      messageExpression: "'at ' + short(self.status.artifact.revision)"
  columns:
    - {name: Revision, expression: short(self.status.artifact.revision)}
    - {name: Changed, type: date, jsonPath: .status.artifact.lastUpdateTime}
    - {name: From, expression: variables.from}
  fields:
    - {name: From, expression: variables.from}
    - {name: Follows, expression: "has(self.spec.chart) ? self.spec.chart + ' ' + self.spec.?version.orValue('*') : text(self.spec.ref)"}
    - {name: Still serves, when: state(self) != 'Ready', expression: short(self.status.artifact.revision)}
    - {name: Changed, type: date, jsonPath: .status.artifact.lastUpdateTime}
    - {name: Interval, type: duration, jsonPath: .spec.interval}
    - {name: Login, expression: "'Secret ' + self.spec.secretRef.name"}
    - {name: Verifies, expression: "self.spec.verify.?provider.orValue(self.spec.verify.?mode.orValue('HEAD'))", when: has(self.spec.verify)}
    - name: Kustomizations
      limit: 10
      expression: related.kustomizations.map(k, k.metadata.namespace + '/' + k.metadata.name)
