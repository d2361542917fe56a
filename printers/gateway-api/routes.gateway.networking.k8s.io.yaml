apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: routes.gateway.networking.k8s.io
spec:
  match:
    group: gateway.networking.k8s.io
    kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
  imports: [common]
  # This is in the experimental channel.
  otherReleases: [.spec.useDefaultGateways]
  functions:
    # A reference with what is not the default: "infra/edge#https", "Service web:80".
    - name: spell
      params: [ref, usualKind]
      expression: >-
        (ref.?kind.orValue(usualKind) == usualKind ? '' : ref.kind + ' ')
        + (has(ref.namespace) && ref.namespace != self.metadata.?namespace.orValue('') ? ref.namespace + '/' : '')
        + ref.name + (has(ref.sectionName) ? '#' + ref.sectionName : '') + (has(ref.port) ? ':' + string(ref.port) : '')
    - name: problems
      params: [parent]
      expression: >-
        parent.?conditions.orValue([]).filter(c, c.type == 'PartiallyInvalid' ? c.status == 'True'
          : c.type in ['Accepted', 'ResolvedRefs'] && c.status == 'False' && c.?reason.orValue('') != 'Pending')
    - name: parentRemedy
      params: [reason]
      expression: >-
        {'NotAllowedByListeners': 'Have the owner of the Gateway admit this namespace and kind in allowedRoutes.',
         'NoMatchingListenerHostname': 'Give the route a hostname that a listener of the Gateway serves.',
         'NoMatchingParent': 'Check sectionName and port in parentRefs against the listeners of the Gateway.'
        }[?reason].orValue('')
    - name: remedy
      params: [reason]
      expression: >-
        reason == 'RefNotPermitted' ? 'Add a ReferenceGrant in the namespace of the backend.'
        : reason == 'InvalidKind' ? 'Correct the kind and the group in backendRefs.'
        : reason == 'BackendNotFound' ? 'Create the backend, or correct its name and port in backendRefs.'
        : parentRemedy(reason)
    - name: grpcMethod
      params: [method]
      expression: method.?service.orValue('*') + '/' + method.?method.orValue('*')
    - name: comparisons
      params: [prefix, list]
      expression: "list.map(h, prefix + h.name + (h.?type.orValue('Exact') == 'Exact' ? '=' : '~') + h.value).join(' ')"
    - name: matching
      params: [m]
      expression: >-
        phrase([
          !has(m.method) ? '' : type(m.method) == string ? m.method : grpcMethod(m.method),
          !has(m.path) ? '' : cel.bind(how, m.path.?type.orValue('PathPrefix'),
            (how == 'RegularExpression' ? '~' : '') + m.path.?value.orValue('/') + (how == 'PathPrefix' ? '*' : '')),
          comparisons('', m.?headers.orValue([])), comparisons('?', m.?queryParams.orValue([]))])
    - name: gatewayOf
      params: [ref, found]
      expression: >-
        found.filter(g, g.metadata.name == ref.name
          && g.metadata.?namespace.orValue('') == ref.?namespace.orValue(self.metadata.?namespace.orValue('')))
    # Whether a reference and the route's hostnames pick a listener. A wildcard may be on either side.
    - name: picks
      params: [ref, listener]
      expression: >-
        ref.?sectionName.orValue(listener.name) == listener.name && ref.?port.orValue(listener.port) == listener.port
        && (!has(listener.hostname) || isEmpty(self.spec.?hostnames)
          || self.spec.hostnames.exists(h, h.glob(listener.hostname) || listener.hostname.glob(h)))
    # What a Gateway reports of the listeners that a reference picks.
    - name: listenersOf
      params: [ref, gateway]
      expression: >-
        cel.bind(names, gateway.spec.?listeners.orValue([]).filter(l, picks(ref, l)).map(l, l.name),
          gateway.?status.?listeners.orValue([]).filter(l, l.name in names))
    - name: isDown
      params: [listener]
      expression: >-
        isFalse(listener, 'Accepted') || isTrue(listener, 'Conflicted')
        || isFalse(listener, 'Programmed') && reasonOf(listener, 'Programmed') != 'Pending'
  related:
    - name: gateways
      group: gateway.networking.k8s.io
      kind: Gateway
      role: dependsOn
      refs: variables.gatewayRefs
  variables:
    - {name: parentRefs, expression: "self.spec.?parentRefs.orValue([])"}
    - name: gatewayRefs
      expression: >-
        variables.parentRefs.filter(p, p.?kind.orValue('Gateway') == 'Gateway'
          && p.?group.orValue('gateway.networking.k8s.io') == 'gateway.networking.k8s.io')
    # What parents said of this generation. What they said of earlier ones may stay behind for ever.
    - name: answers
      expression: >-
        self.?status.?parents.orValue([]).filter(p, p.?conditions.orValue([]).exists(c,
          !has(c.observedGeneration) || c.observedGeneration >= self.metadata.?generation.orValue(0)))
    - {name: refusals, expression: "variables.answers.filter(p, size(problems(p)) > 0)"}
    # Some controllers leave the section or the port out of their answer.
    - name: silent
      expression: >-
        variables.parentRefs.filter(ref, !variables.answers.exists(p,
          spell(ref, 'Gateway') == spell(p.parentRef, 'Gateway') || spell(ref, 'Gateway').startsWith(spell(p.parentRef, 'Gateway') + '#')
          || spell(ref, 'Gateway').startsWith(spell(p.parentRef, 'Gateway') + ':')))
    - name: missing
      expression: variables.gatewayRefs.filter(ref, size(gatewayOf(ref, related.gateways)) == 0)
    - {name: unprogrammed, expression: "related.gateways.filter(g, isFalse(g, 'Programmed'))"}
    # A route is accepted by a listener that does not work, too, and the Gateway stays Programmed.
    - name: deadListeners
      expression: >-
        variables.gatewayRefs.map(ref, gatewayOf(ref, related.gateways).map(g, cel.bind(picked, listenersOf(ref, g),
          picked.all(l, isDown(l)) ? picked.map(l, g.metadata.name + '#' + l.name) : []))).flatten().flatten().distinct()
  states:
    - when: size(variables.refusals) > 0
      state: Failed
      message: a parent refused it
      messageExpression: >-
        variables.refusals.map(p, cel.bind(c, problems(p)[0], spell(p.parentRef, 'Gateway')
          + (c.type == 'Accepted' ? ' refused it: ' : c.type == 'ResolvedRefs' ? ' cannot resolve a reference: ' : ' dropped some rules: ')
          + said(c))).cut(3)
      nextExpression: variables.refusals.map(p, problems(p).map(c, remedy(c.reason))).flatten().distinct()
    - when: size(variables.missing) > 0
      state: Blocked
      messageExpression: variables.missing.map(ref, 'Gateway ' + spell(ref, 'Gateway') + ' does not exist')
      next: Correct parentRefs. With no namespace, a reference means the route's own.
    - when: variables.unprogrammed.exists(g, needsAPerson(g))
      state: Blocked
      message: its Gateway is not programmed
    - {when: size(variables.unprogrammed) > 0, state: Waiting, message: its Gateway is not programmed yet}
    - when: size(variables.deadListeners) > 0
      state: Blocked
      messageExpression: "'no request reaches it through ' + variables.deadListeners.cut(3).join(', ')"
    - when: size(variables.parentRefs) == 0 && size(variables.answers) == 0 && self.spec.?useDefaultGateways.orValue('None') != 'None'
      state: Waiting
      message: no default Gateway has claimed it
      next: If this lasts, check that a Gateway has spec.defaultScope and admits the route.
    - when: size(variables.parentRefs) == 0 && size(variables.answers) == 0
      state: Blocked
      message: it names no parent, so it gets no traffic
    - when: size(variables.silent) > 0 && (has(self.metadata.uid) || has(self.status))
      state: Waiting
      messageExpression: "'no answer to this generation from ' + variables.silent.map(ref, spell(ref, 'Gateway')).join(', ')"
      next: If this lasts, check that the parent exists and that its controller runs.
      progressDeadlineSeconds: 600
      # Nothing says when a route was last changed.
      sinceExpression: >-
        self.metadata.?generation.orValue(1) == 1 || size(self.?status.?parents.orValue([])) == 0
        ? self.metadata.creationTimestamp : ''
    - when: size(variables.answers) > 0 && !has(self.metadata.deletionTimestamp) && variables.answers.all(p, isTrue(p, 'Accepted') && !isFalse(p, 'Programmed'))
      state: Ready
      messageExpression: "'accepted by ' + variables.answers.map(p, spell(p.parentRef, 'Gateway')).distinct().cut(4).join(', ')"
  columns:
    - {name: Hostnames, jsonPath: ".spec.hostnames[*]"}
    - {name: Parents, expression: "variables.parentRefs.map(ref, spell(ref, 'Gateway'))"}
    - name: Backends
      priority: 1
      expression: self.spec.rules.map(r, r.?backendRefs.orValue([]).map(b, spell(b, 'Service'))).flatten().distinct()
  fields:
    - {name: Hostnames, jsonPath: ".spec.hostnames[*]", limit: 10}
    - name: Parents
      when: state(self) != 'Ready' || size(variables.answers) > 4
      eachExpression: "variables.answers + variables.silent.map(ref, {'parentRef': ref})"
      limit: 10
      columns:
        - {name: Parent, expression: "spell(item.parentRef, 'Gateway')"}
        - {name: Accepted, expression: "condition(item, 'Accepted').status", default: no answer}
        - {name: Problem, expression: "problems(item).map(c, c.reason)"}
    - name: Rules
      each: .spec.rules[*]
      limit: 20
      columns:
        - {name: Name, jsonPath: .name}
        - {name: Match, expression: "item.matches.map(m, matching(m)).compact().join(' or ')", default: anything}
        - {name: Filters, jsonPath: ".filters[*].type"}
        - {name: Timeout, jsonPath: .timeouts.request}
        - name: To
          expression: >-
            item.?backendRefs.orValue([]).map(b, spell(b, 'Service')
              + (size(item.backendRefs) > 1 || b.?weight.orValue(1) == 0 ? ' (weight ' + string(b.?weight.orValue(1)) + ')' : ''))
            + item.?filters.orValue([]).filter(f, has(f.requestRedirect)).map(f, 'redirect ' + text(f.requestRedirect))
