apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: peerauthentications.security.istio.io
spec:
  match:
    group: security.istio.io
    kinds: [PeerAuthentication]
    shortNames: {PeerAuthentication: [pa]}
  extends: istio-policy
  variables:
    - {name: mode, expression: "self.?spec.?mtls.?mode.orValue('UNSET')"}
    - {name: ports, expression: "self.?spec.?portLevelMtls.orValue({})"}
    - name: effect
      expression: >-
        {'STRICT': 'it lets in only mutual TLS', 'PERMISSIVE': 'it lets in mutual TLS and plain text', 'DISABLE': 'it turns mutual TLS off'}
          [?self.?spec.?mtls.?mode.orValue('')].orValue('it keeps the mode of the wider policy, or else PERMISSIVE')
        + (has(self.spec.portLevelMtls) ? ', except on some ports' : '')
  columns:
    - {name: Mode, expression: variables.mode, before: Applies to}
  fields:
    - {name: Mode, expression: variables.mode}
    - {name: Pods' ports, expression: "variables.ports.map(port, port + ' ' + variables.ports[port].?mode.orValue('UNSET'))"}
