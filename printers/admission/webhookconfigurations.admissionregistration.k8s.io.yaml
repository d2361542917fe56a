# Both kinds of webhook configuration. Their state comes from the Services that they call, in Rust.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: webhookconfigurations.admissionregistration.k8s.io
spec:
  match:
    group: admissionregistration.k8s.io
    kinds: [ValidatingWebhookConfiguration, MutatingWebhookConfiguration]
  extends: admission-common
  functions:
    - name: serviceName
      params: [service]
      expression: service.namespace + '/' + service.name
    - name: address
      params: [client]
      expression: >-
        has(client.service)
          ? 'Service ' + serviceName(client.service) + ':' + text(client.service.?port.orValue(443))
            + text(client.service.?path)
          : maskUrl(client.url)
  variables:
    - {name: webhooks, expression: "asList(self.?webhooks)"}
  columns:
    - {name: Webhooks, type: integer, expression: size(variables.webhooks)}
    - {name: If down, expression: "variables.webhooks.map(w, w.?failurePolicy.orValue('Fail')).distinct()"}
    - name: Calls
      expression: >-
        variables.webhooks.map(w, has(w.clientConfig.service) ? serviceName(w.clientConfig.service) : 'a URL')
          .distinct().cut(2)
    - {name: Resources, priority: 1, expression: "variables.webhooks.map(w, resourcesOf(w.?rules)).flatten().distinct()"}
  fields:
    - name: Webhooks
      each: .webhooks[*]
      limit: 10
      titleExpression: item.name
      fields:
        - {name: Calls, expression: address(item.clientConfig)}
        - name: If down
          expression: >-
            (text(item.?failurePolicy) == 'Ignore' ? 'requests go through' : 'requests are refused')
            + ', after at most ' + text(item.?timeoutSeconds.orValue(10)) + 's'
        - name: Match
          type: lines
          expression: "isEmpty(item.?rules) ? ['nothing'] : resourceRules(item.rules).cut(12) + narrowing(item)"
        - {name: When, type: lines, expression: expressions(item.matchConditions)}
        - {name: Side effects, priority: 1, jsonPath: .sideEffects}
        - {name: Reinvocation, priority: 1, jsonPath: .reinvocationPolicy}
