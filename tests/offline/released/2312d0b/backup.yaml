# A Backup that lost one part, and its Store.
apiVersion: example.com/v1
kind: Backup
metadata:
  name: nightly
  namespace: default
spec:
  schedule: 0 2 * * *
  databases: [orders, users]
  storeRef: {name: offsite}
status:
  phase: Completed
  expires: "2026-01-31T00:00:00Z"
  parts:
    - {name: orders, bytes: 3221225472, ok: true}
    - {name: users, bytes: 0, ok: false}
---
apiVersion: example.com/v1
kind: Store
metadata:
  name: offsite
  namespace: default
spec:
  url: s3://backups/offsite
status:
  conditions:
    - {type: Ready, status: "True"}
