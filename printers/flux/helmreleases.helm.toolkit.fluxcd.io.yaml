apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: helmreleases.helm.toolkit.fluxcd.io
spec:
  match:
    group: helm.toolkit.fluxcd.io
    kinds: [HelmRelease]
    shortNames: {HelmRelease: [hr]}
  extends: flux-applier
  related:
    # Flux makes this from spec.chart, and it is where a wrong name or version shows.
    - name: helmChart
      group: source.toolkit.fluxcd.io
      kind: HelmChart
      role: dependsOn
      refs: "[{'namespace': self.status.helmChart.split('/')[0], 'name': self.status.helmChart.split('/')[1]}]"
  variables:
    - {name: sourceRef, expression: "has(self.spec.chartRef) ? self.spec.chartRef : self.spec.chart.spec.sourceRef"}
    - {name: deployed, expression: "self.?status.?history.orValue([]).filter(h, h.status == 'deployed')"}
    - name: running
      expression: >-
        self.?status.?history.orValue([]).filter(h, h.status == 'deployed')
        .map(h, 'deployed ' + h.chartName + ' ' + h.chartVersion)[?0].orValue('')
    - name: readyNotes
      expression: >-
        [isFalse(self, 'TestSuccess') ? 'a failed test is ignored: ' + said(condition(self, 'TestSuccess')).cut(300) : '',
          isTrue(self, 'Drifted') && self.spec.?driftDetection.?mode.orValue('') == 'enabled' ? 'it corrected drift in its last run' : '']
    # Before helm-controller 1.6, only an Event at each run tells of drift.
    - name: lastDrift
      expression: >-
        has(condition(self, 'Drifted').status) ? (isTrue(self, 'Drifted') ? said(condition(self, 'Drifted')) : '')
        : events(self)[0].reason == 'DriftDetected' && now - timestamp(events(self)[0].time) < duration(self.spec.interval) + duration('2m')
          ? lastWarning(self) : ''
  states:
    - when: self.spec.driftDetection.mode == 'warn' && variables.isReady && state(self) != 'Suspended' && variables.lastDrift != ''
      state: Blocked
      messageExpression: "'it has drifted, and in the mode warn nothing corrects that: ' + variables.lastDrift.cut(600)"
      next: Put the change in its values, or have it undone with spec.driftDetection.mode enabled. A forced reconcile does not undo it.
  columns:
    - {name: Chart, expression: "has(self.spec.chartRef) ? self.spec.chartRef.name : self.spec.chart.spec.chart"}
    - {name: Deployed, expression: "variables.deployed[0].chartVersion"}
    - {name: App, expression: "variables.deployed[0].appVersion"}
    - {name: Updated, type: date, expression: "variables.deployed[0].lastDeployed", priority: 1}
  fields:
    - {name: Chart, expression: "self.spec.chart.spec.chart + ' ' + self.spec.chart.spec.?version.orValue('*')"}
    - {name: Source, expression: variables.sourceAndState}
    - {name: Cluster, expression: variables.remoteCluster}
    - {name: Release, expression: "self.status.history[0].namespace + '/' + self.status.history[0].name"}
    - {name: Remedy, when: "isTrue(self, 'Remediated')", expression: "said(condition(self, 'Remediated'))"}
    - {name: Failures, jsonPath: .status.failures}
    - {name: Depends on, expression: variables.dependencies}
    # Values often hold credentials, so only their top keys are named.
    - {name: Sets, limit: 8, expression: "self.spec.values.map(key, key)"}
    - {name: Values from, expression: "self.spec.valuesFrom.map(v, v.kind + ' ' + v.name)"}
    - name: Runs
      expression: "['every ' + self.spec.interval, 'drift detection ' + self.spec.?driftDetection.?mode.orValue('disabled')]"
    - name: History
      each: .status.history[*]
      limit: 3
      columns:
        - {name: Revision, jsonPath: .version}
        - {name: Chart, jsonPath: .chartVersion}
        - {name: App, jsonPath: .appVersion}
        - {name: Status, jsonPath: .status}
        - {name: When, type: date, jsonPath: .lastDeployed}
