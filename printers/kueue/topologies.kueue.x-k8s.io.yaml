apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: topologies.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [Topology]
    shortNames: {Topology: [topo]}
  related:
    - {name: flavors, group: kueue.x-k8s.io, kind: ResourceFlavor, filter: item.spec.topologyName == self.metadata.name}
  variables:
    - {name: levels, expression: "self.spec.levels.map(level, level.nodeLabel).join(' > ')"}
  states:
    - {state: Ready, messageExpression: "'used by ' + count(size(related.flavors), 'ResourceFlavor')"}
  columns:
    - {name: Levels, expression: variables.levels}
  fields:
    - {name: Levels, expression: variables.levels}
    - {name: Flavors, expression: "related.flavors.map(f, f.metadata.name)"}
