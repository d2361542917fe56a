# Policy reports. Kyverno writes one for each resource, named by its UID, with the results of every policy.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: policyreports.wgpolicyk8s.io
spec:
  match:
    group: wgpolicyk8s.io
    kinds: [PolicyReport, ClusterPolicyReport]
    shortNames: {PolicyReport: [polr], ClusterPolicyReport: [cpolr]}
  functions:
    - name: resourceName
      params: [ref]
      expression: "(text(ref.?kind) + ' ' + [text(ref.?namespace), text(ref.?name)].compact().join('/')).trim()"
    - name: check
      params: [result]
      expression: "[text(result.?policy), text(result.?rule)].compact().distinct().join(': ')"
    - name: withResult
      params: [result]
      expression: having(variables.report.?results, 'result', result)
    # The list may be shorter than the summary says, and the summary may be missing.
    - name: total
      params: [result]
      expression: math.greatest(variables.report.?summary[?result].orValue(0), size(withResult(result)))
  variables:
    - {name: report, expression: self}
    - {name: resource, expression: "resourceName(self.?scope)"}
    - name: totals
      expression: "['fail', 'error', 'warn', 'pass', 'skip'].map(r, total(r) > 0, text(total(r)) + ' ' + r).join(', ')"
  states:
    - {when: total('fail') + total('error') > 0, state: Failed, messageExpression: variables.totals}
    - {when: total('pass') + total('warn') + total('skip') > 0, state: Ready, messageExpression: variables.totals}
    - {state: Unknown, message: it has no results}
  columns:
    - {name: Resource, expression: variables.resource}
    - {name: Pass, type: integer, expression: total('pass')}
    - {name: Fail, type: integer, expression: total('fail')}
    - {name: Warn, type: integer, expression: total('warn')}
    - {name: Error, type: integer, expression: total('error')}
    - {name: Skip, type: integer, expression: total('skip')}
    - name: Failing
      expression: (withResult('fail') + withResult('error')).map(r, text(r.?policy)).distinct().cut(2)
  fields:
    - {name: Resource, expression: variables.resource}
    - {name: Selector, type: selector, jsonPath: .scopeSelector}
    - name: Findings
      eachExpression: withResult('fail') + withResult('error') + withResult('warn')
      limit: 20
      titleExpression: >-
        check(item) + ' (' + item.result + (has(item.severity) ? ', severity ' + item.severity : '') + ')'
      fields:
        - {name: Resources, limit: 5, expression: "item.resources.map(r, resourceName(r))"}
        - {name: Message, expression: squash(item.message)}
        - {name: Properties, priority: 1, jsonPath: .properties}
    - name: Skipped
      type: lines
      limit: 10
      expression: >-
        withResult('skip').map(r, check(r)
          + (has(r.properties.exceptions) ? ' (exception ' + r.properties.exceptions + ')' : '')).distinct()
    - {name: Passed, limit: 10, expression: "withResult('pass').map(r, text(r.?policy)).distinct()"}
    - name: Not listed
      expression: >-
        ['fail', 'error', 'warn', 'pass', 'skip'].map(r, total(r) > size(withResult(r)),
          text(total(r) - size(withResult(r))) + ' ' + r)
