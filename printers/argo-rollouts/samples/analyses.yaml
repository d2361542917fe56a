apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata: {name: running, namespace: web}
spec: {metrics: [{name: latency, failureCondition: result > 300, provider: {web: {}}}]}
status:
  phase: Running
  metricResults: [{name: latency, phase: Running, count: 1, successful: 1, measurements: [{phase: Successful, value: "120"}]}]
---
apiVersion: argoproj.io/v1alpha1
kind: AnalysisRun
metadata: {name: unreachable, namespace: web}
spec: {metrics: [{name: latency, provider: {prometheus: {}}}]}
status:
  phase: Error
  metricResults: [{name: latency, phase: Error, error: 5, measurements: [{phase: Error, message: connection refused}]}]
