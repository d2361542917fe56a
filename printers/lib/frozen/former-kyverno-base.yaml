# What a release had in the built-ins that now extend kyverno-base, for the Printers that extend those.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: former-kyverno-base
spec:
  imports: [kyverno-jmespath]
