apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: topologies.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [Topology]
    shortNames: {Topology: [topo]}
  extends: kueue-queue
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
    - {name: Cordoned, expression: variables.queue.cordoned, limit: 8}
    - {name: Not ready, expression: variables.queue.notReady, limit: 8}
    - {name: Unlabelled, expression: variables.queue.unlabelled, limit: 8}
    - {name: Outside Kueue, expression: variables.queue.outside, limit: 5}
    - name: On the Nodes
      eachExpression: variables.queue.nodes
      limit: 20
      columns:
        - {name: Flavor, jsonPath: .flavor}
        - {name: Resource, jsonPath: .resource}
        - {name: Used/Quota, type: usage, expression: "[item.used, item.nominal]"}
        - {name: Allocatable, type: quantity, jsonPath: .allocatable}
        - {name: Cordoned, type: quantity, expression: nonZero(item.cordoned)}
        - {name: Not ready, type: quantity, expression: nonZero(item.notReady)}
        - {name: In Kueue, type: quantity, expression: nonZero(item.queued)}
        - {name: Outside Kueue, type: quantity, expression: nonZero(item.outside)}
        - {name: Free, type: quantity, jsonPath: .free}
    - name: Domains
      eachExpression: variables.queue.domains
      limit: 20
      columns:
        - {name: Domain, jsonPath: .domain}
        - {name: Flavor, jsonPath: .flavor}
        - {name: Resource, jsonPath: .resource}
        - {name: Nodes, type: integer, jsonPath: .nodes}
        - {name: Allocatable, type: quantity, jsonPath: .allocatable}
        - {name: Cordoned, type: quantity, expression: nonZero(item.cordoned)}
        - {name: Not ready, type: quantity, expression: nonZero(item.notReady)}
        - {name: In Kueue, type: quantity, expression: nonZero(item.queued)}
        - {name: Outside Kueue, type: quantity, expression: nonZero(item.outside)}
        - {name: Free, type: quantity, jsonPath: .free}
