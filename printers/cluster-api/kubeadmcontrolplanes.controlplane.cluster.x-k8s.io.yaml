apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kubeadmcontrolplanes.controlplane.cluster.x-k8s.io
spec:
  match:
    group: controlplane.cluster.x-k8s.io
    kinds: [KubeadmControlPlane]
    shortNames: {KubeadmControlPlane: [kcp]}
  extends: cluster-api-machines
  variables:
    - {name: expiry, expression: "related.machines.map(m, m.?status.certificatesExpiryDate).compact().min()"}
  columns:
    - {name: Cluster, jsonPath: ".metadata.labels['cluster.x-k8s.io/cluster-name']"}
    - {name: Ready, type: usage, expression: "[self.?status.readyReplicas.orValue(0), self.spec.replicas]"}
    - {name: Up to date, expression: "self.status.?upToDateReplicas.or(self.status.?updatedReplicas)"}
    - {name: Version, jsonPath: .spec.version}
  fields:
    - {name: Cluster, before: Outdated, jsonPath: ".metadata.labels['cluster.x-k8s.io/cluster-name']"}
    - {name: Ready, before: Outdated, type: usage, expression: "[self.?status.readyReplicas.orValue(0), self.spec.replicas]"}
    - name: Version
      before: Outdated
      expression: >-
        self.spec.version + (self.?status.version.orValue(self.spec.version) == self.spec.version ? ''
        : ', upgrading from ' + self.status.version)
    - name: Template
      before: Outdated
      expression: named(self.spec.machineTemplate.?spec.infrastructureRef.or(self.spec.machineTemplate.?infrastructureRef).value())
    - {name: Etcd, before: Outdated, expression: "isTrue(self, 'EtcdClusterHealthy') ? 'healthy' : saidPlainly(self, 'EtcdClusterHealthy')"}
    - {name: Certificates, before: Outdated, expression: "'the first expires ' + relative(variables.expiry)"}
