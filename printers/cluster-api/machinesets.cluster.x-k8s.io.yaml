apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: machinesets.cluster.x-k8s.io
spec:
  match:
    group: cluster.x-k8s.io
    kinds: [MachineSet]
    shortNames: {MachineSet: [ms]}
  extends: cluster-api-machines
  variables:
    - {name: template, expression: self.spec.template.spec}
    - {name: scalingUp, expression: "isTrue(self, 'ScalingUp') && !isTrue(self, 'Paused') ? saidPlainly(self, 'ScalingUp') : ''"}
    - name: missing
      expression: >-
        [variables.template.?infrastructureRef, variables.template.?bootstrap.configRef].compact()
          .filter(ref, variables.scalingUp.contains('not exist') && variables.scalingUp.contains(' ' + ref.kind + ' '))
  states:
    - when: size(variables.missing) > 0
      state: Blocked
      messageExpression: variables.missing.map(ref, 'it cannot make Machines, since ' + named(ref) + ' does not exist')
      next: Create it, or correct the reference in spec.template.
    # Creating a Machine takes a moment, and a refusal is only in the controller's log.
    - when: >-
        self.kind == 'MachineSet' && variables.scalingUp.matches('^Scaling up from [0-9]+ to [0-9]+ replicas$')
        && now - timestamp(condition(self, 'ScalingUp').lastTransitionTime) > duration('10m')
      state: Blocked
      messageExpression: >-
        'it has made ' + string(self.status.?replicas.orValue(0)) + ' of ' + count(self.spec.replicas, 'Machine')
        + ' since it began to scale up ' + relative(condition(self, 'ScalingUp').lastTransitionTime) + ', and does not say why'
      nextExpression: >-
        ["A quota or a webhook may refuse them. The log of Cluster API's controller says which.",
        'kubectl describe resourcequota' + inNamespace(self)]
  columns:
    - {name: Cluster, jsonPath: .spec.clusterName}
    - {name: Ready, type: usage, expression: "[self.?status.readyReplicas.orValue(0), self.spec.replicas]"}
    - {name: Up to date, expression: "self.status.?upToDateReplicas.or(self.status.?updatedReplicas)"}
    - {name: Version, jsonPath: .spec.template.spec.version}
  fields:
    - {name: Cluster, before: Outdated, jsonPath: .spec.clusterName}
    - {name: Ready, before: Outdated, type: usage, expression: "[self.?status.readyReplicas.orValue(0), self.spec.replicas]"}
    - {name: Version, before: Outdated, jsonPath: .spec.template.spec.version}
    - name: Templates
      before: Outdated
      expression: "[variables.template.?infrastructureRef, variables.template.?bootstrap.configRef].compact().map(ref, named(ref))"
  otherReleases: [.status.updatedReplicas]
