apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: nodepools.karpenter.sh
spec:
  match: {group: karpenter.sh, kinds: [NodePool]}
  imports: [karpenter-common]
  related:
    - {name: claims, group: karpenter.sh, kind: NodeClaim, selector: "{'karpenter.sh/nodepool': self.metadata.name}"}
    - name: starting
      group: karpenter.sh
      kind: NodeClaim
      role: parts
      selector: "{'karpenter.sh/nodepool': self.metadata.name}"
      filter: "!isTrue(item, 'Ready') && !has(item.metadata.deletionTimestamp)"
  variables:
    - {name: used, expression: "self.?status.?resources.orValue({})"}
    - {name: limits, expression: "self.spec.?limits.orValue({})"}
    - {name: nodes, expression: "int(quantity(variables.used.?nodes.orValue(self.?status.?nodes.orValue(0))))"}
    - {name: full, expression: "variables.limits.filter(r, quantity(variables.used[?r].orValue(0)) >= quantity(variables.limits[r]))"}
  states:
    - when: reasonOf(self, 'NodeClassReady') == 'NodeClassNotFound'
      state: Blocked
      messageExpression: "'it launches no node, as ' + variables.class + ' does not exist'"
      next: Create the class, or correct nodeClassRef.
    - when: isFalse(self, 'ValidationSucceeded')
      state: Blocked
      messageExpression: "'it launches no node, as its spec is invalid: ' + said(condition(self, 'ValidationSucceeded'))"
    - when: isFalse(self, 'NodeClassReady')
      state: Blocked
      messageExpression: "'it launches no node, as ' + variables.class + ' is not ready: ' + said(condition(self, 'NodeClassReady'))"
    # The pool stays Ready, while each NodeClaim that it makes is deleted after 15 minutes at most.
    - when: isFalse(self, 'NodeRegistrationHealthy')
      state: Blocked
      messageExpression: "'its latest nodes did not come up: ' + said(condition(self, 'NodeRegistrationHealthy'))"
      nextExpression: "'Check the image, the network and the role that ' + variables.class + ' gives a node.'"
    - when: isTrue(self, 'Ready') && !has(self.metadata.deletionTimestamp)
      state: Ready
      messageExpression: >-
        [count(variables.nodes, 'node'),
          size(variables.full) > 0 ? 'it is at its limit, and launches no more ' + variables.full.join(' or ') : '']
  columns:
    - {name: Class, expression: variables.classRef.name}
    - {name: Nodes, expression: variables.nodes}
    - {name: CPU, type: usage, expression: "[variables.used.?cpu.orValue(0), variables.limits.cpu]"}
    - {name: Weight, jsonPath: .spec.weight, priority: 1}
  fields:
    - {name: Class, expression: variables.classAndState}
    - {name: Weight, jsonPath: .spec.weight}
    - {name: Replicas, jsonPath: .spec.replicas}
    - {name: Launches, type: lines, expression: "self.spec.template.spec.requirements.map(r, requirement(r))"}
    - {name: Labels, jsonPath: .spec.template.metadata.labels}
    - {name: Taints, expression: "self.spec.template.spec.taints.map(t, taint(t))"}
    - name: Consolidates
      expression: >-
        self.spec.disruption.?consolidateAfter.orValue('') == 'Never' ? 'never'
        : self.spec.disruption.consolidationPolicy + ', after ' + self.spec.disruption.?consolidateAfter.orValue('0s')
    - {name: Nodes expire, jsonPath: .spec.template.spec.expireAfter}
    - name: May disrupt
      type: lines
      expression: >-
        self.spec.disruption.budgets.map(b, phrase([b.nodes in ['0', '0%'] ? 'no node' : b.nodes + ' at once',
          has(b.reasons) ? 'if ' + b.reasons.join(' or ') : '', has(b.schedule) ? 'for ' + b.duration + ' from "' + b.schedule + '" UTC' : '']))
    - {name: Held back, expression: "recentEvent(self, ['DisruptionBlocked'])"}
    - name: Drifted
      limit: 5
      expression: related.claims.filter(c, isTrue(c, 'Drifted')).map(c, c.metadata.name)
    - name: Limits
      eachExpression: variables.limits.map(r, r)
      columns:
        - {name: Resource, expression: item}
        - {name: Used, type: usage, expression: "[variables.used[?item].orValue(0), variables.limits[item]]"}
