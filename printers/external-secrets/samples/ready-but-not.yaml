# args: externalsecrets,secretstores --show-events=false
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: {name: good, namespace: web}
spec: {provider: {fake: {}}}
status: {conditions: [{type: Ready, status: "True", reason: Valid}]}
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: {name: locked, namespace: web, uid: locked}
spec: {provider: {vault: {server: "https://vault.example.com"}}}
status: {conditions: [{type: Ready, status: "False", reason: InvalidProviderConfig, message: unable to create client}]}
---
apiVersion: v1
kind: Event
metadata: {name: locked.1, namespace: web}
involvedObject: {kind: SecretStore, name: locked, uid: locked}
type: Warning
reason: InvalidProviderConfig
message: "unable to log in to auth method: Code: 403. Errors: * permission denied"
lastTimestamp: "2025-12-31T23:59:00Z"
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: wrong-key, namespace: web, uid: wrong-key}
spec: {secretStoreRef: {name: good}}
status: {conditions: [{type: Ready, status: "False", reason: SecretSyncedError, message: could not get secret data from provider}]}
---
apiVersion: v1
kind: Event
metadata: {name: wrong-key.1, namespace: web}
involvedObject: {kind: ExternalSecret, name: wrong-key, uid: wrong-key}
type: Warning
reason: UpdateFailed
message: "error processing spec.data[0] (key: web/dv), err: Secret does not exist"
lastTimestamp: "2025-12-31T23:59:00Z"
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: two-stores, namespace: web}
spec:
  secretStoreRef: {name: good}
  data: [{secretKey: a, remoteRef: {key: a}, sourceRef: {storeRef: {name: locked}}}]
status: {conditions: [{type: Ready, status: "False", reason: SecretSyncedError, message: could not get secret data from provider}]}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: made-once, namespace: web}
spec: {secretStoreRef: {name: locked}, refreshPolicy: CreatedOnce}
status: {refreshTime: "2025-11-01T00:00:00Z", conditions: [{type: Ready, status: "True", reason: SecretSynced}]}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: retained, namespace: web}
spec: {secretStoreRef: {name: good}}
status:
  refreshTime: "2025-12-31T23:50:00Z"
  conditions: [{type: Ready, status: "True", reason: SecretSynced, message: secret retained due to DeletionPolicy=Retain}]
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: settings, namespace: web}
spec: {secretStoreRef: {name: good}, target: {deletionPolicy: Delete, manifest: {apiVersion: v1, kind: ConfigMap}}}
status:
  refreshTime: "2025-12-31T23:50:00Z"
  conditions: [{type: Ready, status: "True", reason: ResourceDeleted, message: secret deleted due to DeletionPolicy=Delete}]
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: weekends, namespace: web}
spec: {secretStoreRef: {name: good}, syncWindows: {kind: deny, windows: [{schedule: 0 0 * * 1, duration: 120h}]}}
status: {refreshTime: "2025-12-28T23:00:00Z", conditions: [{type: Ready, status: "True", reason: SecretSynced}]}
