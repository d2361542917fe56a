apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: queues.scheduling.volcano.sh
spec:
  match:
    group: scheduling.volcano.sh
    kinds: [Queue]
    shortNames: {Queue: [q]}
  imports: [common]
  related:
    - name: podGroups
      group: scheduling.volcano.sh
      kind: PodGroup
      allNamespaces: true
      onDemand: true
      filter: item.spec.?queue.orValue('default') == self.metadata.name && item.?status.?phase.orValue('') != 'Completed'
  variables:
    - {name: allocated, expression: "self.?status.?allocated.orValue({})"}
    - {name: capability, expression: "self.?spec.?capability.orValue({})"}
    - name: full
      expression: >-
        variables.capability.filter(r, r in variables.allocated && quantity(variables.capability[r]) > 0.0
          && quantity(variables.allocated[r]) >= quantity(variables.capability[r]))
  states:
    - when: self.status.state == 'Open' && !has(self.metadata.deletionTimestamp)
      state: Ready
      messageExpression: "['open', size(variables.full) > 0 ? 'it has no ' + variables.full.join(' or ') + ' left' : '']"
    - when: self.status.state in ['Closed', 'Closing']
      state: Suspended
      messageExpression: "self.status.state.lowerAscii() + ', so it starts no job'"
      nextExpression: "'vcctl queue operate -a open -n ' + shell(self.metadata.name)"
  columns:
    - {name: Parent, jsonPath: .spec.parent}
    - {name: Weight, jsonPath: .spec.weight}
    - {name: Allocated, expression: "variables.allocated.filter(r, quantity(variables.allocated[r]) > 0.0).map(r, r + '=' + formatQuantity(variables.allocated[r]))"}
  fields:
    - {name: Parent, jsonPath: .spec.parent}
    - {name: Weight, jsonPath: .spec.weight}
    - {name: Priority, jsonPath: .spec.priority}
    - {name: Reclaimable, jsonPath: .spec.reclaimable}
    # Not every release keeps these counts.
    - name: PodGroups
      expression: "['running', 'inqueue', 'pending', 'unknown'].filter(k, self.status[?k].orValue(0) > 0).map(k, string(self.status[k]) + ' ' + k)"
    - name: Resources
      eachExpression: >-
        [variables.capability, variables.allocated, self.spec.?deserved.orValue({}), self.spec.?guarantee.?resource.orValue({})]
        .map(amounts, amounts.map(r, r)).flatten().distinct().sort()
      columns:
        - {name: Resource, expression: item}
        - {name: Allocated, type: quantity, expression: "variables.allocated[item]"}
        - {name: Guaranteed, type: quantity, expression: "self.spec.guarantee.resource[item]"}
        - {name: Deserved, type: quantity, expression: "self.spec.deserved[item]"}
        - {name: Capability, type: quantity, expression: "variables.capability[item]"}
    - name: In it
      eachExpression: related.podGroups.sortBy(g, g.metadata.?creationTimestamp.orValue(''))
      limit: 15
      columns:
        - {name: PodGroup, expression: "item.metadata.namespace + '/' + item.metadata.name"}
        - {name: Phase, jsonPath: .status.phase}
        - {name: Age, type: age, jsonPath: .metadata.creationTimestamp}
        - {name: Needs, jsonPath: .spec.minResources}
