apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: provisioningrequests.autoscaling.x-k8s.io
spec:
  match:
    group: autoscaling.x-k8s.io
    kinds: [ProvisioningRequest]
    shortNames: {ProvisioningRequest: [provreq, provreqs]}
  related:
    - {name: templates, kind: PodTemplate, refs: "self.spec.podSets.map(set, set.podTemplateRef.name)"}
  functions:
    - {name: holds, params: [kind], expression: "condition(self, kind).?status.orValue('') == 'True'"}
    - {name: said, params: [kind], expression: "condition(self, kind).?message.orValue('')"}
    - name: requests
      params: [template]
      expression: template.template.spec.containers.map(c, c.?resources.requests.or(c.?resources.limits)).compact()
  variables:
    - {name: class, expression: self.spec.provisioningClassName}
    - {name: pods, expression: "self.spec.podSets.map(set, set.count).sum()"}
  # An autoscaler leaves Provisioned true when it adds one of the later conditions, so those come first.
  states:
    - when: holds('Failed')
      state: Failed
      messageExpression: "['the autoscaler gave up', said('Failed')]"
      next: A request is not tried again. Remove the cause, and make a new one.
    - when: holds('CapacityRevoked')
      state: Failed
      messageExpression: "['its nodes were taken back', said('CapacityRevoked')]"
      next: Make a new request if the nodes are still needed.
    - when: holds('BookingExpired')
      state: Finished
      message: its booking has expired, so nodes that no Pod uses may go
    - {when: holds('Provisioned'), state: Ready, message: its nodes are provisioned}
    - when: holds('Accepted') || said('Provisioned') != ''
      state: Waiting
      messageExpression: "['the autoscaler has no nodes for it yet', said('Provisioned')]"
      next: It goes on when the autoscaler gets the nodes.
    - when: now - timestamp(self.metadata.creationTimestamp) > duration('5m')
      state: Blocked
      messageExpression: "['no autoscaler has accepted it, though it was made ' + relative(self.metadata.creationTimestamp), said('Accepted')]"
      nextExpression: >-
        'An admin must check that an autoscaler runs, has ProvisioningRequests switched on, and serves the class ' + variables.class + '.'
    - state: Waiting
      message: no autoscaler has accepted it yet
      next: An autoscaler that serves its class accepts it within minutes.
  columns:
    - {name: Class, expression: variables.class}
    - {name: Pods, type: integer, expression: variables.pods}
  fields:
    - {name: For, expression: "self.metadata.ownerReferences.map(owner, owner.kind + ' ' + owner.name)"}
    - {name: Class, expression: variables.class}
    - {name: Parameters, jsonPath: .spec.parameters}
    - {name: Details, jsonPath: .status.provisioningClassDetails}
    - name: Pod sets
      each: .spec.podSets[*]
      variables:
        - {name: found, expression: "related.templates.filter(t, t.metadata.name == item.podTemplateRef.name)"}
      columns:
        - {name: Template, jsonPath: .podTemplateRef.name}
        - {name: Pods, type: integer, jsonPath: .count}
        - {name: Each asks for, expression: "requests(variables.found[0])"}
