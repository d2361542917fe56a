apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: multikueueconfigs.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [MultiKueueConfig]
    shortNames: {MultiKueueConfig: [mkconf]}
  related:
    - {name: clusters, group: kueue.x-k8s.io, kind: MultiKueueCluster, refs: self.spec.clusters}
  variables:
    - {name: connected, expression: "size(related.clusters.filter(cluster, state(cluster) == 'Ready'))"}
    - {name: tally, expression: "text(variables.connected) + ' of ' + count(size(self.spec.clusters), 'worker cluster') + ' connected'"}
  states:
    - {when: variables.connected == 0, state: Blocked, messageExpression: variables.tally}
    - {when: variables.connected > 0, state: Ready, messageExpression: variables.tally}
  columns:
    - {name: Clusters, jsonPath: .spec.clusters}
  fields:
    - {name: Quota, jsonPath: .spec.quotaManagement}
    - name: Clusters
      each: .spec.clusters[*]
      variables:
        - {name: found, expression: "related.clusters.filter(cluster, cluster.metadata.name == item)"}
      columns:
        - {name: Cluster, expression: item}
        - {name: State, expression: "state(variables.found[0])", default: missing}
        - {name: Message, expression: "message(variables.found[0])"}
