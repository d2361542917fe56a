# What a release of certificates.cert-manager.io had, for the Printers that extend it.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: former-certificates.cert-manager.io
spec:
  imports: [certificates.cert-manager.io]
  variables:
    # The deepest step that is in trouble, or else that is not done: a list of one or none.
    - name: holdUp
      expression: >-
        cel.bind(broken, variables.steps.filter(s, needsAPerson(s)),
        cel.bind(open, size(broken) > 0 ? broken : variables.steps.filter(s, state(s) != 'Finished'),
          size(open) > 0 ? [open[size(open) - 1]] : []))
