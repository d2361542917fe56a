apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: backups.postgresql.cnpg.io
spec:
  match: {group: postgresql.cnpg.io, kinds: [Backup]}
  imports: [runs-common]
  related:
    # How the Cluster is now does not explain a backup that has ended.
    - name: cluster
      group: postgresql.cnpg.io
      kind: Cluster
      role: dependsOn
      refs: "variables.phase in ['completed', 'failed'] ? [] : [self.spec.cluster.name]"
  variables:
    - {name: phase, expression: "self.?status.phase.orValue('')"}
    - {name: took, expression: "elapsed(self.status.startedAt, self.status.?stoppedAt.or(self.status.?reconciliationTerminatedAt))"}
  states:
    - {when: "variables.phase == 'completed'", state: Finished, messageExpression: "'completed ' + relative(self.status.stoppedAt)"}
    - when: variables.phase in ['failed', 'invalid backup definition']
      state: Failed
      messageExpression: self.status.error
      nextExpression: logOf(self.status.instanceID.podName, '')
    # Where Clusters cannot be read, the operator's Event tells.
    - when: "known(related.cluster) ? size(related.cluster) == 0 : lastWarning(self).startsWith('Unknown cluster')"
      state: Blocked
      messageExpression: "'Cluster ' + self.spec.cluster.name + ' does not exist'"
      next: Create it, or delete this Backup and make one with the right spec.cluster.
    - when: variables.phase == 'walArchivingFailing'
      state: Blocked
      message: it cannot start while WAL archiving fails
    - when: variables.phase in ['started', 'running', 'finalizing']
      state: Running
      messageExpression: "'on instance ' + self.status.instanceID.podName"
    - when: variables.phase in ['', 'pending'] && has(self.metadata.uid)
      state: Waiting
      message: it has not started
      next: It waits for a ready instance, and for the earlier backups of its Cluster.
      progressDeadlineSeconds: 21600
  columns:
    - {name: Cluster, jsonPath: .spec.cluster.name}
    - {name: Method, jsonPath: .spec.method}
    - {name: Took, type: duration, expression: variables.took}
  fields:
    - {name: Cluster, jsonPath: .spec.cluster.name}
    - {name: Method, expression: "[self.spec.?method, self.spec.?pluginConfiguration.name].compact()"}
    - {name: Instance, jsonPath: .status.instanceID.podName}
    - {name: Took, type: duration, expression: variables.took}
    - {name: Stored in, jsonPath: .status.destinationPath}
    - {name: Snapshots, jsonPath: ".status.snapshotBackupStatus.elements[*].name"}
    - {name: Backup ID, jsonPath: .status.backupId}
    - {name: WAL, expression: "self.status.beginWal + ' to ' + self.status.endWal"}
