# The files hold no stores, so none may be called missing.
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: failing, namespace: web}
spec: {secretStoreRef: {name: cloud}}
status: {conditions: [{type: Ready, status: "False", reason: SecretSyncedError, message: could not get data from the provider}]}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: forgotten, namespace: web}
spec: {secretStoreRef: {name: cloud}, refreshInterval: 15m}
status: {refreshTime: "2025-12-29T00:00:00Z", conditions: [{type: Ready, status: "True", reason: SecretSynced}]}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: generated, namespace: web}
spec: {refreshInterval: "0", dataFrom: [{sourceRef: {generatorRef: {kind: Password, name: long}}}]}
status: {refreshTime: "2025-06-01T00:00:00Z", conditions: [{type: Ready, status: "True", reason: SecretSynced}]}
