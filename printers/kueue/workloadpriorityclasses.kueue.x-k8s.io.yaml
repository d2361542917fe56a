apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: workloadpriorityclasses.kueue.x-k8s.io
spec:
  match:
    group: kueue.x-k8s.io
    kinds: [WorkloadPriorityClass]
    shortNames: {WorkloadPriorityClass: [wpc]}
  related:
    - {name: classes, group: kueue.x-k8s.io, kind: WorkloadPriorityClass}
  functions:
    - name: ranked
      params: [classes]
      expression: classes.sortBy(c, -c.value).map(c, c.metadata.name + ' (' + text(c.value) + ')')
  states:
    - {state: Ready, messageExpression: "'priority ' + text(self.value)"}
  columns:
    - {name: Value, type: integer, jsonPath: .value}
    - {name: Description, jsonPath: .description}
  fields:
    - {name: Description, jsonPath: .description}
    - {name: Goes after, expression: "ranked(related.classes.filter(c, c.value > self.value))"}
    - {name: Goes before, expression: "ranked(related.classes.filter(c, c.value < self.value))"}
    - {name: Label, expression: "'kueue.x-k8s.io/priority-class=' + self.metadata.name"}
