apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: composites.crossplane.io
spec:
  match: {categories: [composite]}
  extends: crossplane-common
  related:
    - {name: resources, role: parts, refs: "variables.refs.filter(ref, ref.kind in variables.kindsRead)"}
  variables:
    - {name: refs, expression: "variables.settings.?resourceRefs.orValue([]).filter(ref, ref.?name.orValue('') != '')"}
    # One entry may ask for 20 kinds.
    - name: kinds
      expression: >-
        variables.refs.map(ref, [ref.apiVersion.split('/')[0], ref.kind]).distinct().map(pair, pair[1]).filter(kind, kind != 'Secret')
    - {name: kindsRead, expression: "variables.kinds.filter(kind, variables.kinds.lastIndexOf(kind) < 20)"}
    - {name: unready, expression: "related.resources.filter(r, !isTrue(r, 'Ready'))"}
  states:
    - when: isTrue(self, 'Ready') && variables.isLive && variables.error == '' && size(variables.kinds) > 20
      state: Unknown
      message: it calls itself ready, and has more kinds of resources than can be read
    # Such as a ProviderConfig. A managed resource that has been taken up has Synced.
    - when: >-
        variables.isLive && variables.error == '' && isFalse(self, 'Ready')
        && now - timestamp(condition(self, 'Ready').lastTransitionTime) > duration('10m') && size(variables.unready) > 0
        && variables.unready.all(r, isEmpty(r.?status.conditions) && !has(r.spec.forProvider) && state(r) == 'Unknown')
      state: Blocked
      messageExpression: >-
        [said(condition(self, 'Ready'))] + variables.unready.map(r, r.kind + ' ' + r.metadata.name + ' has no Ready condition')
      next: The Composition must mark such a resource as ready, as with a readiness check of type None.
  fields:
    - name: Resources
      eachExpression: "related.resources.sortBy(r, isTrue(r, 'Ready') && !isFalse(r, 'Synced') ? 1 : 0)"
      limit: 15
      columns:
        - {name: Resource, jsonPath: ".metadata.annotations['crossplane.io/composition-resource-name']"}
        - {name: Kind, jsonPath: .kind}
        - {name: Name, jsonPath: .metadata.name}
        - {name: State, expression: state(item)}
    - {name: Not read, expression: "variables.refs.filter(ref, !(ref.kind in variables.kindsRead)).map(ref, ref.kind + ' ' + ref.name)"}
