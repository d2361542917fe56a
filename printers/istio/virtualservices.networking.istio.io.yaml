apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: virtualservices.networking.istio.io
spec:
  match:
    group: networking.istio.io
    kinds: [VirtualService]
    shortNames: {VirtualService: [vs]}
  imports: [istio-common]
  functions:
    - name: pattern
      params: [p]
      expression: "has(p.prefix) ? p.prefix + '*' : has(p.regex) ? '~' + p.regex : p.?exact.orValue('*')"
    - name: patterns
      params: [prefix, byName]
      expression: "byName.map(name, prefix + name + '=' + pattern(byName[name]))"
    # "GET /api* x-user=jo port=80"
    - name: matching
      params: [m]
      expression: >-
        phrase(['method', 'scheme', 'authority', 'uri'].filter(key, key in m).map(key, pattern(m[key]))
          + patterns('', m.?headers.orValue({})) + patterns('not ', m.?withoutHeaders.orValue({})) + patterns('?', m.?queryParams.orValue({}))
          + m.filter(key, key.matches('^(source|port|gateways|sni|destination)')).map(key, key + '=' + text(m[key])))
    - name: spell
      params: [d]
      expression: "d.host + (has(d.port.number) ? ':' + string(d.port.number) : '') + (has(d.subset) ? ' subset ' + d.subset : '')"
    # Istio splits by weight only where there are several, and drops one that then has none.
    - name: used
      params: [routes]
      expression: routes.filter(r, size(routes) == 1 || r.?weight.orValue(0) > 0).map(r, r.destination)
    - name: defines
      params: [rule, d]
      expression: >-
        fullHost(d.host, self).glob(fullHost(rule.spec.host, rule)) && rule.spec.?subsets.orValue([]).exists(s, s.name == d.subset)
    # The selector of a destination's Service, in a list that is empty unless its Pods are in this namespace.
    - name: selectorsOf
      params: [d, services]
      expression: >-
        services.filter(s, s.metadata.namespace == self.metadata.namespace && has(s.spec.selector)
          && fullHost(s.metadata.name, s) == fullHost(d.host, self)).map(s, s.spec.selector)
    - name: labelsOf
      params: [d, rules]
      expression: "rules.filter(r, defines(r, d)).map(r, r.spec.subsets.having('name', d.subset)[0].?labels.orValue({}))"
    # A Gateway's host may begin with a namespace, and either side may have a wildcard.
    - name: serves
      params: [gateway, host]
      expression: >-
        gateway.spec.servers.exists(s, s.hosts.map(h, h.replaceRegex('.*/', '')).exists(h,
          host.lowerAscii().glob(h.lowerAscii()) || h.lowerAscii().glob(host.lowerAscii())))
  related:
    - {name: services, kind: Service, refs: variables.serviceRefs}
    - {name: gateways, group: networking.istio.io, kind: Gateway, refs: variables.gatewayRefs}
    # The rule may be in the namespace of the client, of the Service or of Istio itself.
    - name: destinationRules
      group: networking.istio.io
      kind: DestinationRule
      allNamespaces: true
      selector: "size(variables.toSubsets) > 0 ? {} : null"
      filter: variables.toSubsets.exists(d, defines(item, d))
    - name: endpoints
      kind: Pod
      selector: "size(variables.toSubsets) > 0 ? {} : null"
      filter: isTrue(item, 'Ready') && related.services.exists(s, has(s.spec.selector) && hasLabels(item, s.spec.selector))
  variables:
    - {name: http, expression: "self.spec.?http.orValue([])"}
    - {name: rules, expression: "variables.http + self.spec.?tls.orValue([]) + self.spec.?tcp.orValue([])"}
    - {name: destinations, expression: "variables.rules.map(r, used(r.?route.orValue([]))).flatten().distinct()"}
    - {name: toSubsets, expression: "variables.destinations.filter(d, has(d.subset))"}
    - {name: serviceRefs, expression: "variables.destinations.map(d, serviceRefs(d.host)).flatten().distinct()"}
    - name: gatewayRefs
      expression: >-
        self.spec.?gateways.orValue([]).filter(g, g != 'mesh' && (g.contains('/') || !g.contains('.'))).map(g, g.replaceRegex('^\\./', '').split('/'))
        .map(parts, {'name': parts[size(parts) - 1], 'namespace': size(parts) > 1 ? parts[0] : variables.namespace})
    - {name: lostServices, expression: "variables.serviceRefs.filter(ref, !isAmong(ref, related.services))"}
    - {name: lostGateways, expression: "variables.gatewayRefs.filter(ref, !isAmong(ref, related.gateways))"}
    - {name: lostSubsets, expression: "variables.toSubsets.filter(d, !related.destinationRules.exists(rule, defines(rule, d)))"}
    - name: emptySubsets
      expression: >-
        variables.toSubsets.filter(d, selectorsOf(d, related.services).exists(chosen,
          cel.bind(subsets, labelsOf(d, related.destinationRules),
            size(subsets) > 0 && !related.endpoints.exists(p, hasLabels(p, chosen) && subsets.exists(labels, hasLabels(p, labels))))))
    - name: lostPorts
      expression: >-
        variables.destinations.filter(d, has(d.port.number) && related.services.exists(s, has(s.spec.ports)
          && fullHost(s.metadata.name, s) == fullHost(d.host, self) && !s.spec.ports.exists(p, p.port == d.port.number)))
    - name: deafGateways
      expression: >-
        related.gateways.filter(g, has(g.spec.servers) && !self.spec.hosts.exists(host, serves(g, host) || serves(g, fullHost(host, self))))
    - {name: otherHosts, expression: "variables.destinations.map(d, d.host).filter(h, size(serviceRefs(h)) == 0).distinct()"}
    - name: unchecked
      expression: "size(variables.otherHosts) > 0 ? 'only Services are looked up, and Istio does not read this as one: ' + variables.otherHosts.cut(3).join(', ') : ''"
    # The first rule that matches wins, so none counts after one with no match.
    - {name: lastUsed, expression: "variables.http.map(r, isEmpty(r.?match)).indexOf(true)"}
    - name: unreachable
      expression: >-
        variables.lastUsed >= 0 && variables.lastUsed < size(variables.http) - 1
        ? 'HTTP rule ' + string(variables.lastUsed + 1) + ' takes every request, so those after it are never used' : ''
  states:
    - when: size(variables.lostGateways) > 0
      state: Blocked
      messageExpression: "variables.lostGateways.map(ref, 'there is no Istio Gateway ' + ref.namespace + '/' + ref.name).cut(3)"
      next: Correct spec.gateways. One in another namespace is written NAMESPACE/NAME.
    - when: size(variables.lostServices) > 0
      state: Blocked
      messageExpression: "variables.lostServices.map(ref, 'there is no Service ' + ref.namespace + '/' + ref.name + ' in this cluster').cut(3)"
      next: Correct the destination, unless the Service is in another cluster of the mesh. A short name means this namespace.
    - when: size(variables.lostPorts) > 0
      state: Blocked
      messageExpression: "variables.lostPorts.map(d, 'Service ' + d.host + ' has no port ' + string(d.port.number)).cut(3)"
      next: Give the destination the Service's port, and not its targetPort.
    - when: size(variables.deafGateways) > 0
      state: Blocked
      messageExpression: "variables.deafGateways.map(g, 'Gateway ' + g.metadata.name + ' serves none of its hosts').cut(3)"
      next: Add the host to a server of the Gateway, or correct spec.hosts.
    - when: size(variables.lostSubsets) > 0
      state: Blocked
      messageExpression: "variables.lostSubsets.map(d, 'no DestinationRule defines ' + spell(d) + ', so its requests get 503').cut(3)"
      next: Add the subset to the host's DestinationRule, or take it out of the route.
    - when: size(variables.emptySubsets) > 0
      state: Blocked
      messageExpression: "variables.emptySubsets.map(d, spell(d) + ' has no ready Pod in this cluster, so its requests get 503').cut(3)"
      next: Compare the subset's labels in the DestinationRule with those of the Pods, and check that they are ready.
    - {when: size(variables.refusals) > 0, state: Failed, messageExpression: variables.refusals}
    - {when: "variables.unchecked != ''", state: Unknown, messageExpression: "[variables.unchecked, variables.unreachable]"}
    - when: known(variables.lostGateways) && known(variables.lostServices) && known(variables.lostSubsets)
      state: Ready
      messageExpression: "['the Gateways, Services and subsets that it names exist', variables.unreachable]"
    - {state: Unknown, messageExpression: "['Istio reports nothing on it, and not all that it names could be read', variables.unreachable]"}
  columns:
    - {name: Hosts, jsonPath: ".spec.hosts[*]"}
    - {name: Gateways, jsonPath: ".spec.gateways[*]", default: mesh}
    - {name: Destinations, expression: "variables.destinations.map(d, spell(d))", priority: 1}
  fields:
    - {name: Hosts, jsonPath: ".spec.hosts[*]", limit: 10}
    - name: Gateways
      expression: >-
        self.spec.?gateways.orValue(['mesh']).join(', ')
        + ('mesh' in self.spec.?gateways.orValue(['mesh']) ? '' : ' (not for calls inside the mesh)')
    - {name: Exported to, jsonPath: ".spec.exportTo[*]"}
    - name: Rules
      eachExpression: variables.rules
      limit: 20
      columns:
        - {name: Name, jsonPath: .name}
        - {name: Match, expression: "item.match.map(m, matching(m)).compact().join(' or ')", default: anything}
        - {name: Timeout, jsonPath: .timeout}
        - {name: Also, expression: "['rewrite', 'retries', 'fault', 'mirror', 'mirrors', 'headers', 'corsPolicy'].filter(key, key in item)"}
        - name: To
          expression: >-
            item.?route.orValue([]).map(r, spell(r.destination) + (size(item.route) > 1 ? ' (weight ' + string(r.?weight.orValue(0)) + ')' : ''))
            + ['redirect', 'delegate'].filter(key, key in item).map(key, key + ' ' + text(item[key]))
            + (has(item.directResponse) ? ['status ' + string(item.directResponse.status)] : [])
