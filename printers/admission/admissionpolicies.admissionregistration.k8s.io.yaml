# The policies that the API server runs itself. Their state comes from their bindings and parameters, in Rust.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: admissionpolicies.admissionregistration.k8s.io
spec:
  match: {group: admissionregistration.k8s.io, kinds: [ValidatingAdmissionPolicy, MutatingAdmissionPolicy]}
  extends: admission-binding
  functions:
    # CEL that builds an object is half type names, which only its compiler needs.
    - name: withoutTypes
      params: [source]
      expression: "isWide() ? source : source.replaceRegex('(Object[.a-zA-Z]*|JSONPatch) ?[{]', '{')"
    - name: mutation
      params: [m]
      expression: code(withoutTypes(text(m.?applyConfiguration.expression.or(m.?jsonPatch.expression))))
    - name: ownResults
      params: [report]
      expression: having(report.?results, 'policy', self.metadata.name).having('source', self.kind)
  related:
    - name: bindings
      group: admissionregistration.k8s.io
      kindExpression: self.kind + 'Binding'
      filter: item.spec.policyName == self.metadata.name
    - name: params
      kindExpression: readableKind(self.spec.paramKind)
      refs: related.bindings.filter(b, has(b.spec.paramRef.name)).map(b, b.spec.paramRef)
    # The API server keeps no results, but a scanner such as Kyverno may.
    - name: reports
      group: wgpolicyk8s.io
      kind: '*PolicyReport'
      allNamespaces: true
      onDemand: true
      filter: size(ownResults(item)) > 0
    - name: openReports
      group: openreports.io
      kind: '*Report'
      allNamespaces: true
      onDemand: true
      filter: size(ownResults(item)) > 0
  variables:
    - name: reports
      expression: "(known(related.reports) ? related.reports : []) + (known(related.openReports) ? related.openReports : [])"
    - name: results
      expression: >-
        variables.reports.map(report, ownResults(report).map(one, {'scope': report.?scope.orValue({}), 'one': one}))
          .flatten()
  columns:
    - name: Action
      when: self.kind.startsWith('Validating')
      expression: related.bindings.map(b, asList(b.spec.?validationActions)).flatten().distinct()
    - {name: Bindings, type: integer, expression: size(related.bindings)}
    - {name: Resources, expression: resourcesOf(self.spec.matchConstraints.resourceRules).cut(3)}
    - {name: Parameters, priority: 1, jsonPath: .spec.paramKind.kind}
  fields:
    - name: Bindings
      eachExpression: related.bindings
      limit: 10
      columns:
        - {name: Binding, jsonPath: .metadata.name}
        - {name: Action, jsonPath: ".spec.validationActions[*]"}
        - {name: Parameters, expression: paramName(item.spec.paramRef)}
        - {name: Where, expression: reach(item.spec.matchResources), default: all that the policy matches}
    - name: Match
      type: lines
      expression: resourceRules(self.spec.matchConstraints.?resourceRules) + narrowing(self.spec.matchConstraints)
    - {name: Exclude, type: lines, expression: resourceRules(self.spec.matchConstraints.excludeResourceRules)}
    - {name: When, type: lines, expression: expressions(self.spec.matchConditions)}
    - {name: Variables, type: lines, limit: 20, expression: definitions(self.spec.variables)}
    - {name: Requires, type: lines, limit: 20, expression: expressions(self.spec.validations)}
    - name: Message
      type: lines
      limit: 20
      expression: self.spec.validations.map(v, code(v.?messageExpression.or(v.?message))).distinct()
    - {name: Records, expression: "self.spec.auditAnnotations.map(a, a.key)"}
    - {name: Patches, type: lines, limit: 20, expression: "self.spec.mutations.map(m, mutation(m))"}
    - name: Parameters
      type: lines
      limit: 10
      expression: >-
        known(related.params) && size(related.params) > 0
          ? related.params.map(p, p.kind + ' ' + paramValues(p))
          : [self.spec.paramKind.kind + ' (' + self.spec.paramKind.apiVersion + ')']
    - name: On error
      expression: >-
        text(self.spec.?failurePolicy) == 'Ignore' ? 'the request goes through'
        : self.kind.startsWith('Mutating') ? 'the request is refused' : 'the request counts as a violation'
    - {name: Reinvocation, priority: 1, jsonPath: .spec.reinvocationPolicy}
    - {name: Made from, expression: "self.metadata.ownerReferences.map(o, objectName(o))"}
    - name: Type warnings
      type: lines
      priority: 1
      expression: "self.status.typeChecking.expressionWarnings.map(w, w.fieldRef + ': ' + squash(w.warning))"
    - {name: Results, expression: "variables.results.map(r, text(r.one.?result)).tally()"}
    - name: Failing
      eachExpression: variables.results.filter(r, text(r.one.?result) in ['fail', 'error'])
      limit: 10
      columns:
        - {name: Resource, expression: objectName(item.scope)}
        - {name: Binding, jsonPath: .one.properties.binding}
        - {name: Message, jsonPath: .one.message}
