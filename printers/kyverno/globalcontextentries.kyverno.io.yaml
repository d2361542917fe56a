# Kyverno's GlobalContextEntry: data that it caches for policies to read.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: globalcontextentries.kyverno.io
spec:
  match:
    group: kyverno.io
    kinds: [GlobalContextEntry]
    shortNames: {GlobalContextEntry: [gctxentry]}
  extends: kyverno-base
  otherReleases: [.status.ready]
  variables:
    - name: ready
      expression: text(condition(self, 'Ready').?status.or(self.?status.ready)).lowerAscii()
    - name: cached
      expression: >-
        has(self.spec.apiCall) ? kyvernoContext({'apiCall': self.spec.apiCall})[0]
        : cel.bind(r, self.spec.kubernetesResource,
          text(r.?resource) + aside([text(r.?group), text(r.?version)].compact().join('/'))
          + say(' in namespace ', r.?namespace))
    # Since 1.14 Kyverno writes only the time of each call that worked, and leaves an older condition as it was.
    - {name: refreshed, expression: timestamp(self.status.lastRefreshTime)}
    - name: isConditionOlder
      expression: >-
        has(self.status.lastRefreshTime)
        && variables.refreshed > timestamp(condition(self, 'Ready').?lastTransitionTime.orValue('9999-01-01T00:00:00Z'))
    # It is late after two intervals, and a minute for the calls themselves.
    - name: longestGap
      expression: >-
        cel.bind(interval, duration(self.spec.apiCall.?refreshInterval.orValue('10m')),
          interval + interval + duration('1m'))
  states:
    - when: variables.ready == 'false' && !variables.isConditionOlder
      state: Blocked
      message: not ready
      messageExpression: condition(self, 'Ready').message
      next: Policies that read it cannot be evaluated. Check its source, and that Kyverno may read it.
    - when: now - variables.refreshed > variables.longestGap
      state: Blocked
      messageExpression: "'overdue: its last call that worked was ' + relative(self.status.lastRefreshTime)"
      next: Policies that read it cannot be evaluated. Check its source, and that Kyverno may read it.
    - {when: has(self.status.lastRefreshTime) || variables.ready == 'true', state: Ready}
    - when: now - timestamp(self.metadata.creationTimestamp) > variables.longestGap
      state: Blocked
      message: no call has ever worked
      next: Policies that read it cannot be evaluated. Check its source, and that Kyverno may read it.
    - {when: has(self.spec.kubernetesResource), state: Unknown, message: Kyverno reports nothing about a cached resource}
    - {state: Unknown, message: Kyverno has not reported whether it is ready}
  columns:
    - {name: Caches, expression: variables.cached}
    - {name: Refreshed, type: date, jsonPath: .status.lastRefreshTime}
  fields:
    - {name: Caches, expression: variables.cached}
    - {name: Every, type: duration, jsonPath: .spec.apiCall.refreshInterval}
    - {name: Refreshed, type: date, jsonPath: .status.lastRefreshTime}
    - name: Projections
      type: lines
      expression: "kyvernoContext(self.spec.projections.map(p, {?'name': p.?name, 'variable': p}))"
