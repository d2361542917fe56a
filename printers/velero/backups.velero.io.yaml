apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: backups.velero.io
spec:
  match: {group: velero.io, kinds: [Backup]}
  extends: velero-run
  variables:
    - {name: snapshotsTaken, expression: "self.status.?volumeSnapshotsCompleted.orValue(0) + self.status.?csiVolumeSnapshotsCompleted.orValue(0)"}
    - {name: snapshotsTried, expression: "self.status.?volumeSnapshotsAttempted.orValue(0) + self.status.?csiVolumeSnapshotsAttempted.orValue(0)"}
  columns:
    - {name: Expires, type: date, jsonPath: .status.expiration}
    - {name: Location, jsonPath: .spec.storageLocation}
  fields:
    - {name: Schedule, before: Namespaces, jsonPath: ".metadata.labels['velero.io/schedule-name']"}
    - {name: Location, before: Volumes, jsonPath: .spec.storageLocation}
    - {name: Expires, before: Volumes, type: date, jsonPath: .status.expiration}
    - name: Snapshots
      before: Volumes
      when: variables.snapshotsTried > 0
      type: usage
      expression: "[variables.snapshotsTaken, variables.snapshotsTried]"
    - name: Volume data
      before: Volumes
      when: >-
        variables.phase == 'Completed' && variables.snapshotsTried == 0 && !has(self.status.backupItemOperationsAttempted)
        && size(related.files) == 0
      expression: "'none: Velero took no snapshot, and copied no files'"
