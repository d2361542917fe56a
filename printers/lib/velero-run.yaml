apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: velero-run
spec:
  # What a Backup and a Restore share.
  extends: velero-common
  functions:
    - name: velero
      params: [verb]
      expression: "'velero ' + self.kind.lowerAscii() + ' ' + verb + ' ' + shell(self.metadata.name) + inNamespace(self)"
  related:
    - {name: peers, group: velero.io, kindExpression: self.kind, filter: isUnderWay(item)}
    # The copies of volumes, made from a Pod's files or from a snapshot.
    - {name: files, group: velero.io, kindExpression: "'PodVolume' + self.kind", role: parts, selector: variables.ownLabel}
    - name: snapshots
      group: velero.io
      kindExpression: "self.kind == 'Backup' ? 'DataUpload' : 'DataDownload'"
      role: parts
      selector: variables.ownLabel
  variables:
    - {name: ownLabel, expression: "{'velero.io/' + self.kind.lowerAscii() + '-uid': self.metadata.uid}"}
    - {name: phase, expression: phaseOf(self)}
    - {name: took, expression: "elapsed(self.status.startTimestamp, self.status.?completionTimestamp)"}
    - name: items
      expression: >-
        [self.status.progress.?itemsBackedUp.or(self.status.progress.?itemsRestored).orValue(0), self.status.progress.totalItems]
    - {name: isEmpty, expression: has(self.status.progress) && !has(self.status.progress.totalItems)}
    - {name: warnings, expression: "has(self.status.warnings) ? count(self.status.warnings, 'warning') : ''"}
    - {name: copies, expression: "(known(related.files) ? related.files : []) + (known(related.snapshots) ? related.snapshots : [])"}
  states:
    - when: variables.phase == 'FailedValidation'
      state: Failed
      messageExpression: self.status.validationErrors
      next: Put that right, and make a new one.
    - when: variables.phase == 'Failed'
      state: Failed
      messageExpression: self.status.failureReason
      next: The log of Velero's server says more.
    - when: variables.phase.endsWith('PartiallyFailed')
      state: Failed
      messageExpression: >-
        ['it is incomplete' + (has(self.status.errors) ? ', with ' + count(self.status.errors, 'error') : ''),
          has(self.status.hookStatus.hooksFailed) ? count(self.status.hookStatus.hooksFailed, 'hook') + ' failed' : '',
          isUnderWay(self) ? 'the rest is still under way' : '']
      nextExpression: "['The errors are in the object store. To list them:', velero('describe') + ' --details']"
    - when: variables.phase == 'Completed' && !has(self.metadata.deletionTimestamp)
      state: Finished
      messageExpression: >-
        [phrase(['completed', has(self.status.completionTimestamp) ? relative(self.status.completionTimestamp) : '']),
        variables.isEmpty ? 'it found no object to copy' : '', variables.warnings]
    # Velero's own timeouts for volumes are four hours, unless they are raised.
    - when: >-
        isUnderWay(self) && has(self.status.startTimestamp) && variables.took > 86400
        && !variables.copies.exists(c, phaseOf(c) == 'InProgress')
      state: Unknown
      messageExpression: "'it started ' + relative(self.status.startTimestamp) + ' and is still ' + variables.phase + ', with no volume seen being copied'"
      next: Read the logs of Velero's server and its node agents. Later ones may wait behind it.
    - {when: isUnderWay(self), state: Running, messageExpression: "'its phase is ' + variables.phase"}
    - when: variables.phase in ['New', 'Queued', 'ReadyToStart'] && size(related.peers) > 0
      state: Waiting
      messageExpression: "'it has not started, and ' + self.kind + ' ' + related.peers[0].metadata.name + ' is under way'"
      nextExpression: look(related.peers[0])
    - when: variables.phase in ['New', 'Queued', 'ReadyToStart'] && has(self.metadata.uid)
      state: Waiting
      message: Velero has not started it
      next: Check that Velero's server runs, and in this namespace. It sees no other.
      progressDeadlineSeconds: 600
      sinceExpression: "known(related.peers) ? self.metadata.creationTimestamp : null"
  columns:
    - {name: Items, type: usage, expression: variables.items}
    - {name: Errors, jsonPath: .status.errors}
    - {name: Warnings, jsonPath: .status.warnings}
    - {name: Took, type: duration, expression: variables.took}
  fields:
    - {name: Namespaces, expression: namespacesOf(self.spec)}
    - {name: Resources, expression: resourcesOf(self.spec)}
    - {name: Selector, expression: labelsOf(self.spec)}
    - {name: Items, type: usage, expression: variables.items}
    - {name: Took, type: duration, expression: variables.took}
    - name: Volumes
      eachExpression: "variables.copies.sortBy(c, phaseOf(c) == 'Completed' ? 1 : 0)"
      limit: 10
      columns:
        - name: Volume
          expression: >-
            has(item.spec.pod) ? item.spec.pod.namespace + '/' + item.spec.pod.name + ', ' + item.spec.volume
            : has(item.spec.sourcePVC) ? item.spec.sourceNamespace + '/' + item.spec.sourcePVC
            : item.spec.targetVolume.namespace + '/' + item.spec.targetVolume.pvc
        - {name: Phase, expression: phaseOf(item)}
        - {name: Copied, type: bytes, jsonPath: .status.progress.bytesDone}
        - {name: Size, type: bytes, jsonPath: .status.progress.totalBytes}
