apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: restores.velero.io
spec:
  match: {group: velero.io, kinds: [Restore]}
  extends: velero-run
  columns:
    - {name: Backup, before: Items, jsonPath: .spec.backupName}
  fields:
    - {name: Backup, before: Namespaces, jsonPath: .spec.backupName}
    - {name: Renames, before: Resources, expression: "self.spec.namespaceMapping.map(old, old + ' to ' + self.spec.namespaceMapping[old])"}
    - name: Existing objects
      before: Items
      expression: "self.spec.?existingResourcePolicy.orValue('') == 'update' ? 'are updated' : 'are left as they are, with a warning if they differ'"
