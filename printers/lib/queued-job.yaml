apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: queued-job
spec:
  # What the Printers of job kinds share. The verdict, queue, quota and Pods come from the job diagnosis.
  functions:
    - {name: holds, params: [kind], expression: "condition(self, kind).?status.orValue('') == 'True'"}
    - {name: said, params: [kind], expression: "condition(self, kind).?message.orValue('')"}
    - name: images
      params: [templates]
      expression: templates.map(t, t.?spec.containers.orValue([]).map(c, c.?image.orValue(''))).flatten().compact().distinct()
  variables:
    - {name: kueue, expression: kueue(self)}
    - {name: reason, expression: "variables.kueue.reason != '' || state(self) in ['Running', 'Ready'] ? variables.kueue.reason : message(self)"}
