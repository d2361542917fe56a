apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: resourceflavors.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [ResourceFlavor]
    shortNames: {ResourceFlavor: [rf, flavor, flavors]}
  extends: kueue-queue
  related:
    - name: queues
      group: kueue.x-k8s.io
      kind: ClusterQueue
      filter: item.spec.resourceGroups.exists(group, group.flavors.exists(f, f.name == self.metadata.name))
    - {name: topology, group: kueue.x-k8s.io, kind: Topology, refs: "[self.spec.topologyName]"}
    - {name: nodes, kind: Node, selector: self.spec.nodeLabels}
  variables:
    - {name: taints, expression: "self.spec.nodeTaints.map(t, t.key + (isEmpty(t.?value) ? '' : '=' + t.value) + ':' + t.effect)"}
  states:
    - when: has(self.spec.topologyName) && size(related.topology) == 0
      state: Blocked
      messageExpression: "'its Topology ' + self.spec.topologyName + ' does not exist, so its ClusterQueues admit nothing'"
      next: An admin must create the Topology.
    - when: has(self.metadata.deletionTimestamp)
      state: Progressing
      message: it is deleted once no ClusterQueue uses it
    - {state: Ready, messageExpression: "'used by ' + count(size(related.queues), 'ClusterQueue')"}
  columns:
    - {name: Node labels, type: selector, jsonPath: .spec.nodeLabels}
    - {name: Taints, expression: variables.taints}
    - {name: Topology, jsonPath: .spec.topologyName}
  fields:
    - {name: Node labels, type: selector, jsonPath: .spec.nodeLabels, default: none (any node)}
    - {name: Taints, expression: variables.taints}
    - {name: Tolerates, expression: "self.spec.tolerations.map(t, t.?key.orValue('every taint'))"}
    - {name: Topology, jsonPath: .spec.topologyName}
    - {name: Nodes, when: has(self.spec.nodeLabels), expression: size(related.nodes)}
    - {name: Cordoned, expression: variables.queue.cordoned, limit: 8}
    - {name: Not ready, expression: variables.queue.notReady, limit: 8}
    - {name: Unlabelled, expression: variables.queue.unlabelled, limit: 8}
    - {name: Outside Kueue, expression: variables.queue.outside, limit: 5}
    - name: On the Nodes
      eachExpression: variables.queue.nodes
      limit: 20
      columns:
        - {name: Resource, jsonPath: .resource}
        - {name: Used/Quota, type: usage, expression: "[item.used, item.nominal]"}
        - {name: Allocatable, type: quantity, jsonPath: .allocatable}
        - {name: Cordoned, type: quantity, expression: nonZero(item.cordoned)}
        - {name: Not ready, type: quantity, expression: nonZero(item.notReady)}
        - {name: In Kueue, type: quantity, expression: nonZero(item.queued)}
        - {name: Outside Kueue, type: quantity, expression: nonZero(item.outside)}
        - {name: Free, type: quantity, jsonPath: .free}
    - name: Quota
      limit: 20
      eachExpression: >-
        related.queues.map(q, q.spec.resourceGroups.map(group, group.flavors.having('name', self.metadata.name).map(f,
          f.resources.map(r, {'queue': q.metadata.name, 'resource': r.name, 'quota': r.nominalQuota,
            'used': q.?status.flavorsReservation.having('name', f.name)[?0].?resources.having('name', r.name)[?0].?total.orValue(0)
          })))).flatten(3)
      columns:
        - {name: ClusterQueue, jsonPath: .queue}
        - {name: Resource, jsonPath: .resource}
        - {name: Used/Quota, type: usage, expression: "[item.used, item.quota]"}
