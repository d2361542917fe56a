apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: localqueues.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [LocalQueue]
    shortNames: {LocalQueue: [lq, queue, queues]}
  extends: kueue-queue
  otherReleases: [.status.flavorUsage, .status.flavors]
  related:
    - {name: clusterQueue, group: kueue.x-k8s.io, kind: ClusterQueue, refs: "[self.spec.clusterQueue]", role: dependsOn}
    - name: flavors
      group: kueue.x-k8s.io
      kind: ResourceFlavor
      refs: related.clusterQueue[0].spec.resourceGroups.map(group, group.flavors).flatten()
  variables:
    - name: reserved
      expression: self.?status.flavorsReservation.or(self.?status.flavorsUsage).or(self.?status.flavorUsage).orValue([])
    # For users who may not read ClusterQueues. The server keeps it, if the admin opts in.
    - name: noted
      expression: >-
        asList(fromYaml(self.metadata.?annotations['kubectl-precis.dev/flavors'].orValue('[]'))).filter(f, type(f) == map)
    - name: flavors
      expression: >-
        known(related.flavors) && size(related.flavors) > 0
          ? related.flavors.map(f, {'name': f.metadata.name, 'spec': f.?spec.orValue({})})
          : (size(variables.noted) > 0 ? variables.noted : self.?status.flavors.orValue([])).map(f, {'name': f.name, 'spec': f})
    - name: quota
      expression: >-
        has(variables.queue.quota) ? variables.queue.quota : variables.reserved.map(f, f.resources.map(r, {
          'flavor': f.name, 'resource': r.name, 'usedHere': r.?total.orValue(0),
          ?'nominal': variables.noted.having('name', f.name)[?0].?resources.orValue([]).having('name', r.name)[?0].?nominalQuota
        })).flatten()
  states:
    - when: variables.isStopped
      state: Suspended
      messageExpression: "'stopped (stopPolicy: ' + self.spec.stopPolicy + '), so it admits nothing'"
      nextExpression: resume(shell('localqueue/' + self.metadata.name) + ' -n ' + shell(self.metadata.namespace))
    - {when: active().status == 'True', state: Ready, messageExpression: variables.load}
    - when: active().reason == 'ClusterQueueDoesNotExist'
      state: Blocked
      messageExpression: "'its ClusterQueue ' + self.spec.clusterQueue + ' does not exist'"
      next: An admin must create that ClusterQueue, or make this LocalQueue anew for another.
    - when: active().status == 'False'
      state: Blocked
      messageExpression: >-
        'its ClusterQueue ' + self.spec.clusterQueue + ' is inactive'
        + (known(related.clusterQueue) ? related.clusterQueue.filter(q, state(q) == 'Suspended').map(q, ': ' + message(q)).join('') : '')
      nextExpression: "['An admin must put that right:', 'kubectl precis ' + shell('clusterqueue/' + self.spec.clusterQueue)]"
    - {state: Unknown, message: Kueue has not reported on it}
  columns:
    - {name: ClusterQueue, jsonPath: .spec.clusterQueue}
    - {name: Admitted, type: integer, jsonPath: .status.admittedWorkloads}
    - {name: Pending, type: integer, jsonPath: .status.pendingWorkloads}
    - {name: Flavors, expression: "variables.reserved.map(f, f.name)"}
  fields:
    - {name: ClusterQueue, jsonPath: .spec.clusterQueue}
    - {name: Weight, jsonPath: .spec.fairSharing.weight}
    - name: Flavors
      eachExpression: variables.flavors
      limit: 20
      columns:
        - {name: Flavor, jsonPath: .name}
        - {name: Topology, expression: "item.spec.?topologyName.or(item.spec.?topology.name)"}
        - {name: Taints, expression: "item.spec.nodeTaints.map(t, taint(t))"}
        - {name: Node labels, type: selector, jsonPath: .spec.nodeLabels}
    - name: Quota
      eachExpression: variables.quota
      limit: 20
      columns:
        - {name: Flavor, jsonPath: .flavor}
        - {name: Resource, jsonPath: .resource}
        - {name: Used here, type: quantity, jsonPath: .usedHere}
        - {name: All used/Quota, type: usage, expression: "[item.used, item.nominal]"}
        - {name: Quota, type: quantity, jsonPath: .nominal, when: "!has(item.used)"}
        - {name: Free now, type: quantity, jsonPath: .freeNow}
        - {name: Free quota, type: quantity, jsonPath: .free, when: variables.areNodesShort}
    - name: Holding quota
      eachExpression: variables.queue.holders
      limit: 10
      columns:
        - {name: Job, jsonPath: .job}
        - {name: Workload, jsonPath: .workload, priority: 1}
        - {name: State, jsonPath: .state}
        - {name: Priority, jsonPath: .priority}
        - {name: For, type: age, jsonPath: .since}
        - {name: Holds, jsonPath: .requests}
        - {name: Note, jsonPath: .reason}
    - name: Waiting
      eachExpression: variables.canStart
      limit: 10
      columns: &waiting
        - {name: Place, jsonPath: .place}
        - {name: Job, jsonPath: .job}
        - {name: Workload, jsonPath: .workload, priority: 1}
        - {name: Priority, jsonPath: .priority}
        - {name: Age, type: date, jsonPath: .since}
        - {name: Wants, jsonPath: .requests}
        - {name: Reason, jsonPath: .reason}
    - name: Cannot start
      eachExpression: variables.cannotStart
      limit: 10
      columns: *waiting
