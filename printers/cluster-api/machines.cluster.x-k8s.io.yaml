apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: machines.cluster.x-k8s.io
spec:
  match:
    group: cluster.x-k8s.io
    kinds: [Machine]
    shortNames: {Machine: [ma]}
  imports: [cluster-api-common]
  related:
    - {name: bootstrap, role: parts, refs: self.spec.bootstrap.configRef}
    - {name: infrastructure, role: parts, refs: self.spec.infrastructureRef}
  variables:
    - {name: isLive, expression: "!has(self.metadata.deletionTimestamp) && state(self) != 'Suspended'"}
  states:
    # In v1beta1 the conditions only count the steps that are done.
    - when: variables.isLive && has(self.status.failureMessage)
      state: Failed
      messageExpression: self.status.failureMessage
      next: Cluster API does not try again. Delete the Machine, so that its owner makes another.
    # The server runs, so the fault is on it, where no controller sees.
    - when: variables.isLive && self.status.phase == 'Provisioned' && !has(self.status.nodeRef) && state(self) != 'Failed'
      state: Waiting
      message: its server is up, and has not joined the cluster as a Node
      next: If it lasts, read the logs of cloud-init and the kubelet on the server, and check that its Node gets a provider ID.
      progressDeadlineSeconds: 1800
      sinceExpression: self.status.lastUpdated
  columns:
    - {name: Cluster, jsonPath: .spec.clusterName}
    - {name: Phase, jsonPath: .status.phase}
    - {name: Node, jsonPath: .status.nodeRef.name}
    - {name: Version, jsonPath: .spec.version}
    - {name: Provider ID, jsonPath: .spec.providerID, priority: 1}
  fields:
    - {name: Cluster, jsonPath: .spec.clusterName}
    - {name: Phase, jsonPath: .status.phase}
    - name: Held at
      when: isTrue(self, 'Deleting')
      expression: "[reasonOf(self, 'Deleting'), saidPlainly(self, 'Deleting')].compact().join(': ')"
    - {name: Version, jsonPath: .spec.version}
    - {name: Outdated, when: "isFalse(self, 'UpToDate')", expression: "saidPlainly(self, 'UpToDate')"}
    - name: Health check
      when: isFalse(self, 'HealthCheckSucceeded')
      expression: "[saidPlainly(self, 'HealthCheckSucceeded'), saidPlainly(self, 'OwnerRemediated')].compact().join('; ')"
    - {name: Node, jsonPath: .status.nodeRef.name}
    - {name: Provider ID, jsonPath: .spec.providerID}
    - {name: Addresses, expression: "self.status.addresses.map(a, a.address).distinct()"}
    - {name: Failure domain, jsonPath: .spec.failureDomain}
    - {name: Bootstrap, expression: "withReadiness(self.spec.bootstrap.configRef, 'BootstrapConfigReady')"}
    - {name: Infrastructure, expression: "withReadiness(self.spec.infrastructureRef, 'InfrastructureReady')"}
    - {name: Certificates, expression: "'expire ' + relative(self.status.certificatesExpiryDate)"}
