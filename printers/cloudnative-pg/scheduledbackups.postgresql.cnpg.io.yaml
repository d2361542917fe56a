apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: scheduledbackups.postgresql.cnpg.io
spec:
  match: {group: postgresql.cnpg.io, kinds: [ScheduledBackup]}
  imports: [runs-common]
  related:
    - {name: cluster, group: postgresql.cnpg.io, kind: Cluster, refs: self.spec.cluster.name}
    - name: backups
      group: postgresql.cnpg.io
      kind: Backup
      role: parts
      filter: item.metadata.labels['cnpg.io/scheduled-backup'] == self.metadata.name
  variables:
    - {name: backups, expression: newestFirst(related.backups)}
    - {name: completed, expression: "variables.backups.filter(b, b.?status.phase.orValue('') == 'completed')"}
    - {name: unfinished, expression: "variables.backups.filter(b, !(b.?status.phase.orValue('') in ['completed', 'failed']))"}
    - {name: lastSuccess, expression: "size(variables.completed) > 0 ? relative(variables.completed[0].status.stoppedAt) : 'none on record'"}
    - {name: isLate, expression: "now - timestamp(self.status.nextScheduleTime) > duration('10m')"}
  states:
    - {when: self.spec.suspend, state: Suspended, message: spec.suspend is true}
    - {when: "self.status.error != ''", state: Blocked, messageExpression: self.status.error}
    - when: size(related.cluster) == 0
      state: Blocked
      messageExpression: "'Cluster ' + self.spec.cluster.name + ' does not exist'"
    - {when: "variables.backups[0].status.phase == 'failed'", state: Failed, message: its last backup failed}
    - when: variables.isLate && size(variables.unfinished) > 0
      state: Waiting
      messageExpression: >-
        'a backup was due ' + relative(self.status.nextScheduleTime) + ', and none starts until Backup '
        + variables.unfinished[0].metadata.name + ' has ended'
      nextExpression: look(variables.unfinished[0])
      progressDeadlineSeconds: 21600
      sinceExpression: self.status.nextScheduleTime
    - when: variables.isLate
      state: Blocked
      messageExpression: "'a backup was due ' + relative(self.status.nextScheduleTime) + ' and has not started'"
      next: Check that the operator runs, and read its log.
    - when: has(self.status.lastCheckTime) && known(related.backups)
      state: Ready
      messageExpression: "size(variables.completed) > 0 ? 'the last backup completed ' + variables.lastSuccess : 'no backup has completed yet'"
  columns:
    - {name: Cluster, jsonPath: .spec.cluster.name}
    - {name: Schedule, jsonPath: .spec.schedule}
    - {name: Last success, expression: variables.lastSuccess}
    - {name: Next run, type: date, jsonPath: .status.nextScheduleTime}
  fields:
    - {name: Cluster, jsonPath: .spec.cluster.name}
    - {name: Schedule, expression: "self.spec.schedule + (self.spec.schedule.startsWith('@') ? '' : ' (the first field is seconds)')"}
    - {name: Method, expression: "[self.spec.?method, self.spec.?pluginConfiguration.name].compact()"}
    - {name: Last success, expression: variables.lastSuccess}
    - {name: Next run, type: date, jsonPath: .status.nextScheduleTime}
    - name: Backups
      eachExpression: variables.backups
      limit: 5
      columns:
        - {name: Name, jsonPath: .metadata.name}
        - {name: State, expression: state(item)}
        - {name: Age, type: age, jsonPath: .metadata.creationTimestamp}
