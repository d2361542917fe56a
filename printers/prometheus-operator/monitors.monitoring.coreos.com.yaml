apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: monitors.monitoring.coreos.com
spec:
  match:
    group: monitoring.coreos.com
    kinds: [ServiceMonitor, PodMonitor]
    shortNames: {ServiceMonitor: [smon], PodMonitor: [pmon]}
  extends: prometheus-selected
  related:
    - {name: near, kindExpression: variables.targetKind, selector: "variables.isLocal ? self.spec.selector : null"}
    - name: far
      kindExpression: variables.targetKind
      selector: "variables.isLocal ? null : self.spec.selector"
      allNamespaces: true
      filter: variables.isEverywhere || item.metadata.namespace in variables.namespaces
  functions:
    - name: portsOf
      params: [target]
      expression: >-
        target.kind == 'Service' ? target.spec.?ports.orValue([])
        : (target.spec.containers + target.spec.?initContainers.orValue([])).map(c, c.?ports.orValue([])).flatten()
    # A port's name is a regular expression to Prometheus. Only a plain one is checked here.
    - name: serves
      params: [target, endpoint]
      expression: >-
        has(endpoint.port) ? !endpoint.port.matches('^[\\w-]+$') || portsOf(target).exists(p, p.?name.orValue('') == endpoint.port)
        : !has(endpoint.portNumber) || portsOf(target).exists(p, p.?containerPort.orValue(0) == endpoint.portNumber)
    - {name: portOf, params: [endpoint], expression: "text(endpoint.?port.or(endpoint.?portNumber).or(endpoint.?targetPort))"}
  variables:
    - {name: targetKind, expression: "self.kind.replace('Monitor', '')"}
    - {name: isEverywhere, expression: "self.spec.?namespaceSelector.any.orValue(false)"}
    - name: namespaces
      expression: >-
        isEmpty(self.spec.?namespaceSelector.matchNames) ? [self.metadata.namespace] : self.spec.namespaceSelector.matchNames
    - {name: isLocal, expression: "!variables.isEverywhere && variables.namespaces == [self.metadata.namespace]"}
    - {name: place, expression: "variables.isEverywhere ? 'any namespace' : variables.namespaces.join(' or ')"}
    - {name: wanted, expression: "selector(self.spec.selector) == '' ? 'any labels' : selector(self.spec.selector)"}
    - {name: endpoints, expression: "self.spec.?endpoints.or(self.spec.?podMetricsEndpoints).orValue([])"}
    - {name: matches, expression: "(related.near + related.far).filter(t, !(t.?status.phase.orValue('') in ['Succeeded', 'Failed']))"}
    - {name: targets, expression: "variables.matches.filter(t, variables.endpoints.exists(e, serves(t, e)))"}
    - {name: deadPorts, expression: "variables.endpoints.filter(e, !variables.matches.exists(t, serves(t, e))).map(e, portOf(e)).distinct()"}
    - {name: isJudged, expression: "known(variables.takers) ? variables.isInUse : variables.rejection == ''"}
  states:
    # Pods come and go, as when a workload is scaled to zero. Services stay.
    - when: variables.isJudged && size(variables.matches) == 0 && self.kind == 'PodMonitor'
      state: Unknown
      messageExpression: "'it has no targets: no Pod in ' + variables.place + ' has ' + variables.wanted"
      next: If some should run, correct spec.selector or spec.namespaceSelector.
    - when: variables.isJudged && size(variables.matches) == 0
      state: Blocked
      messageExpression: "'it has no targets: no Service in ' + variables.place + ' has ' + variables.wanted"
      next: Correct spec.selector or spec.namespaceSelector. The labels must be on the Service, and not only on its Pods.
    - when: variables.isJudged && size(variables.targets) == 0
      state: Blocked
      messageExpression: >-
        'it has no targets: no ' + variables.targetKind + ' that it selects has the port ' + variables.deadPorts.join(' or ')
      next: An endpoint's port must be a port's name, as listed below, and never its number.
    - when: variables.isInUse && variables.targets.all(t, t.kind == 'Service' && has(t.spec.selector) && state(t) == 'Unknown')
      state: Unknown
      messageExpression: "'it may have no targets: Service ' + variables.targets[0].metadata.name + ': ' + message(variables.targets[0])"
    - when: variables.isInUse && size(variables.targets) > 0
      state: Ready
      messageExpression: >-
        ['it selects ' + count(size(variables.targets), variables.targetKind)] + variables.deadPorts.map(port, 'none has the port ' + port)
  columns:
    - {name: Matches, expression: size(variables.targets)}
    - {name: Ports, expression: "variables.endpoints.map(e, portOf(e))"}
    - {name: Selector, type: selector, jsonPath: .spec.selector, priority: 1}
  fields:
    - {name: Selects, expression: "variables.targetKind + 's in ' + variables.place + ' with ' + variables.wanted"}
    - name: Endpoints
      eachExpression: variables.endpoints
      columns:
        - {name: Port, expression: portOf(item)}
        - {name: Scheme, jsonPath: .scheme}
        - {name: Path, jsonPath: .path, default: /metrics}
        - {name: Interval, jsonPath: .interval}
        - {name: Filtered, when: "item.relabelings.exists(r, r.?action.orValue('').matches('(?i)keep|drop$'))", expression: "'by relabelings'"}
    - name: Matches
      eachExpression: variables.matches
      limit: 10
      columns:
        - {name: Namespace, jsonPath: .metadata.namespace, when: "!variables.isLocal"}
        - {name: Name, jsonPath: .metadata.name}
        - {name: State, expression: state(item)}
        - {name: Ports, expression: "portsOf(item).map(p, p.?name.orValue('(no name)') + ':' + text(p.?port.or(p.?containerPort)))", default: none}
