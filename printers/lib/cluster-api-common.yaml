apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: cluster-api-common
spec:
  # Cluster API follows Kubernetes' conventions closely, so its Printers leave most states to them.
  imports: [common]
  functions:
    # A condition's message is a list with bullets.
    - name: saidPlainly
      params: [holder, conditionType]
      expression: >-
        condition(holder, conditionType).?message.orValue('').replaceRegex(r'^\* ', '')
          .replaceRegex(r':\n *\* ', ': ').replaceRegex(r'\n *\* ', '; ')
    - {name: named, params: [ref], expression: "ref.kind + ' ' + ref.name"}
    - name: withReadiness
      params: [ref, conditionType]
      expression: "named(ref) + (isTrue(self, conditionType) ? ' (ready)' : isFalse(self, conditionType) ? ' (not ready)' : '')"
