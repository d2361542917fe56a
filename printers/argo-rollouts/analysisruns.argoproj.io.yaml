apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: analysisruns.argoproj.io
spec:
  match:
    group: argoproj.io
    kinds: [AnalysisRun]
    shortNames: {AnalysisRun: [ar]}
  imports: [common]
  functions:
    - name: metric
      params: [name]
      expression: self.?spec.?metrics.orValue([]).filter(m, m.name == name)[?0].orValue({})
    - name: rule
      params: [m]
      expression: >-
        [has(m.successCondition) ? 'needs ' + squash(m.successCondition) : '',
          has(m.failureCondition) ? 'fails if ' + squash(m.failureCondition) : ''].compact().join(', ')
    # "error-rate measured [0.2] (needs result[0] < 0.05)"
    - name: finding
      params: [result]
      expression: >-
        cel.bind(last, result.?measurements.orValue([]).filter(m, m.phase == result.phase).reverse()[?0].orValue({}),
          has(last.value) && result.phase != 'Error'
          ? phrase([result.name, 'measured', last.value, rule(metric(result.name)) == '' ? '' : '(' + rule(metric(result.name)) + ')'])
          : result.name + ': ' + last.?message.orValue(result.?message.orValue(self.status.?message.orValue(result.phase))))
  variables:
    - {name: results, expression: "self.?status.?metricResults.orValue([])"}
    # A dry run's result has no say in the phase.
    - name: ignored
      expression: variables.results.filter(r, r.?dryRun.orValue(false) && r.phase in ['Failed', 'Error', 'Inconclusive'])
    - name: findings
      expression: >-
        cel.bind(decisive, variables.results.filter(r, r.phase == self.status.phase && !r.?dryRun.orValue(false)),
          size(decisive) > 0 ? decisive.map(r, finding(r)).cut(3) : [self.status.?message.orValue('its phase is ' + self.status.phase)])
  states:
    - when: self.status.phase in ['Failed', 'Error']
      state: Failed
      messageExpression: variables.findings
    - when: self.status.phase == 'Inconclusive'
      state: Blocked
      messageExpression: "['inconclusive'] + variables.findings"
      next: Decide by hand, then promote or abort its Rollout.
    - when: self.status.phase == 'Successful' && size(variables.ignored) > 0
      state: Finished
      messageExpression: "'it passed, but a dry run did not: ' + variables.ignored.map(r, finding(r)).cut(3).join('; ')"
    - when: self.status.phase == 'Successful'
      state: Finished
      messageExpression: "self.?spec.?terminate.orValue(false) ? 'stopped early, with no metric failed' : 'every metric passed'"
    # While it runs there is no verdict, so it is not yet well.
    - when: self.status.phase in ['Pending', 'Running']
      state: Progressing
      messageExpression: >-
        count(variables.results.map(r, r.?count.orValue(0)).sum(), 'measurement') + ' so far, '
        + string(variables.results.map(r, r.?failed.orValue(0)).sum()) + ' failed'
  columns:
    - {name: Phase, jsonPath: .status.phase}
    - {name: Metrics, jsonPath: ".spec.metrics[*].name"}
  fields:
    - {name: For, expression: "self.metadata.ownerReferences.map(o, o.kind + ' ' + o.name)"}
    - {name: Started, type: date, jsonPath: .status.startedAt}
    - name: Metrics
      eachExpression: "has(self.spec.metrics) ? self.spec.metrics : variables.results"
      variables:
        - {name: result, expression: "variables.results.filter(r, r.name == item.name)[0]"}
      columns:
        - {name: Metric, jsonPath: .name}
        - {name: From, expression: "metric(item.name).provider.map(key, key)"}
        - {name: Phase, expression: "variables.result.phase + (variables.result.?dryRun.orValue(false) ? ' (dry run)' : '')"}
        - name: Results
          expression: >-
            ['successful', 'failed', 'inconclusive', 'error'].filter(k, variables.result[?k].orValue(0) > 0)
            .map(k, string(variables.result[k]) + ' ' + k)
        - {name: Last, expression: "variables.result.measurements.reverse()[0].value"}
        - {name: Rule, expression: rule(metric(item.name))}
