# What a release had in the built-ins that now extend kyverno-cel-policy, for the Printers that extend those.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: former-kyverno-cel-policy
spec:
  imports: [kyverno-cel]
