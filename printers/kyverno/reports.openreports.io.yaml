# OpenReports, which Kyverno can write in place of policy reports. They have the same shape.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: reports.openreports.io
spec:
  match:
    group: openreports.io
    kinds: [Report, ClusterReport]
    shortNames: {Report: [reps], ClusterReport: [creps]}
  extends: policyreports.wgpolicyk8s.io
