# What a release of orders.acme.cert-manager.io had, for the Printers that extend it.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: former-orders.acme.cert-manager.io
spec:
  imports: [orders.acme.cert-manager.io]
  variables:
    - {name: stuck, expression: "related.challenges.filter(c, needsAPerson(c))"}
