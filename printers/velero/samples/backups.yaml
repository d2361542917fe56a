# args: schedules,backups.velero.io,restores,bsl -n velero
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {name: default, namespace: velero, uid: l1}
spec: {provider: aws, default: true, objectStorage: {bucket: backups, prefix: prod}, config: {region: eu-west-1}}
status: {phase: Available, lastValidationTime: "2025-12-31T23:59:30Z"}
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {name: offsite, namespace: velero, uid: l2}
spec: {provider: aws, objectStorage: {bucket: offsite}, config: {s3Url: "https://backup:hunter2@store.example.com"}, credential: {name: offsite, key: cloud}}
status: {phase: Unavailable, lastValidationTime: "2025-12-31T23:59:30Z", message: 'BackupStorageLocation "offsite" is unavailable: api error InvalidAccessKeyId'}
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {name: unchecked, namespace: velero, uid: l3}
spec: {provider: aws, objectStorage: {bucket: old}}
status: {phase: Available, lastValidationTime: "2025-12-20T00:00:00Z"}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: nightly, namespace: velero, uid: s1, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {schedule: 0 2 * * *, template: {includedNamespaces: ["*"], excludedNamespaces: [kube-system], ttl: 720h0m0s}}
status: {phase: Enabled, lastBackup: "2025-12-31T02:00:00Z"}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: nightly-1230, namespace: velero, uid: b1, creationTimestamp: "2025-12-30T02:00:00Z", labels: {velero.io/schedule-name: nightly}}
spec: {storageLocation: default}
status: {phase: Completed, startTimestamp: "2025-12-30T02:00:00Z", completionTimestamp: "2025-12-30T02:04:00Z", expiration: "2026-01-29T02:00:00Z", warnings: 2, progress: {itemsBackedUp: 812, totalItems: 812}}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: nightly-1231, namespace: velero, uid: b2, creationTimestamp: "2025-12-31T02:00:00Z", labels: {velero.io/schedule-name: nightly}}
spec: {storageLocation: default, includedNamespaceScopedResources: ["*"], excludedNamespaceScopedResources: [events]}
status: {phase: PartiallyFailed, startTimestamp: "2025-12-31T02:00:00Z", completionTimestamp: "2025-12-31T02:31:00Z", errors: 1, progress: {itemsBackedUp: 815, totalItems: 815}}
---
apiVersion: velero.io/v1
kind: PodVolumeBackup
metadata: {name: nightly-1231-a, namespace: velero, labels: {velero.io/backup-uid: b2}}
spec: {pod: {namespace: shop, name: cache-0}, volume: data}
status: {phase: Completed, completionTimestamp: "2025-12-31T02:05:00Z", progress: {bytesDone: 1073741824, totalBytes: 1073741824}}
---
apiVersion: velero.io/v1
kind: PodVolumeBackup
metadata: {name: nightly-1231-b, namespace: velero, labels: {velero.io/backup-uid: b2}}
spec: {pod: {namespace: shop, name: db-0}, volume: data}
status: {phase: Failed, completionTimestamp: "2025-12-31T02:30:00Z", message: "error to connect to repository: repository not initialized in the provided storage"}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: fridays, namespace: velero, uid: s2, creationTimestamp: "2025-12-28T00:00:00Z"}
spec: {schedule: 0 3 * * 5, template: {labelSelector: {matchLabels: {tier: gold}}}}
status: {phase: Enabled}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: fridays-refused, namespace: velero, uid: b4, creationTimestamp: "2025-12-28T00:00:00Z", labels: {velero.io/schedule-name: fridays}}
spec: {}
status: {phase: FailedValidation, validationErrors: ["backup can't be created because BackupStorageLocation default is in Unavailable status."]}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: fridays-by-hand, namespace: velero, uid: b5, creationTimestamp: "2025-12-28T09:00:00Z", labels: {velero.io/schedule-name: fridays}}
spec: {}
status: {phase: Completed, startTimestamp: "2025-12-28T09:00:00Z", completionTimestamp: "2025-12-28T09:02:00Z", csiVolumeSnapshotsAttempted: 2, csiVolumeSnapshotsCompleted: 2}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: stalled, namespace: velero, uid: s3, creationTimestamp: "2025-10-01T00:00:00Z"}
spec: {schedule: "CRON_TZ=Europe/Berlin 30 */6 * * *", template: {}}
status: {phase: Enabled, lastBackup: "2025-12-28T05:30:00Z"}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: offsite, namespace: velero, uid: s4, creationTimestamp: "2025-12-31T12:00:00Z"}
spec: {schedule: "@daily", template: {storageLocation: offsite}}
status: {phase: Enabled}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {name: unseen, namespace: velero, uid: b3, creationTimestamp: "2025-12-31T22:00:00Z"}
spec: {includedNamespaces: [shop]}
---
apiVersion: velero.io/v1
kind: Restore
metadata: {name: drill, namespace: velero, uid: r1, creationTimestamp: "2025-12-31T23:50:00Z"}
spec: {backupName: nightly-1230, includedNamespaces: [shop], namespaceMapping: {shop: shop-drill}}
status: {phase: InProgress, startTimestamp: "2025-12-31T23:50:00Z", progress: {itemsRestored: 40, totalItems: 96}}
---
apiVersion: velero.io/v1
kind: Restore
metadata: {name: second-drill, namespace: velero, uid: r2, creationTimestamp: "2025-12-31T23:51:00Z"}
spec: {backupName: nightly-1230, existingResourcePolicy: update}
---
apiVersion: velero.io/v1
kind: Restore
metadata: {name: typo, namespace: velero, uid: r3, creationTimestamp: "2025-12-31T23:00:00Z"}
spec: {backupName: nightly}
status: {phase: FailedValidation, validationErrors: ['Error retrieving backup: Backup.velero.io "nightly" not found']}
