apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: multikueueclusters.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [MultiKueueCluster]
    shortNames: {MultiKueueCluster: [mkc]}
  otherReleases: [.spec.kubeConfig, .spec.clusterProfileRef]
  related:
    - {name: configs, group: kueue.x-k8s.io, kind: MultiKueueConfig, filter: self.metadata.name in item.spec.clusters}
  variables:
    - name: source
      expression: >-
        [self.spec.?clusterSource.kubeConfig.or(self.spec.?kubeConfig)
           .optMap(config, config.?locationType.orValue('Secret') + ' ' + config.location),
         self.spec.?clusterSource.clusterProfileRef.or(self.spec.?clusterProfileRef)
           .optMap(profile, 'ClusterProfile ' + profile.name)].compact().join(', ')
  states:
    - {when: "condition(self, 'Active').status == 'True'", state: Ready, message: connected}
    - when: condition(self, 'Active').status == 'False'
      state: Blocked
      messageExpression: "['not connected', condition(self, 'Active').?message]"
      nextExpression: "'Check the credentials in ' + variables.source + ', and that the worker cluster can be reached.'"
    - {state: Unknown, message: Kueue has not reported on it}
  columns:
    - {name: Source, expression: variables.source}
  fields:
    - {name: Source, expression: variables.source}
    - {name: Used by, expression: "related.configs.map(config, config.metadata.name)", default: no MultiKueueConfig}
