apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: prometheus-selected
spec:
  # What monitors and rules share: none has any effect until a server selects it.
  extends: common
  related:
    - {name: prometheuses, group: monitoring.coreos.com, kind: Prometheus, allNamespaces: true}
    - name: otherServers
      group: monitoring.coreos.com
      kindExpression: "self.kind == 'PrometheusRule' ? 'ThanosRuler' : 'PrometheusAgent'"
      allNamespaces: true
    - {name: home, kind: Namespace, refs: self.metadata.namespace}
    - name: downServers
      role: dependsOn
      refs: >-
        !variables.areTakersDown ? []
        : variables.takers.map(s, {'apiVersion': s.apiVersion, 'kind': s.kind, 'namespace': s.metadata.namespace, 'name': s.metadata.name})
  functions:
    - {name: titleOf, params: [server], expression: "server.kind + ' ' + server.metadata.namespace + '/' + server.metadata.name"}
    - name: keyFor
      params: [suffix]
      expression: "{'ServiceMonitor': 'serviceMonitor', 'PodMonitor': 'podMonitor', 'PrometheusRule': 'rule'}[self.kind] + suffix"
    - {name: wantsLabels, params: [server], expression: "selects(server.spec[?keyFor('Selector')], self.metadata.?labels)"}
    # With no namespace selector a server looks only in its own namespace, and with an empty one in all.
    - name: looksHere
      params: [server]
      expression: >-
        !(keyFor('NamespaceSelector') in server.spec) ? server.metadata.namespace == self.metadata.namespace
        : selector(server.spec[keyFor('NamespaceSelector')]) == ''
        || selects(server.spec[keyFor('NamespaceSelector')], related.home[0].metadata.?labels)
    - name: whyNot
      params: [server]
      expression: >-
        titleOf(server) + (!(keyFor('Selector') in server.spec) ? ' has no ' + keyFor('Selector')
        : !wantsLabels(server) ? ' wants the labels ' + selector(server.spec[keyFor('Selector')])
        : keyFor('NamespaceSelector') in server.spec ? ' wants a namespace with ' + selector(server.spec[keyFor('NamespaceSelector')])
        : ' looks only in its own namespace')
  variables:
    - {name: servers, expression: "related.prometheuses + (known(related.otherServers) ? related.otherServers : [])"}
    - {name: takers, expression: "variables.servers.filter(s, wantsLabels(s) && looksHere(s))"}
    # Those that come nearest to selecting it: by its namespace, by its labels, or else by its kind.
    - name: nearest
      expression: >-
        [variables.servers.filter(s, keyFor('Selector') in s.spec && looksHere(s)), variables.servers.filter(s, wantsLabels(s)),
          variables.servers.filter(s, keyFor('Selector') in s.spec), variables.servers].filter(found, size(found) > 0)[0]
    - {name: areTakersDown, expression: "size(variables.takers) > 0 && variables.takers.all(s, s.?status.availableReplicas.orValue(1) == 0)"}
    - {name: verdicts, expression: "self.?status.bindings.orValue([]).map(b, condition(b, 'Accepted')).filter(c, has(c.status))"}
    # Without the operator's feature gate StatusForConfigurationResources, only an Event tells of a rejection.
    - name: rejection
      expression: >-
        size(variables.verdicts) > 0 ? variables.verdicts.having('status', 'False').map(c, said(c))[?0].orValue('')
        : events(self).having('reason', 'InvalidConfiguration').map(e,
        e.message.replaceRegex('^.*invalid configuration: ', '') + ' (' + relative(e.time) + ')')[?0].orValue('')
    - {name: isInUse, expression: "variables.rejection == '' && size(variables.takers) > 0 && !variables.areTakersDown"}
  states:
    - when: variables.rejection != ''
      state: Blocked
      messageExpression: "'the operator rejected it: ' + variables.rejection"
      nextExpression: "size(variables.verdicts) > 0 ? '' : 'Put that right, unless that is done: the operator does not say when it accepts it again.'"
    - when: size(variables.servers) == 0
      state: Unknown
      message: there is no Prometheus object, so it has effect only if another collector reads it
    - when: size(variables.takers) == 0
      state: Blocked
      messageExpression: "'nothing selects it: ' + cut(variables.nearest.map(s, whyNot(s)), 3).join('; ')"
      next: Give it or its namespace those labels, or widen the server's selectors.
    - when: variables.areTakersDown
      state: Unknown
      messageExpression: titleOf(variables.takers[0]) + ' selects it, and has no replica available'
    - when: "!known(variables.takers)"
      state: Unknown
      message: whether a Prometheus selects it cannot be read
  columns:
    - {name: Selected by, expression: "variables.takers.map(s, s.metadata.name)", default: nothing}
  fields:
    - {name: Selected by, expression: "variables.takers.map(s, titleOf(s))", default: nothing}
    - name: Labels
      type: selector
      expression: "{'matchLabels': self.metadata.labels}"
      when: "!known(variables.takers) || size(variables.takers) == 0"
