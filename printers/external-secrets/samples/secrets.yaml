apiVersion: external-secrets.io/v1
kind: ClusterSecretStore
metadata: {name: vault}
spec:
  conditions: [{namespaces: [web]}, {namespaceSelector: {matchLabels: {secrets: vault}}}]
  provider: {vault: {server: "https://vault.example.com", path: kv, auth: {kubernetes: {role: reader}}}}
status: {capabilities: ReadWrite, conditions: [{type: Ready, status: "True", reason: Valid, message: store validated}]}
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: {name: cloud, namespace: web}
spec: {provider: {aws: {service: SecretsManager, region: eu-west-1, auth: {jwt: {}}}}}
status: {conditions: [{type: Ready, status: "False", reason: InvalidProviderConfig, message: unable to create client}]}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: db, namespace: web}
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  refreshInterval: 1h
  target: {name: db-login}
  data: [{secretKey: password, remoteRef: {key: web/db, property: password}}]
  dataFrom: [{extract: {key: web/common}}]
status: {refreshTime: "2025-12-31T23:40:00Z", conditions: [{type: Ready, status: "True", reason: SecretSynced}]}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: mail, namespace: web}
spec: {secretStoreRef: {name: cloud}, dataFrom: [{find: {path: mail}}]}
status:
  refreshTime: "2025-12-29T00:00:00Z"
  conditions: [{type: Ready, status: "False", reason: SecretSyncedError, message: could not get data from the provider}]
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: wrong-kind, namespace: web}
spec: {secretStoreRef: {name: vault}}
status: {conditions: [{type: Ready, status: "False", reason: SecretSyncedError}]}
