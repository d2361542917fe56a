# A Printer as format v1alpha1 allowed it, with every key. Never edit this file: later releases must read it as it is.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata: {name: stored}
spec:
  match: {group: batch, kinds: [Job], versions: [v1], shortNames: {Job: [jb]}}
  extends: jobs.batch
  hide: [Images]
  otherReleases: [.spec.old]
  functions:
    - {name: shout, params: [word], expression: word.upperAscii()}
  related:
    - {name: queues, group: kueue.x-k8s.io, kind: LocalQueue, refs: "['main']"}
    - {name: owned, group: kueue.x-k8s.io, kind: Workload, ownedBy: self, selector: "''", fieldSelector: "{'spec.queueName': 'main'}"}
    - {name: owners, owns: related.owned, filter: item.kind == 'Job'}
    - {name: everywhere, kind: Pod, allNamespaces: true, onDemand: true}
  variables:
    - {name: queue, expression: "related.queues[0].spec.clusterQueue"}
  states:
    - {when: "false", state: Failed, message: a, messageExpression: "'b'", next: c, nextExpression: "'d'"}
  columns:
    - {name: Held, type: boolean, format: x, description: x, jsonPath: .spec.suspend, priority: 1, default: false, when: "true", before: Reason, publish: false}
  fields:
    - {name: Stored queue, expression: shout(variables.queue)}
    - name: Stored owners
      eachExpression: related.owners
      limit: 1
      columns: [{name: Name, jsonPath: .metadata.name}]
    - name: Stored containers
      each: .spec.template.spec.containers[*]
      as: container
      variables: [{name: cpu, expression: container.resources.limits.cpu}]
      titleExpression: container.name
      fields: [{name: Cores, type: quantity, expression: variables.cpu}]
  publish: {summary: false, columns: false}
