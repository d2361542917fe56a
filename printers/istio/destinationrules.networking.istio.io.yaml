apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: destinationrules.networking.istio.io
spec:
  match:
    group: networking.istio.io
    kinds: [DestinationRule]
    shortNames: {DestinationRule: [dr]}
  imports: [istio-common]
  functions:
    - name: podsOf
      params: [subset, found]
      expression: found.filter(p, hasLabels(p, subset.?labels.orValue({})))
    - name: settings
      params: [tree]
      expression: leaves(tree).map(l, l.path + '=' + text(l.value))
  related:
    - {name: service, kind: Service, refs: variables.serviceRefs}
    - name: endpoints
      kind: Pod
      selector: "variables.canCount ? related.service[0].spec.selector : null"
      filter: isTrue(item, 'Ready')
  variables:
    - {name: serviceRefs, expression: serviceRefs(self.spec.host)}
    - {name: subsets, expression: "self.spec.?subsets.orValue([])"}
    - name: canCount
      expression: size(variables.subsets) > 0 && related.service.exists(s, s.metadata.namespace == variables.namespace && has(s.spec.selector))
    - name: empty
      expression: "variables.canCount ? variables.subsets.filter(s, size(podsOf(s, related.endpoints)) == 0).map(s, s.name) : []"
  states:
    - {when: size(variables.refusals) > 0, state: Failed, messageExpression: variables.refusals}
    - when: size(related.service) < size(variables.serviceRefs)
      state: Blocked
      messageExpression: "'there is no Service ' + variables.serviceRefs[0].namespace + '/' + variables.serviceRefs[0].name + ' in this cluster'"
      next: Correct spec.host, unless the Service is in another cluster of the mesh. A short name means this namespace.
    # A subset may be made ahead of its Pods, and does no harm until a route uses it.
    - when: size(related.service) > 0
      state: Ready
      messageExpression: >-
        ['its Service exists', known(variables.empty) && size(variables.empty) > 0
          ? 'a route to ' + variables.empty.cut(3).join(' or ') + ' would get 503, as no ready Pod has its labels' : '']
    - {state: Unknown, message: "Istio reports nothing on it, and its host was not looked up"}
  columns:
    - {name: Host, jsonPath: .spec.host}
    - {name: Subsets, jsonPath: ".spec.subsets[*].name"}
    - {name: TLS, jsonPath: .spec.trafficPolicy.tls.mode}
  fields:
    - {name: Host, expression: "fullHost(self.spec.host, self)"}
    - {name: For clients, jsonPath: .spec.workloadSelector.matchLabels}
    - {name: Exported to, jsonPath: ".spec.exportTo[*]"}
    - {name: Policy, type: lines, limit: 12, expression: settings(self.spec.trafficPolicy)}
    - name: Subsets
      each: .spec.subsets[*]
      limit: 15
      columns:
        - {name: Name, jsonPath: .name}
        - {name: Labels, jsonPath: .labels}
        - {name: Ready Pods, when: variables.canCount, expression: "size(podsOf(item, related.endpoints))"}
        - {name: Policy, expression: settings(item.trafficPolicy)}
