apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: clusters.postgresql.cnpg.io
spec:
  match: {group: postgresql.cnpg.io, kinds: [Cluster]}
  imports: [runs-common]
  related:
    - {name: instances, kind: Pod, role: parts, ownedBy: self, selector: variables.ownLabel}
    - {name: jobs, group: batch, kind: Job, role: parts, ownedBy: self, selector: variables.ownLabel}
    - {name: backups, group: postgresql.cnpg.io, kind: Backup, filter: item.spec.cluster.name == self.metadata.name}
    - {name: schedules, group: postgresql.cnpg.io, kind: ScheduledBackup, filter: item.spec.cluster.name == self.metadata.name}
  variables:
    - {name: ownLabel, expression: "{'cnpg.io/cluster': self.metadata.name}"}
    - {name: phase, expression: "self.?status.phase.orValue('')"}
    - {name: report, expression: "[variables.phase, self.?status.phaseReason.orValue('')].compact().join(': ')"}
    - {name: fenced, expression: "asList(fromYaml(self.metadata.?annotations[?'cnpg.io/fencedInstances'].orValue('[]')))"}
    # A backup plugin does not write status.lastSuccessfulBackup, so the Backups are read too.
    - name: backupTimes
      expression: >-
        ([self.?status.lastSuccessfulBackup.orValue('')] + (!known(related.backups) ? []
          : related.backups.filter(b, b.?status.phase.orValue('') == 'completed').map(b, b.status.?stoppedAt.orValue('')))).compact()
    - name: lastBackup
      expression: "size(variables.backupTimes) > 0 ? relative(variables.backupTimes.max()) : known(related.backups) ? 'none on record' : ''"
    - {name: hasBackupFailed, expression: "reasonOf(self, 'LastBackupSucceeded') == 'LastBackupFailed'"}
  states:
    - when: isTrue(self, 'cnpg.io/hibernation')
      state: Suspended
      message: it is hibernated
      next: To wake it, set the annotation cnpg.io/hibernation to off.
    - when: self.metadata.annotations['cnpg.io/reconciliationLoop'] == 'disabled'
      state: Suspended
      message: the annotation cnpg.io/reconciliationLoop is disabled, so nothing fails over and its status is old
    - when: "'*' in variables.fenced || self.status.currentPrimary in variables.fenced"
      state: Suspended
      message: its primary is fenced, so it takes no writes
      nextExpression: >-
        'kubectl cnpg fencing off ' + shell(self.metadata.name) + ' '
        + shell('*' in variables.fenced ? '*' : self.status.currentPrimary) + inNamespace(self)
    - {when: "variables.phase.contains('unrecoverable')", state: Failed, messageExpression: variables.report}
    - when: variables.phase == 'Not enough disk space'
      state: Blocked
      messageExpression: "[variables.report, isFalse(self, 'ContinuousArchiving') ? 'WAL archiving fails too, so WAL piles up' : '']"
      nextExpression: >-
        'Raise ' + (has(self.spec.walStorage) ? 'spec.walStorage.size' : 'spec.storage.size')
        + ', and check that the claims grow. Nothing fails over until then.'
    - when: variables.phase.matches('(?i)cannot|invalid|unable|user action')
      state: Blocked
      messageExpression: variables.report
    - when: variables.phase == 'Failing over'
      state: Waiting
      messageExpression: "[variables.report, 'it takes no writes until a replica is promoted']"
      next: If it lasts, check that the old primary has stopped and that a replica is ready. The operator's log says what it waits for.
      progressDeadlineSeconds: 600
      sinceExpression: self.status.targetPrimaryTimestamp
    # The operator calls such a cluster healthy.
    - when: isFalse(self, 'ContinuousArchiving')
      state: Blocked
      messageExpression: >-
        'WAL archiving fails, so WAL piles up on the primary and new writes are in no backup: '
        + said(condition(self, 'ContinuousArchiving'))
      nextExpression: "['Check the object store and its credentials. The primary logs the whole error:', logOf(self.status.currentPrimary, '')]"
    - when: variables.phase == 'Cluster in healthy state' && state(self) == 'Ready'
      state: Ready
      messageExpression: "['the primary is ' + self.status.currentPrimary, variables.hasBackupFailed ? 'its last backup failed' : '']"
    - when: variables.phase != '' && variables.phase != 'Cluster in healthy state'
      state: Progressing
      messageExpression: variables.report
      progressDeadlineSeconds: 3600
      # A Job that restores or copies a database takes as long as its size asks.
      sinceExpression: >-
        related.jobs.exists(j, j.?status.active.orValue(0) > 0) || isTrue(self, 'Ready') ? null
        : condition(self, 'Ready').lastTransitionTime
  columns:
    - {name: Ready, type: usage, expression: "[self.?status.readyInstances.orValue(0), self.spec.instances]"}
    - {name: Primary, jsonPath: .status.currentPrimary}
    - {name: Last backup, expression: variables.lastBackup}
    - {name: Image, jsonPath: .status.image, priority: 1}
  fields:
    - name: Primary
      expression: >-
        [self.status.currentPrimary, has(self.status.currentPrimaryTimestamp) ? 'promoted ' + relative(self.status.currentPrimaryTimestamp) : '',
          self.status.targetPrimary == 'pending' ? 'no successor is chosen yet'
          : self.status.targetPrimary != self.status.currentPrimary ? 'handing over to ' + self.status.targetPrimary : ''].compact()
    - {name: Replica of, jsonPath: .spec.replica.source, when: self.spec.replica.enabled}
    - {name: Ready, type: usage, expression: "[self.?status.readyInstances.orValue(0), self.spec.instances]"}
    - {name: Fenced, expression: variables.fenced}
    - {name: Services, expression: "[self.status.writeService + ' (writes)', self.status.readService + ' (reads)']"}
    - {name: Image, expression: "self.?status.image.or(self.spec.?imageName)"}
    - {name: Storage, expression: "[self.spec.?storage.size, self.spec.?storage.storageClass].compact()"}
    - {name: WAL storage, expression: "[self.spec.?walStorage.size, self.spec.?walStorage.storageClass].compact()"}
    - {name: Last backup, expression: variables.lastBackup}
    - name: Failed backup
      when: variables.hasBackupFailed
      expression: >-
        relative(condition(self, 'LastBackupSucceeded').lastTransitionTime) + ': ' + said(condition(self, 'LastBackupSucceeded'))
    - {name: Earliest restore, jsonPath: .status.firstRecoverabilityPoint}
    - {name: Schedules, expression: "related.schedules.map(s, s.metadata.name + ' (' + state(s) + ')')", default: none}
    - name: WAL archive
      expression: >-
        [self.spec.?backup.barmanObjectStore.destinationPath.orValue('')].compact()
        + self.spec.?plugins.orValue([]).filter(p, p.?isWALArchiver.orValue(false)).map(p, 'through ' + p.name)
      default: none
    - name: Instances
      eachExpression: related.instances
      columns:
        - {name: Instance, jsonPath: .metadata.name}
        - {name: Role, jsonPath: ".metadata.labels['cnpg.io/instanceRole']"}
        - {name: State, expression: state(item)}
        - {name: Timeline, expression: "self.status.instancesReportedState[item.metadata.name].timeLineID"}
        - {name: Node, jsonPath: .spec.nodeName}
