apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: schedules.velero.io
spec:
  match: {group: velero.io, kinds: [Schedule]}
  imports: [velero-common]
  related:
    - {name: backups, group: velero.io, kind: Backup, filter: "item.metadata.labels['velero.io/schedule-name'] == self.metadata.name"}
    # Only the newest counts. One that failed its validation has no end time, and would count for ever.
    - {name: newest, group: velero.io, kind: Backup, role: parts, refs: "variables.backups[0].metadata.name"}
    - name: location
      group: velero.io
      kind: BackupStorageLocation
      role: parts
      filter: "has(self.spec.template.storageLocation) ? item.metadata.name == self.spec.template.storageLocation : item.spec.default"
  variables:
    # Backups that are synced from the object store are all created at once, so their start tells the order.
    - {name: backups, expression: "related.backups.sortBy(b, b.?status.startTimestamp.or(b.metadata.?creationTimestamp).orValue('')).reverse()"}
    - {name: completed, expression: "variables.backups.filter(b, phaseOf(b) == 'Completed')"}
    - name: lastSuccess
      expression: "size(variables.completed) > 0 ? relative(variables.completed[0].status.completionTimestamp) : 'none on record'"
    - {name: lastTurn, expression: "[self.metadata.?creationTimestamp, self.?status.lastBackup, self.?status.lastSkipped].compact().max()"}
  states:
    - {when: self.spec.paused, state: Suspended, message: spec.paused is true}
    - {when: "phaseOf(self) == 'FailedValidation'", state: Blocked, messageExpression: self.status.validationErrors, next: Correct spec.schedule.}
    - when: phaseOf(self) == 'New' && has(self.metadata.uid)
      state: Waiting
      message: Velero has not taken it up
      next: Check that Velero's server runs, and in this namespace. It sees no other.
      progressDeadlineSeconds: 600
    - when: has(self.spec.template.storageLocation) && size(related.location) == 0
      state: Blocked
      messageExpression: "'BackupStorageLocation ' + self.spec.template.storageLocation + ' does not exist'"
    - when: related.location[0].spec.accessMode == 'ReadOnly'
      state: Blocked
      messageExpression: "'BackupStorageLocation ' + related.location[0].metadata.name + ' is read-only'"
    - {when: "phaseOf(variables.backups[0]).contains('Failed')", state: Failed, message: its last backup failed}
    - when: hasMissedATurn(self.spec.schedule, variables.lastTurn)
      state: Blocked
      messageExpression: "'it has missed a turn, and has started no backup since ' + variables.lastTurn"
      next: Velero starts none while an earlier one is new or in progress. If there is none such, check that its server runs.
    - when: isUnderWay(variables.backups[0]) && state(variables.backups[0]) == 'Unknown'
      state: Unknown
      messageExpression: "'its last backup started ' + relative(variables.backups[0].status.startTimestamp) + ' and has not ended'"
      nextExpression: look(variables.backups[0])
    - when: phaseOf(self) == 'Enabled' && known(related.backups)
      state: Ready
      messageExpression: "size(variables.completed) > 0 ? 'the last backup completed ' + variables.lastSuccess : 'no backup has completed yet'"
  columns:
    - {name: Schedule, jsonPath: .spec.schedule}
    - {name: Last start, type: date, jsonPath: .status.lastBackup}
    - {name: Last success, expression: variables.lastSuccess}
  fields:
    - {name: Schedule, jsonPath: .spec.schedule}
    - {name: Last success, expression: variables.lastSuccess}
    - {name: Namespaces, expression: namespacesOf(self.spec.template)}
    - {name: Resources, expression: resourcesOf(self.spec.template)}
    - {name: Selector, expression: labelsOf(self.spec.template)}
    - {name: Location, expression: "self.spec.template.?storageLocation.orValue('the default one')"}
    - {name: Kept for, type: duration, jsonPath: .spec.template.ttl, when: "self.spec.template.ttl != '0s'"}
    - name: Backups
      eachExpression: variables.backups
      limit: 5
      columns:
        - {name: Name, jsonPath: .metadata.name}
        - {name: Phase, expression: phaseOf(item)}
        - {name: Errors, jsonPath: .status.errors}
        - {name: Started, type: date, jsonPath: .status.startTimestamp}
