apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: gatewayclasses.gateway.networking.k8s.io
spec:
  match:
    group: gateway.networking.k8s.io
    kinds: [GatewayClass]
    shortNames: {GatewayClass: [gc]}
  imports: [common]
  related:
    - name: gateways
      group: gateway.networking.k8s.io
      kind: Gateway
      allNamespaces: true
      onDemand: true
      filter: item.spec.gatewayClassName == self.metadata.name
  states:
    # The API server writes this condition itself, so it stays for ever where no controller runs.
    - when: condition(self, 'Accepted').status == 'Unknown'
      state: Waiting
      messageExpression: "'the controller ' + self.spec.controllerName + ' has not accepted it'"
      next: Check that the controller runs and that spec.controllerName is its name.
      progressDeadlineSeconds: 600
    # A controller may accept a class, and do its best with CRDs of a release that it does not know.
    - when: isTrue(self, 'Accepted') && isFalse(self, 'SupportedVersion')
      state: Ready
      messageExpression: "'accepted, but its controller does not support the installed CRDs: ' + said(condition(self, 'SupportedVersion'))"
  columns:
    - {name: Controller, jsonPath: .spec.controllerName}
    - {name: Description, jsonPath: .spec.description, priority: 1}
  fields:
    - {name: Controller, jsonPath: .spec.controllerName}
    - {name: Description, jsonPath: .spec.description}
    - name: Parameters
      expression: "cel.bind(p, self.spec.parametersRef, p.kind + ' ' + [p.?namespace.orValue(''), p.name].compact().join('/'))"
    - name: Features
      limit: 6
      expression: "self.status.supportedFeatures.map(f, type(f) == string ? f : f.name)"
    - name: Gateways
      limit: 10
      expression: related.gateways.map(g, g.metadata.namespace + '/' + g.metadata.name + ' ' + standing([g]))
