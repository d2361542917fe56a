# Gatekeeper's four mutators. Their state is worked out in Rust.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: mutations.gatekeeper.sh
spec:
  match: {group: mutations.gatekeeper.sh, kinds: [Assign, AssignMetadata, AssignImage, ModifySet]}
  extends: gatekeeper-common
  functions:
    # The location is shown with the value, so that the value of a credential is masked.
    - name: assigned
      params: [assign]
      expression: >-
        has(assign.fromMetadata) ? variables.location + " = the object's " + text(assign.fromMetadata.?field)
        : has(assign.externalData) ? variables.location + ' = what provider ' + text(assign.externalData.?provider) + ' answers'
        : variables.location + ' = ' + (suggestsCredential(variables.location + '=') ? '***' : squash(assign.value))
  variables:
    - {name: location, expression: "text(variables.spec.?location)"}
    - {name: given, expression: "variables.spec.?parameters.orValue({})"}
    - name: applied
      expression: >-
        asList(variables.spec.?applyTo).map(a, text(a.?kinds) + ' ('
          + [asList(a.?groups).join(','), asList(a.?versions).join(',')].compact().join('/') + ')'
          + after(' on ', a.?operations))
    - name: kinds
      expression: "[variables.applied, matchedKinds(variables.spec), ['any kind']].compact()[0]"
  columns:
    - {name: Kinds, expression: variables.kinds.cut(3)}
    - {name: Location, expression: variables.location}
  fields:
    - name: Match
      type: lines
      expression: >-
        [text(variables.kinds), size(variables.applied) > 0 ? after('only of kind ', matchedKinds(variables.spec)) : '']
        + limits(variables.spec)
    - {name: Exclude, expression: "after('namespaces ', variables.spec.match.excludedNamespaces)"}
    - name: When
      type: lines
      expression: >-
        variables.given.pathTests.map(t, t.subPath + (t.condition == 'MustExist' ? ' exists' : ' does not exist'))
    - {name: Sets, when: self.kind == 'Assign', expression: assigned(variables.given.assign)}
    - {name: Adds, when: self.kind == 'AssignMetadata', expression: "assigned(variables.given.assign) + ', unless it is set'"}
    - name: Image
      when: self.kind == 'AssignImage'
      expression: >-
        variables.location + ' gets ' + text([after('domain ', variables.given.?assignDomain),
          after('path ', variables.given.?assignPath), after('tag ', variables.given.?assignTag)].compact())
    - name: List
      when: self.kind == 'ModifySet'
      expression: >-
        variables.location + (text(variables.given.?operation) == 'prune' ? ' loses ' : ' gains ')
        + text(variables.given.values.fromList)
