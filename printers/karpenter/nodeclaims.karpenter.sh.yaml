apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: nodeclaims.karpenter.sh
spec:
  match: {group: karpenter.sh, kinds: [NodeClaim]}
  imports: [karpenter-common]
  functions:
    - name: label
      params: [key]
      expression: self.metadata.?labels[?key].orValue('')
  related:
    # A claim stays Ready when its Node goes down. One that is starting or leaving is not ready by right.
    - {name: node, kind: Node, role: parts, refs: "isTrue(self, 'Ready') && !variables.isDeleted ? [self.status.nodeName] : []"}
    - {name: draining, kind: Node, refs: "variables.isDeleted ? [self.status.nodeName] : []"}
  variables:
    - {name: isDeleted, expression: has(self.metadata.deletionTimestamp)}
    - name: drainWarning
      expression: "known(related.draining) ? related.draining.map(n, recentEvent(n, ['FailedDraining', 'AwaitingVolumeDetachment'])).join() : ''"
  states:
    - when: variables.isDeleted
      state: Progressing
      messageExpression: >-
        [isTrue(self, 'InstanceTerminating') ? 'its machine is being shut down'
          : reasonOf(self, 'VolumesDetached') == 'AwaitingVolumeDetachment' ? 'it waits for its volumes to be detached'
          : 'its node is being drained', variables.drainWarning]
      nextExpression: >-
        ['If this lasts, look for a disruption budget or karpenter.sh/do-not-disrupt among:',
          'kubectl get pods -A --field-selector ' + shell('spec.nodeName=' + self.status.nodeName)]
    # A stage that has failed is Unknown, as is one that has not been tried.
    - when: "!isTrue(self, 'Launched') && !(reasonOf(self, 'Launched') in ['', 'AwaitingReconciliation'])"
      state: Failed
      messageExpression: "'its machine cannot be launched: ' + said(condition(self, 'Launched'))"
    - when: isFalse(self, 'Registered')
      state: Failed
      messageExpression: said(condition(self, 'Registered'))
    - when: isTrue(self, 'Launched') && !isTrue(self, 'Registered')
      state: Waiting
      messageExpression: "'its machine was launched, and has not joined the cluster: ' + said(condition(self, 'Registered'))"
      next: Karpenter gives up after 15 minutes. If it does not join, read the kubelet's log on the machine, and check its role and network.
      progressDeadlineSeconds: 600
      sinceExpression: condition(self, 'Launched').lastTransitionTime
    - when: isTrue(self, 'Registered') && !isTrue(self, 'Initialized')
      state: Waiting
      messageExpression: "'its node has joined, and is not ready for Pods: ' + said(condition(self, 'Initialized'))"
      nextExpression: "['If this lasts, check the DaemonSets on the node:', 'kubectl get pods -A --field-selector ' + shell('spec.nodeName=' + self.status.nodeName)]"
      progressDeadlineSeconds: 900
      sinceExpression: condition(self, 'Registered').lastTransitionTime
    - when: isTrue(self, 'Ready')
      state: Ready
      messageExpression: >-
        [isTrue(self, 'DisruptionReason') ? 'Karpenter is removing it, as it is ' + reasonOf(self, 'DisruptionReason')
          : isTrue(self, 'Drifted') ? 'it has drifted (' + reasonOf(self, 'Drifted') + '), and is due to be replaced' : '']
    - {when: has(self.metadata.uid), state: Progressing, message: its machine is being launched, progressDeadlineSeconds: 600}
  columns:
    - {name: Type, expression: "label('node.kubernetes.io/instance-type')"}
    - {name: Capacity, expression: "label('karpenter.sh/capacity-type')"}
    - {name: Zone, expression: "label('topology.kubernetes.io/zone')"}
    - {name: Node, jsonPath: .status.nodeName}
    - {name: Pool, expression: "label('karpenter.sh/nodepool')", priority: 1}
  fields:
    - {name: Node, jsonPath: .status.nodeName}
    - name: Machine
      expression: "['node.kubernetes.io/instance-type', 'karpenter.sh/capacity-type', 'topology.kubernetes.io/zone'].map(key, label(key)).compact()"
    - {name: Provider ID, jsonPath: .status.providerID}
    - {name: Image, jsonPath: .status.imageID}
    - {name: Pool, expression: "label('karpenter.sh/nodepool')"}
    - {name: Class, expression: variables.classAndState}
    - {name: Made for, jsonPath: .spec.resources.requests}
    - {name: Offers, jsonPath: .status.allocatable}
    - {name: Taints, expression: "self.spec.taints.map(t, taint(t))"}
    - name: Expires
      when: self.spec.expireAfter != 'Never'
      type: date
      expression: timestamp(self.metadata.creationTimestamp) + duration(self.spec.expireAfter)
    # Why a node stays is told only in Normal Events.
    - {name: Kept, when: "isTrue(self, 'Ready')", expression: "recentEvent(self, ['DisruptionBlocked', 'Unconsolidatable'])"}
