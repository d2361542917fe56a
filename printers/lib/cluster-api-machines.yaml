apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: cluster-api-machines
spec:
  # What the kinds that have Machines share. Those that do not own theirs replace the entry `machines`.
  extends: cluster-api-common
  related:
    - {name: machines, group: cluster.x-k8s.io, kind: Machine, role: parts, ownedBy: self}
  fields:
    - name: Outdated
      description: Why Machines are being replaced
      type: lines
      expression: related.machines.filter(m, isFalse(m, 'UpToDate')).map(m, saidPlainly(m, 'UpToDate')).distinct()
    - name: Machines
      eachExpression: "related.machines.sortBy(m, (isTrue(m, 'Ready') ? '1' : '0') + m.metadata.name)"
      limit: 10
      columns:
        - {name: Machine, jsonPath: .metadata.name}
        - {name: State, expression: state(item)}
        - {name: Phase, jsonPath: .status.phase}
        - {name: Version, jsonPath: .spec.version}
        - {name: Node, jsonPath: .status.nodeRef.name}
        - {name: Age, type: age, jsonPath: .metadata.creationTimestamp}
