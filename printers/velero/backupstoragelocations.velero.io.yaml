apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: backupstoragelocations.velero.io
spec:
  match:
    group: velero.io
    kinds: [BackupStorageLocation]
    shortNames: {BackupStorageLocation: [bsl]}
  imports: [common]
  variables:
    - {name: bucket, expression: "[self.spec.objectStorage.bucket, self.spec.objectStorage.?prefix].compact().join('/')"}
    # Velero checks every minute unless it is told otherwise. Zero turns the checks off.
    - {name: period, expression: "duration(self.spec.?validationFrequency.orValue('1m'))"}
  states:
    - when: self.status.phase == 'Unavailable'
      state: Blocked
      messageExpression: self.status.message
      message: Velero cannot use it
      next: No backup to it can start. Check the bucket, the credentials and the provider's plugin.
    - when: variables.period > duration('0s') && now - timestamp(self.status.lastValidationTime) > variables.period + duration('1h')
      state: Unknown
      messageExpression: "'Velero last checked it ' + relative(self.status.lastValidationTime)"
      next: Check that Velero's server runs.
  columns:
    - {name: Provider, jsonPath: .spec.provider}
    - {name: Bucket, expression: variables.bucket}
    - {name: Default, jsonPath: .spec.default}
    - {name: Checked, type: date, jsonPath: .status.lastValidationTime}
  fields:
    - {name: Provider, jsonPath: .spec.provider}
    - {name: Bucket, expression: variables.bucket}
    - {name: Region, jsonPath: .spec.config.region}
    - {name: Address, jsonPath: .spec.config.s3Url}
    - {name: Default, jsonPath: .spec.default}
    - {name: Access, jsonPath: .spec.accessMode}
    - {name: Credentials, expression: "'Secret ' + self.spec.credential.name + ', key ' + self.spec.credential.key"}
    - {name: Checked, type: date, jsonPath: .status.lastValidationTime}
    - {name: Synced, type: date, jsonPath: .status.lastSyncedTime}
