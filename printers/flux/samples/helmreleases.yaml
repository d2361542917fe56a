apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: cache, namespace: web}
spec:
  interval: 30m
  chart: {spec: {chart: cache, version: 2.x, sourceRef: {kind: HelmRepository, name: charts}}}
  values: {replicas: 3, auth: {password: hunter2}}
  valuesFrom: [{kind: Secret, name: cache-values}]
status:
  failures: 2
  history:
    - {name: cache, namespace: web, version: 6, chartName: cache, chartVersion: 2.0.0, status: deployed, lastDeployed: "2025-12-31T23:10:00Z"}
    - {name: cache, namespace: web, version: 5, chartName: cache, chartVersion: 2.1.0, status: failed, lastDeployed: "2025-12-31T23:00:00Z"}
  conditions:
    - {type: Stalled, status: "True", reason: RetriesExceeded, message: Failed to upgrade after 2 attempts}
    - {type: Ready, status: "False", reason: RollbackSucceeded, message: Rolled back to 2.0.0}
    - {type: Released, status: "False", reason: UpgradeFailed, message: "Upgrade to 2.1.0 failed: deadline exceeded"}
    - {type: Remediated, status: "True", reason: RollbackSucceeded, message: Rolled back to 2.0.0}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: proxy, namespace: web}
spec: {interval: 30m, chartRef: {kind: OCIRepository, name: proxy}, driftDetection: {mode: enabled}}
status:
  history: [{name: proxy, namespace: web, version: 1, chartName: proxy, chartVersion: 1.4.2, appVersion: "3.1", status: deployed}]
  conditions: [{type: Ready, status: "True", reason: InstallSucceeded}]
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts, namespace: web}
spec: {type: oci, url: "oci://registry.example.com/charts"}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: remote, namespace: web}
spec:
  interval: 30m
  chartRef: {kind: OCIRepository, name: proxy}
  kubeConfig: {configMapRef: {name: edge}}
  driftDetection: {mode: warn}
status:
  conditions:
    - {type: Ready, status: "True", reason: InstallSucceeded}
    - {type: Drifted, status: "True", reason: DriftDetected, message: Service/web/proxy removed}
