apiVersion: v1
kind: Namespace
metadata:
  name: kubectl-precis
  labels:
    pod-security.kubernetes.io/enforce: restricted
