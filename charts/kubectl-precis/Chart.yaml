apiVersion: v2
name: kubectl-precis
description: Puts each Kueue Workload's name on its job, shares Printers, and publishes summaries to stock kubectl
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
