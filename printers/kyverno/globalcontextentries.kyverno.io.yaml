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
  extends: kyverno-jmespath
  otherReleases: [.status.ready]
  variables:
    - name: ready
      expression: text(condition(self, 'Ready').?status.or(self.?status.ready)).lowerAscii()
    - name: cached
      expression: >-
        has(self.spec.apiCall) ? apiCall(self.spec.apiCall) : cel.bind(r, self.spec.kubernetesResource,
          text(r.?resource) + aside([text(r.?group), text(r.?version)].compact().join('/'))
          + say(' in namespace ', r.?namespace))
  states:
    - when: variables.ready == 'false'
      state: Blocked
      message: not ready
      messageExpression: condition(self, 'Ready').message
      next: Policies that read it cannot be evaluated. Check its source, and that Kyverno may read it.
    - {when: variables.ready == 'true', state: Ready}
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
      expression: self.spec.projections.map(p, text(p.?name) + ' = ' + path(p.?jmesPath).cut(300))
