apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: gateways.gateway.networking.k8s.io
spec:
  match:
    group: gateway.networking.k8s.io
    kinds: [Gateway]
    shortNames: {Gateway: [gtw]}
  imports: [common]
  functions:
    # The conditions of a listener that are not as they should be.
    - name: problems
      params: [listener]
      expression: >-
        listener.?conditions.orValue([]).filter(c,
          c.type in ['Conflicted', 'OverlappingTLSConfig'] ? c.status == 'True'
          : c.type in ['Accepted', 'ResolvedRefs', 'Programmed'] && c.status != 'True')
  related:
    - {name: class, group: gateway.networking.k8s.io, kind: GatewayClass, refs: "[self.spec.gatewayClassName]", role: dependsOn}
    # The Service that gives it its address: by the API's own label, and by Envoy Gateway's.
    - name: services
      kind: Service
      role: dependsOn
      selector: "isFalse(self, 'Programmed') ? {'gateway.networking.k8s.io/gateway-name': self.metadata.name} : null"
    - name: envoyServices
      kind: Service
      role: dependsOn
      allNamespaces: true
      selector: >-
        isFalse(self, 'Programmed') && related.class.exists(c, c.spec.controllerName.startsWith('gateway.envoyproxy.io/'))
        ? {'gateway.envoyproxy.io/owning-gateway-name': self.metadata.name,
           'gateway.envoyproxy.io/owning-gateway-namespace': self.metadata.namespace}
        : null
    - name: routes
      group: gateway.networking.k8s.io
      kind: HTTPRoute
      allNamespaces: true
      onDemand: true
      filter: >-
        item.spec.parentRefs.exists(p, p.name == self.metadata.name && p.?kind.orValue('Gateway') == 'Gateway'
          && p.?namespace.orValue(item.metadata.namespace) == self.metadata.namespace)
  variables:
    - {name: reasons, expression: "self.status.listeners.map(l, problems(l).map(c, c.?reason.orValue(''))).flatten()"}
    - {name: addresses, expression: "self.?status.?addresses.orValue([]).map(a, a.value).cut(3).join(', ')"}
    # Overlapping TLS and the insecure fallback are warnings: the listeners serve all the same.
    - name: isServing
      expression: >-
        isTrue(self, 'Programmed') && !isFalse(self, 'Accepted') && !isFalse(self, 'ResolvedRefs')
        && condition(self, 'Programmed').?observedGeneration.orValue(self.metadata.?generation.orValue(0)) >= self.metadata.?generation.orValue(0)
        && self.status.?listeners.orValue([]).all(l, problems(l).all(c, c.type == 'OverlappingTLSConfig'))
    - name: cautions
      expression: >-
        [self.status.?listeners.orValue([]).exists(l, isTrue(l, 'OverlappingTLSConfig')) ? 'the TLS names of some listeners overlap' : '',
          isTrue(self, 'InsecureFrontendValidationMode') ? 'it lets in clients with no valid certificate' : '']
  states:
    - when: size(related.class) == 0
      state: Blocked
      messageExpression: "'its GatewayClass ' + self.spec.gatewayClassName + ' does not exist'"
      next: kubectl get gatewayclasses
    - when: "!isTrue(self, 'Programmed') && !isTrue(related.class[0], 'Accepted')"
      state: Waiting
      message: its class is not accepted
    # The API server writes this condition itself, so it stays for ever where no controller runs.
    - when: condition(self, 'Accepted').status == 'Unknown'
      state: Waiting
      message: its controller has not accepted it
      next: If this lasts, check that the controller of its class runs.
      progressDeadlineSeconds: 600
    - when: variables.isServing && !has(self.metadata.deletionTimestamp)
      state: Ready
      messageExpression: "[['programmed', variables.addresses].compact().join(', at '), variables.cautions].flatten()"
    - when: state(self) == 'Failed'
      state: Failed
      messageExpression: message(self)
      nextExpression: >-
        'RefNotPermitted' in variables.reasons ? 'Add a ReferenceGrant in the namespace of the Secret.'
        : 'InvalidCertificateRef' in variables.reasons ? 'Check that the TLS Secret exists and holds a certificate and its key.'
        : ''
    - when: state(self) == 'Ready' && !isTrue(self, 'Programmed') && !isTrue(self, 'Ready')
      state: Progressing
      message: it is not programmed yet
      progressDeadlineSeconds: 3600
  columns:
    - {name: Class, jsonPath: .spec.gatewayClassName}
    - {name: Address, jsonPath: ".status.addresses[*].value"}
    - {name: Ports, expression: "self.spec.listeners.map(l, l.port).distinct()"}
    - {name: Routes, expression: "self.status.listeners.map(l, l.attachedRoutes).sum()"}
  fields:
    - {name: Class, expression: "phrase([self.spec.gatewayClassName, known(related.class) ? standing(related.class) : ''])"}
    - {name: Addresses, jsonPath: ".status.addresses[*].value", when: "state(self) != 'Ready' || size(self.status.addresses) > 3"}
    - name: Listeners
      each: .spec.listeners[*]
      limit: 16
      variables:
        - {name: reported, expression: "self.status.listeners.filter(l, l.name == item.name)[0]"}
      columns:
        - {name: Name, jsonPath: .name}
        - {name: Port, expression: "item.protocol + '/' + string(item.port)"}
        - {name: Hostname, jsonPath: .hostname, default: "*"}
        - name: Certificate
          expression: item.tls.certificateRefs.map(r, [r.?namespace.orValue(''), r.name].compact().join('/'))
        - name: Routes from
          expression: >-
            cel.bind(from, item.?allowedRoutes.?namespaces.?from.orValue('Same'),
              from == 'Selector' ? selector(item.allowedRoutes.namespaces.selector) : from)
        - {name: Routes, expression: variables.reported.attachedRoutes}
        - {name: Problem, expression: "problems(variables.reported).map(c, c.?reason.orValue(c.type)).distinct()"}
    - name: HTTPRoutes
      eachExpression: related.routes
      limit: 20
      columns:
        - {name: Route, expression: "item.metadata.namespace + '/' + item.metadata.name"}
        - {name: State, expression: state(item)}
        - {name: Hostnames, jsonPath: ".spec.hostnames[*]"}
