# args: job/sweep pod/stopping -n lab --now 2026-01-01T12:00:00Z
apiVersion: batch/v1
kind: Job
metadata: {name: sweep, namespace: lab}
spec:
  completions: 3
  parallelism: 3
  backoffLimit: 2147483647
  backoffLimitPerIndex: 1
  template: {spec: {containers: [{name: main, image: example.com/app:1}]}}
status: {active: 3, ready: 3, failed: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: stopping, namespace: lab, deletionTimestamp: '2026-01-01T12:59:00Z', deletionGracePeriodSeconds: 3600}
spec: {containers: [{name: main, image: example.com/app:1}]}
status: {phase: Running}
