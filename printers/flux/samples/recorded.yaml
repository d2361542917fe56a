# args: kustomizations,helmreleases --show-events=false --now 2026-12-31T00:55:04Z
# Recorded from source-controller (commit 39b711b, after 1.9.1), kustomize-controller (186fb3b, after 1.9.4) and helm-controller 1.5.5
# on Kubernetes 1.34.3, and trimmed. A ResourceQuota refuses every Pod. The Git server stopped taking the login of
# private, and the image of drifted was changed by hand.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: fleet, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:04Z', uid: u1}
spec:
  interval: 10m
  ref: {branch: main}
  timeout: 60s
  url: http://127.0.0.1:8000/fleet.git
status:
  artifact: {lastUpdateTime: '2026-12-31T00:52:06Z', revision: 'main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98'}
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:06Z', message: 'stored artifact for revision ''main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98''',
    observedGeneration: 1, reason: Succeeded, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-31T00:52:06Z', message: 'stored artifact for revision ''main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98''',
    observedGeneration: 1, reason: Succeeded, status: 'True', type: ArtifactInStorage}
  observedGeneration: 1
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: no-branch, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:04Z', uid: u2}
spec:
  interval: 10m
  ref: {branch: prod}
  timeout: 60s
  url: http://127.0.0.1:8000/fleet.git
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:53:45Z', message: building artifact, observedGeneration: 1, reason: ProgressingWithRetry, status: 'True',
    type: Reconciling}
  - {lastTransitionTime: '2026-12-31T00:53:45Z', message: 'failed to checkout and determine revision: unable to clone ''http://127.0.0.1:8000/fleet.git'':
      couldn''t find remote ref "refs/heads/prod"', observedGeneration: 1, reason: GitOperationFailed, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-31T00:52:08Z', message: 'failed to checkout and determine revision: unable to clone ''http://127.0.0.1:8000/fleet.git'':
      couldn''t find remote ref "refs/heads/prod"', observedGeneration: 1, reason: GitOperationFailed, status: 'True', type: FetchFailed}
  observedGeneration: -1
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: private, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:04Z', uid: u3}
spec:
  interval: 10m
  ref: {branch: main}
  timeout: 60s
  url: http://127.0.0.1:8000/private.git
status:
  artifact: {lastUpdateTime: '2026-12-31T00:52:06Z', revision: 'main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98'}
  conditions:
  - {lastTransitionTime: '2026-12-31T00:53:27Z', message: reconciliation in progress, observedGeneration: 1, reason: ProgressingWithRetry,
    status: 'True', type: Reconciling}
  - {lastTransitionTime: '2026-12-31T00:53:27Z', message: 'failed to checkout and determine revision: unable to list remote for ''http://127.0.0.1:8000/private.git'':
      authentication required: ', observedGeneration: 1, reason: GitOperationFailed, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-31T00:52:06Z', message: 'stored artifact for revision ''main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98''',
    observedGeneration: 1, reason: Succeeded, status: 'True', type: ArtifactInStorage}
  - {lastTransitionTime: '2026-12-31T00:53:27Z', message: 'failed to checkout and determine revision: unable to list remote for ''http://127.0.0.1:8000/private.git'':
      authentication required: ', observedGeneration: 1, reason: GitOperationFailed, status: 'True', type: FetchFailed}
  lastHandledReconcileAt: '31357'
  observedGeneration: 1
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:04Z', uid: u4}
spec: {interval: 10m, provider: generic, url: 'http://127.0.0.1:8000/charts'}
status:
  artifact: {lastUpdateTime: '2026-12-31T00:52:06Z', revision: 'sha256:2e1217e7f74484502929a2e232301d293673111688c57c003e2bdc81c22f2a3a'}
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:06Z', message: 'stored artifact: revision ''sha256:2e1217e7f74484502929a2e232301d293673111688c57c003e2bdc81c22f2a3a''',
    observedGeneration: 1, reason: Succeeded, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-31T00:52:06Z', message: 'stored artifact: revision ''sha256:2e1217e7f74484502929a2e232301d293673111688c57c003e2bdc81c22f2a3a''',
    observedGeneration: 1, reason: Succeeded, status: 'True', type: ArtifactInStorage}
  observedGeneration: 1
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata: {name: shop-no-version, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:06Z', uid: u5}
spec:
  chart: shop
  interval: 10m0s
  reconcileStrategy: ChartVersion
  sourceRef: {kind: HelmRepository, name: charts}
  version: 2.x
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:10Z', message: 'invalid chart reference: failed to get chart version for remote reference:
      no ''shop'' chart with version matching ''2.x'' found', observedGeneration: 1, reason: InvalidChartReference, status: 'True',
    type: Stalled}
  - {lastTransitionTime: '2026-12-31T00:52:10Z', message: 'invalid chart reference: failed to get chart version for remote reference:
      no ''shop'' chart with version matching ''2.x'' found', observedGeneration: 1, reason: InvalidChartReference, status: 'False',
    type: Ready}
  - {lastTransitionTime: '2026-12-31T00:52:10Z', message: 'invalid chart reference: failed to get chart version for remote reference:
      no ''shop'' chart with version matching ''2.x'' found', observedGeneration: 1, reason: InvalidChartReference, status: 'True',
    type: FetchFailed}
  observedGeneration: 1
  observedSourceArtifactRevision: sha256:2e1217e7f74484502929a2e232301d293673111688c57c003e2bdc81c22f2a3a
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: cut-off, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:05Z', uid: u6}
spec:
  force: false
  interval: 10m
  path: ./late
  prune: true
  sourceRef: {kind: GitRepository, name: private}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:13Z', message: 'Applied revision: main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98', observedGeneration: 1,
    reason: ReconciliationSucceeded, status: 'True', type: Ready}
  history:
  - firstReconciled: '2026-12-31T00:52:13Z'
    lastReconciled: '2026-12-31T00:52:13Z'
    lastReconciledStatus: ReconciliationSucceeded
    metadata: {revision: 'main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98'}
    totalReconciliations: 1
  inventory:
    entries:
    - {id: shop_late__ConfigMap, v: v1}
  lastAppliedRevision: main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98
  lastAttemptedRevision: main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98
  observedGeneration: 1
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: dependent, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:05Z', uid: u7}
spec:
  dependsOn:
  - {name: invalid}
  force: false
  interval: 10m
  path: ./late
  prune: true
  sourceRef: {kind: GitRepository, name: fleet}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:08Z', message: dependency 'shop/invalid' is not ready, observedGeneration: 1, reason: DependencyNotReady,
    status: 'False', type: Ready}
  observedGeneration: -1
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: healthy, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:04Z', uid: u8}
spec:
  force: false
  interval: 10m
  path: ./base
  prune: true
  sourceRef: {kind: GitRepository, name: fleet}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:12Z', message: 'Applied revision: main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98', observedGeneration: 1,
    reason: ReconciliationSucceeded, status: 'True', type: Ready}
  history:
  - firstReconciled: '2026-12-31T00:52:12Z'
    lastReconciled: '2026-12-31T00:52:12Z'
    lastReconciledStatus: ReconciliationSucceeded
    metadata: {revision: 'main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98'}
    totalReconciliations: 1
  inventory:
    entries:
    - {id: shop_base__ConfigMap, v: v1}
  lastAppliedRevision: main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98
  lastAttemptedRevision: main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98
  observedGeneration: 1
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: invalid, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:04Z', uid: u9}
spec:
  force: false
  interval: 10m
  path: ./invalid
  prune: true
  sourceRef: {kind: GitRepository, name: fleet}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:11Z', message: 'Detecting drift for revision main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98
      with a timeout of 9m30s', observedGeneration: 1, reason: ProgressingWithRetry, status: 'True', type: Reconciling}
  - {lastTransitionTime: '2026-12-31T00:52:11Z', message: 'Service/shop/cart dry-run failed (Invalid): Service "cart" is invalid: [spec.ports[0].port:
      Invalid value: 70000: must be between 1 and 65535, inclusive, spec.ports[0].targetPort: Invalid value: 70000: must be between
      1 and 65535, inclusive]

      ', observedGeneration: 1, reason: ReconciliationFailed, status: 'False', type: Ready}
  history:
  - firstReconciled: '2026-12-31T00:52:11Z'
    lastReconciled: '2026-12-31T00:52:11Z'
    lastReconciledStatus: ReconciliationFailed
    metadata: {revision: 'main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98'}
    totalReconciliations: 1
  lastAttemptedRevision: main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98
  observedGeneration: -1
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: no-artifact, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:05Z', uid: u10}
spec:
  force: false
  interval: 10m
  path: ./base
  prune: true
  sourceRef: {kind: GitRepository, name: no-branch}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:06Z', message: 'Source artifact not found, retrying in 30s', observedGeneration: 1, reason: ArtifactFailed,
    status: 'False', type: Ready}
  observedGeneration: -1
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: no-path, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:04Z', uid: u11}
spec:
  force: false
  interval: 10m
  path: ./absent
  prune: true
  sourceRef: {kind: GitRepository, name: fleet}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:07Z', message: 'Fetching manifests for revision main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98
      with a timeout of 9m30s', observedGeneration: 1, reason: ProgressingWithRetry, status: 'True', type: Reconciling}
  - {lastTransitionTime: '2026-12-31T00:52:07Z', message: 'kustomization path not found: stat /tmp/kustomization-1437431061/absent:
      no such file or directory', observedGeneration: 1, reason: ArtifactFailed, status: 'False', type: Ready}
  observedGeneration: -1
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: unhealthy, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:05Z', uid: u12}
spec:
  force: false
  interval: 10m
  path: ./web
  prune: true
  retryInterval: 10s
  sourceRef: {kind: GitRepository, name: fleet}
  timeout: 30s
  wait: true
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:54:54Z', message: 'Running health checks for revision main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98
      with a timeout of 30s', observedGeneration: 1, reason: Progressing, status: 'True', type: Reconciling}
  - {lastTransitionTime: '2026-12-31T00:54:54Z', message: Reconciliation in progress, observedGeneration: 1, reason: Progressing, status: Unknown,
    type: Ready}
  - {lastTransitionTime: '2026-12-31T00:54:54Z', message: 'Running health checks for revision main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98
      with a timeout of 30s', observedGeneration: 1, reason: Progressing, status: Unknown, type: Healthy}
  history:
  - firstReconciled: '2026-12-31T00:52:41Z'
    lastReconciled: '2026-12-31T00:54:44Z'
    lastReconciledStatus: HealthCheckFailed
    metadata: {revision: 'main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98'}
    totalReconciliations: 4
  inventory:
    entries:
    - {id: shop_web_apps_Deployment, v: v1}
  lastAttemptedRevision: main@sha1:ef5f6ddea9fede6da0bf423eef50bbf37a577f98
  observedGeneration: -1
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: drifted, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:05Z', uid: u13}
spec:
  chart:
    spec:
      chart: shop
      reconcileStrategy: ChartVersion
      sourceRef: {kind: HelmRepository, name: charts}
      version: 1.x
  driftDetection: {mode: warn}
  interval: 10m
  timeout: 20s
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:19Z', message: Helm install succeeded for release shop/drifted.v1 with chart shop@1.0.0,
    observedGeneration: 1, reason: InstallSucceeded, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-31T00:52:19Z', message: Helm install succeeded for release shop/drifted.v1 with chart shop@1.0.0,
    observedGeneration: 1, reason: InstallSucceeded, status: 'True', type: Released}
  helmChart: shop/shop-drifted
  history:
  - {action: install, appVersion: '3.1', chartName: shop, chartVersion: 1.0.0, firstDeployed: '2026-12-31T00:52:13Z', lastDeployed: '2026-12-31T00:52:13Z',
    name: drifted, namespace: shop, status: deployed, version: 1}
  inventory:
    entries:
    - {id: shop_drifted_apps_Deployment, v: v1}
  lastAttemptedGeneration: 1
  lastAttemptedReleaseAction: install
  lastAttemptedReleaseActionDuration: 5.722670151s
  lastAttemptedRevision: 1.0.0
  lastHandledReconcileAt: '19240'
  observedGeneration: 1
  storageNamespace: shop
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: healthy, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:05Z', uid: u14}
spec:
  chart:
    spec:
      chart: shop
      reconcileStrategy: ChartVersion
      sourceRef: {kind: HelmRepository, name: charts}
      version: 1.x
  interval: 10m
  timeout: 20s
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:17Z', message: Helm install succeeded for release shop/healthy.v1 with chart shop@1.0.0,
    observedGeneration: 1, reason: InstallSucceeded, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-31T00:52:17Z', message: Helm install succeeded for release shop/healthy.v1 with chart shop@1.0.0,
    observedGeneration: 1, reason: InstallSucceeded, status: 'True', type: Released}
  helmChart: shop/shop-healthy
  history:
  - {action: install, appVersion: '3.1', chartName: shop, chartVersion: 1.0.0, firstDeployed: '2026-12-31T00:52:11Z', lastDeployed: '2026-12-31T00:52:11Z',
    name: healthy, namespace: shop, status: deployed, version: 1}
  inventory:
    entries:
    - {id: shop_healthy_apps_Deployment, v: v1}
  lastAttemptedGeneration: 1
  lastAttemptedReleaseAction: install
  lastAttemptedReleaseActionDuration: 6.733040193s
  lastAttemptedRevision: 1.0.0
  observedGeneration: 1
  storageNamespace: shop
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: no-target, namespace: shop, generation: 2, creationTimestamp: '2026-12-31T00:52:05Z', uid: u15}
spec:
  chart:
    spec:
      chart: shop
      reconcileStrategy: ChartVersion
      sourceRef: {kind: HelmRepository, name: charts}
      version: 1.x
  interval: 10m
  timeout: 20s
  upgrade:
    remediation: {retries: 1}
  values: {replicas: 2}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:53:49Z', message: 'Failed to perform remediation: missing target release for rollback: cannot
      remediate failed release', observedGeneration: 2, reason: MissingRollbackTarget, status: 'True', type: Stalled}
  - {lastTransitionTime: '2026-12-31T00:53:49Z', message: 'Helm upgrade failed for release shop/no-target with chart shop@1.0.0: client
      rate limiter Wait returned an error: rate: Wait(n=1) would exceed context deadline', observedGeneration: 2, reason: UpgradeFailed,
    status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-31T00:53:49Z', message: 'Helm upgrade failed for release shop/no-target with chart shop@1.0.0: client
      rate limiter Wait returned an error: rate: Wait(n=1) would exceed context deadline', observedGeneration: 2, reason: UpgradeFailed,
    status: 'False', type: Released}
  failures: 1
  helmChart: shop/shop-no-target
  history:
  - {action: upgrade, appVersion: '3.1', chartName: shop, chartVersion: 1.0.0, firstDeployed: '2026-12-31T00:52:17Z', lastDeployed: '2026-12-31T00:53:29Z',
    name: no-target, namespace: shop, status: failed, version: 2}
  - {appVersion: '3.1', chartName: shop, chartVersion: 1.0.0, firstDeployed: '2026-12-31T00:52:17Z', lastDeployed: '2026-12-31T00:52:17Z',
    name: no-target, namespace: shop, status: failed, version: 1}
  inventory:
    entries:
    - {id: shop_no-target_apps_Deployment, v: v1}
  lastAttemptedGeneration: 2
  lastAttemptedReleaseAction: upgrade
  lastAttemptedReleaseActionDuration: 21.233862801s
  lastAttemptedRevision: 1.0.0
  observedGeneration: 2
  storageNamespace: shop
  upgradeFailures: 1
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: no-values, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:05Z', uid: u16}
spec:
  chart:
    spec:
      chart: shop
      reconcileStrategy: ChartVersion
      sourceRef: {kind: HelmRepository, name: charts}
      version: 1.x
  interval: 10m
  timeout: 20s
  valuesFrom:
  - {kind: ConfigMap, name: absent}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:07Z', message: Fulfilling prerequisites, observedGeneration: 1, reason: Progressing, status: 'True',
    type: Reconciling}
  - {lastTransitionTime: '2026-12-31T00:52:12Z', message: 'could not resolve ConfigMap chart values reference ''shop/absent'' with key
      ''values.yaml'': configmaps "absent" not found', observedGeneration: 1, reason: ValuesError, status: 'False', type: Ready}
  helmChart: shop/shop-no-values
  observedGeneration: -1
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: no-version, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:05Z', uid: u17}
spec:
  chart:
    spec:
      chart: shop
      reconcileStrategy: ChartVersion
      sourceRef: {kind: HelmRepository, name: charts}
      version: 2.x
  interval: 10m
  timeout: 20s
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:06Z', message: Fulfilling prerequisites, observedGeneration: 1, reason: Progressing, status: 'True',
    type: Reconciling}
  - {lastTransitionTime: '2026-12-31T00:52:38Z', message: 'HelmChart ''shop/shop-no-version'' is not ready: invalid chart reference:
      failed to get chart version for remote reference: no ''shop'' chart with version matching ''2.x'' found', observedGeneration: 1,
    reason: SourceNotReady, status: 'False', type: Ready}
  helmChart: shop/shop-no-version
  observedGeneration: -1
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: rolled-back, namespace: shop, generation: 2, creationTimestamp: '2026-12-31T00:52:05Z', uid: u18}
spec:
  chart:
    spec:
      chart: shop
      reconcileStrategy: ChartVersion
      sourceRef: {kind: HelmRepository, name: charts}
      version: 1.x
  interval: 10m
  timeout: 20s
  upgrade:
    remediation: {retries: 1}
  values: {replicas: 1}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:54:30Z', message: Failed to upgrade after 2 attempt(s), observedGeneration: 2, reason: RetriesExceeded,
    status: 'True', type: Stalled}
  - {lastTransitionTime: '2026-12-31T00:54:30Z', message: Helm rollback to previous release shop/rolled-back.v3 with chart shop@1.0.0
      succeeded, observedGeneration: 2, reason: RollbackSucceeded, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-31T00:54:25Z', message: 'Helm upgrade failed for release shop/rolled-back with chart shop@1.0.0: timeout
      waiting for: [Deployment/shop/rolled-back status: ''InProgress'']', observedGeneration: 2, reason: UpgradeFailed, status: 'False',
    type: Released}
  - {lastTransitionTime: '2026-12-31T00:54:30Z', message: Helm rollback to previous release shop/rolled-back.v3 with chart shop@1.0.0
      succeeded, observedGeneration: 2, reason: RollbackSucceeded, status: 'True', type: Remediated}
  failures: 2
  helmChart: shop/shop-rolled-back
  history:
  - {action: rollback, appVersion: '3.1', chartName: shop, chartVersion: 1.0.0, firstDeployed: '2026-12-31T00:52:11Z', lastDeployed: '2026-12-31T00:54:25Z',
    name: rolled-back, namespace: shop, status: deployed, version: 5}
  - {action: upgrade, appVersion: '3.1', chartName: shop, chartVersion: 1.0.0, firstDeployed: '2026-12-31T00:52:11Z', lastDeployed: '2026-12-31T00:54:04Z',
    name: rolled-back, namespace: shop, status: failed, version: 4}
  - {action: rollback, appVersion: '3.1', chartName: shop, chartVersion: 1.0.0, firstDeployed: '2026-12-31T00:52:11Z', lastDeployed: '2026-12-31T00:53:48Z',
    name: rolled-back, namespace: shop, status: superseded, version: 3}
  inventory:
    entries:
    - {id: shop_rolled-back_apps_Deployment, v: v1}
  lastAttemptedGeneration: 2
  lastAttemptedReleaseAction: upgrade
  lastAttemptedReleaseActionDuration: 20.531508345s
  lastAttemptedRevision: 1.0.0
  observedGeneration: 2
  storageNamespace: shop
  upgradeFailures: 2
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: test-ignored, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:05Z', uid: u19}
spec:
  chart:
    spec:
      chart: shop
      reconcileStrategy: ChartVersion
      sourceRef: {kind: HelmRepository, name: charts}
      version: 1.x
  interval: 10m
  test: {enable: true, ignoreFailures: true}
  timeout: 20s
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:23Z', message: Helm install succeeded for release shop/test-ignored.v1 with chart shop@1.0.0,
    observedGeneration: 1, reason: InstallSucceeded, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-31T00:52:23Z', message: Helm install succeeded for release shop/test-ignored.v1 with chart shop@1.0.0,
    observedGeneration: 1, reason: InstallSucceeded, status: 'True', type: Released}
  - {lastTransitionTime: '2026-12-31T00:52:24Z', message: 'Helm test failed for release shop/test-ignored.v1 with chart shop@1.0.0:
      warning: Hook test shop/templates/test.yaml failed: server-side apply failed for object shop/test-ignored-test /v1, Kind=Pod:
      pods "test-ignored-test" is forbidden: exceeded quota: team, requested: pods=1, used: pods=0, limited: pods=0', observedGeneration: 1,
    reason: TestFailed, status: 'False', type: TestSuccess}
  failures: 1
  helmChart: shop/shop-test-ignored
  history:
  - action: install
    appVersion: '3.1'
    chartName: shop
    chartVersion: 1.0.0
    firstDeployed: '2026-12-31T00:52:18Z'
    lastDeployed: '2026-12-31T00:52:18Z'
    name: test-ignored
    namespace: shop
    status: deployed
    testHooks:
      test-ignored-test: {lastCompleted: '2026-12-31T00:52:24Z', lastStarted: '2026-12-31T00:52:24Z', phase: Failed}
    version: 1
  inventory:
    entries:
    - {id: shop_test-ignored_apps_Deployment, v: v1}
  lastAttemptedGeneration: 1
  lastAttemptedReleaseAction: install
  lastAttemptedReleaseActionDuration: 5.406182437s
  lastAttemptedRevision: 1.0.0
  observedGeneration: 1
  storageNamespace: shop
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: timed-out, namespace: shop, generation: 1, creationTimestamp: '2026-12-31T00:52:05Z', uid: u20}
spec:
  chart:
    spec:
      chart: shop
      reconcileStrategy: ChartVersion
      sourceRef: {kind: HelmRepository, name: charts}
      version: 1.x
  interval: 10m
  timeout: 20s
  values: {replicas: 1}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:33Z', message: Failed to install after 1 attempt(s), observedGeneration: 1, reason: RetriesExceeded,
    status: 'True', type: Stalled}
  - {lastTransitionTime: '2026-12-31T00:52:33Z', message: 'Helm install failed for release shop/timed-out with chart shop@1.0.0: timeout
      waiting for: [Deployment/shop/timed-out status: ''InProgress'']', observedGeneration: 1, reason: InstallFailed, status: 'False',
    type: Ready}
  - {lastTransitionTime: '2026-12-31T00:52:33Z', message: 'Helm install failed for release shop/timed-out with chart shop@1.0.0: timeout
      waiting for: [Deployment/shop/timed-out status: ''InProgress'']', observedGeneration: 1, reason: InstallFailed, status: 'False',
    type: Released}
  failures: 1
  helmChart: shop/shop-timed-out
  history:
  - {action: install, appVersion: '3.1', chartName: shop, chartVersion: 1.0.0, firstDeployed: '2026-12-31T00:52:12Z', lastDeployed: '2026-12-31T00:52:12Z',
    name: timed-out, namespace: shop, status: failed, version: 1}
  installFailures: 1
  inventory:
    entries:
    - {id: shop_timed-out_apps_Deployment, v: v1}
  lastAttemptedGeneration: 1
  lastAttemptedReleaseAction: install
  lastAttemptedReleaseActionDuration: 21.456324935s
  lastAttemptedRevision: 1.0.0
  observedGeneration: 1
  storageNamespace: shop
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: no-target
  namespace: shop
  generation: 2
  creationTimestamp: '2026-12-31T00:52:18Z'
  uid: u21
  annotations: {deployment.kubernetes.io/revision: '1'}
spec:
  replicas: 2
  selector:
    matchLabels: {app: no-target}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:18Z', lastUpdateTime: '2026-12-31T00:52:18Z', message: Created new replica set "no-target-5dd8c86c9d",
    reason: NewReplicaSetCreated, status: 'True', type: Progressing}
  - {lastTransitionTime: '2026-12-31T00:52:18Z', lastUpdateTime: '2026-12-31T00:52:18Z', message: Deployment does not have minimum availability.,
    reason: MinimumReplicasUnavailable, status: 'False', type: Available}
  - {lastTransitionTime: '2026-12-31T00:52:18Z', lastUpdateTime: '2026-12-31T00:52:18Z', message: 'pods "no-target-5dd8c86c9d-xwgdf"
      is forbidden: exceeded quota: team, requested: pods=1, used: pods=0, limited: pods=0', reason: FailedCreate, status: 'True', type: ReplicaFailure}
  observedGeneration: 2
  unavailableReplicas: 2
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rolled-back
  namespace: shop
  generation: 5
  creationTimestamp: '2026-12-31T00:52:12Z'
  uid: u22
  annotations: {deployment.kubernetes.io/revision: '1'}
spec:
  replicas: 0
  selector:
    matchLabels: {app: rolled-back}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:12Z', lastUpdateTime: '2026-12-31T00:52:13Z', message: ReplicaSet "rolled-back-575868985c"
      has successfully progressed., reason: NewReplicaSetAvailable, status: 'True', type: Progressing}
  - {lastTransitionTime: '2026-12-31T00:54:25Z', lastUpdateTime: '2026-12-31T00:54:25Z', message: Deployment has minimum availability.,
    reason: MinimumReplicasAvailable, status: 'True', type: Available}
  observedGeneration: 5
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: timed-out
  namespace: shop
  generation: 1
  creationTimestamp: '2026-12-31T00:52:13Z'
  uid: u23
  annotations: {deployment.kubernetes.io/revision: '1'}
spec:
  replicas: 1
  selector:
    matchLabels: {app: timed-out}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:13Z', lastUpdateTime: '2026-12-31T00:52:13Z', message: Created new replica set "timed-out-7f9b857c6f",
    reason: NewReplicaSetCreated, status: 'True', type: Progressing}
  - {lastTransitionTime: '2026-12-31T00:52:13Z', lastUpdateTime: '2026-12-31T00:52:13Z', message: Deployment does not have minimum availability.,
    reason: MinimumReplicasUnavailable, status: 'False', type: Available}
  - {lastTransitionTime: '2026-12-31T00:52:13Z', lastUpdateTime: '2026-12-31T00:52:13Z', message: 'pods "timed-out-7f9b857c6f-w56wb"
      is forbidden: exceeded quota: team, requested: pods=1, used: pods=0, limited: pods=0', reason: FailedCreate, status: 'True', type: ReplicaFailure}
  observedGeneration: 1
  unavailableReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  generation: 1
  creationTimestamp: '2026-12-31T00:52:10Z'
  uid: u24
  annotations: {deployment.kubernetes.io/revision: '1'}
spec:
  replicas: 1
  selector:
    matchLabels: {app: web}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:10Z', lastUpdateTime: '2026-12-31T00:52:10Z', message: Created new replica set "web-cf97f7765",
    reason: NewReplicaSetCreated, status: 'True', type: Progressing}
  - {lastTransitionTime: '2026-12-31T00:52:11Z', lastUpdateTime: '2026-12-31T00:52:11Z', message: Deployment does not have minimum availability.,
    reason: MinimumReplicasUnavailable, status: 'False', type: Available}
  - {lastTransitionTime: '2026-12-31T00:52:11Z', lastUpdateTime: '2026-12-31T00:52:11Z', message: 'pods "web-cf97f7765-qkgvl" is forbidden:
      exceeded quota: team, requested: pods=1, used: pods=0, limited: pods=0', reason: FailedCreate, status: 'True', type: ReplicaFailure}
  observedGeneration: 1
  unavailableReplicas: 1
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: no-target-5dd8c86c9d
  namespace: shop
  generation: 2
  creationTimestamp: '2026-12-31T00:52:18Z'
  uid: u25
  annotations: {deployment.kubernetes.io/revision: '1'}
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: no-target, uid: u21, controller: true}
spec:
  replicas: 2
  selector:
    matchLabels: {app: no-target, pod-template-hash: 5dd8c86c9d}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:18Z', message: 'pods "no-target-5dd8c86c9d-xwgdf" is forbidden: exceeded quota: team, requested:
      pods=1, used: pods=0, limited: pods=0', reason: FailedCreate, status: 'True', type: ReplicaFailure}
  observedGeneration: 2
  replicas: 0
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: rolled-back-575868985c
  namespace: shop
  generation: 5
  creationTimestamp: '2026-12-31T00:52:12Z'
  uid: u26
  annotations: {deployment.kubernetes.io/revision: '1'}
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: rolled-back, uid: u22, controller: true}
spec:
  replicas: 0
  selector:
    matchLabels: {app: rolled-back, pod-template-hash: 575868985c}
status: {observedGeneration: 5, replicas: 0}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: timed-out-7f9b857c6f
  namespace: shop
  generation: 1
  creationTimestamp: '2026-12-31T00:52:13Z'
  uid: u27
  annotations: {deployment.kubernetes.io/revision: '1'}
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: timed-out, uid: u23, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: timed-out, pod-template-hash: 7f9b857c6f}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:13Z', message: 'pods "timed-out-7f9b857c6f-9qgt7" is forbidden: exceeded quota: team, requested:
      pods=1, used: pods=0, limited: pods=0', reason: FailedCreate, status: 'True', type: ReplicaFailure}
  observedGeneration: 1
  replicas: 0
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: web-cf97f7765
  namespace: shop
  generation: 1
  creationTimestamp: '2026-12-31T00:52:10Z'
  uid: u28
  annotations: {deployment.kubernetes.io/revision: '1'}
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: web, uid: u24, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: web, pod-template-hash: cf97f7765}
status:
  conditions:
  - {lastTransitionTime: '2026-12-31T00:52:11Z', message: 'pods "web-cf97f7765-qkgvl" is forbidden: exceeded quota: team, requested:
      pods=1, used: pods=0, limited: pods=0', reason: FailedCreate, status: 'True', type: ReplicaFailure}
  observedGeneration: 1
  replicas: 0
---
apiVersion: v1
kind: Event
metadata: {name: drifted.18f6306b67f6d9c0, namespace: shop}
involvedObject: {kind: HelmRelease, name: drifted, uid: u13}
type: Normal
reason: InstallSucceeded
message: Helm install succeeded for release shop/drifted.v1 with chart shop@1.0.0
count: 1
lastTimestamp: '2026-12-31T00:52:19Z'
---
apiVersion: v1
kind: Event
metadata: {name: drifted.18f6307bdfbe7ce7, namespace: shop}
involvedObject: {kind: HelmRelease, name: drifted, uid: u13}
type: Warning
reason: DriftDetected
message: 'Cluster state of release shop/drifted.v1 has drifted from the desired state:

  Deployment/shop/drifted changed (0 additions, 1 changes, 0 removals)'
count: 1
lastTimestamp: '2026-12-31T00:53:29Z'
---
apiVersion: v1
kind: Event
metadata: {name: unhealthy.18f630708fa433ff, namespace: shop}
involvedObject: {kind: Kustomization, name: unhealthy, uid: u12}
type: Warning
reason: HealthCheckFailed
message: 'health check failed after 30.357207649s: timeout waiting for: [Deployment/shop/web status: ''InProgress'']'
count: 1
lastTimestamp: '2026-12-31T00:52:41Z'
---
apiVersion: v1
kind: Event
metadata: {name: unhealthy.18f6307a1488c5e4, namespace: shop}
involvedObject: {kind: Kustomization, name: unhealthy, uid: u12}
type: Warning
reason: HealthCheckFailed
message: 'health check failed after 30.046069847s: timeout waiting for: [Deployment/shop/web status: ''InProgress'']'
count: 1
lastTimestamp: '2026-12-31T00:53:22Z'
---
apiVersion: v1
kind: Event
metadata: {name: unhealthy.18f63083afc21bdd, namespace: shop}
involvedObject: {kind: Kustomization, name: unhealthy, uid: u12}
type: Warning
reason: HealthCheckFailed
message: 'health check failed after 30.051946204s: timeout waiting for: [Deployment/shop/web status: ''InProgress'']'
count: 1
lastTimestamp: '2026-12-31T00:54:03Z'
---
apiVersion: v1
kind: Event
metadata: {name: unhealthy.18f6308d2f7df098, namespace: shop}
involvedObject: {kind: Kustomization, name: unhealthy, uid: u12}
type: Warning
reason: HealthCheckFailed
message: 'health check failed after 30.035486105s: timeout waiting for: [Deployment/shop/web status: ''InProgress'']'
count: 1
lastTimestamp: '2026-12-31T00:54:44Z'
