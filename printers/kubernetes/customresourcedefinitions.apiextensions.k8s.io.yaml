apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: customresourcedefinitions.apiextensions.k8s.io
spec:
  match:
    group: apiextensions.k8s.io
    kinds: [CustomResourceDefinition]
    shortNames: {CustomResourceDefinition: [crd, crds]}
  imports: [common]
  functions:
    # The fields of a schema, the required ones first.
    - name: fieldsOf
      params: [schema]
      expression: >-
        cel.bind(required, schema.?required.orValue([]),
          required.map(name, name + ' (required)') + schema.properties.filter(name, !(name in required)))
  variables:
    - {name: stored, expression: "self.spec.versions.filter(v, v.storage)[0]"}
    - {name: served, expression: "self.spec.versions.filter(v, v.served).map(v, v.name)"}
  states:
    - when: has(self.metadata.deletionTimestamp)
      state: Progressing
      message: being deleted, once all its objects are gone
      nextExpression: "['If this lasts, look for objects that a finalizer holds:', 'kubectl get ' + shell(self.metadata.name) + ' -A']"
    - when: isFalse(self, 'NamesAccepted')
      state: Failed
      messageExpression: "'its names clash with those of another CRD: ' + said(condition(self, 'NamesAccepted'))"
    - when: isTrue(self, 'NonStructuralSchema')
      state: Failed
      messageExpression: "'its schema is not structural: ' + said(condition(self, 'NonStructuralSchema'))"
    - when: isTrue(self, 'Established') && size(variables.served) == 0
      state: Suspended
      message: it serves no version
    - when: isTrue(self, 'Established') && !isTrue(self, 'Terminating')
      state: Ready
      message: established
    - when: has(self.metadata.uid) && size(self.?status.?conditions.orValue([])) == 0
      state: Progressing
      message: it is not established yet
      progressDeadlineSeconds: 600
  columns:
    - {name: Kind, jsonPath: .spec.names.kind}
    - {name: Scope, jsonPath: .spec.scope}
    - {name: Versions, expression: variables.served}
    - {name: Short names, jsonPath: ".spec.names.shortNames[*]", priority: 1}
  fields:
    - {name: Kind, jsonPath: .spec.names.kind}
    - {name: Scope, jsonPath: .spec.scope}
    - {name: Short names, jsonPath: ".spec.names.shortNames[*]"}
    - {name: Categories, jsonPath: ".spec.names.categories[*]"}
    - {name: Release, jsonPath: ".metadata.labels['app.kubernetes.io/version']"}
    - name: Conversion
      when: self.spec.conversion.strategy == 'Webhook'
      expression: >-
        cel.bind(to, self.spec.conversion.webhook.clientConfig,
          'by the webhook at ' + (has(to.service) ? 'Service ' + to.service.namespace + '/' + to.service.name : withoutLogin(to.url)))
    - name: To migrate
      when: self.status.storedVersions.exists(v, v != variables.stored.name)
      expression: "'objects may still be stored as ' + self.status.storedVersions.filter(v, v != variables.stored.name).join(', ')"
    - {name: Spec, limit: 15, expression: fieldsOf(variables.stored.schema.openAPIV3Schema.properties.spec)}
    - {name: Reports, limit: 10, expression: "variables.stored.schema.openAPIV3Schema.properties.status.properties.map(name, name)"}
    - name: Versions
      each: .spec.versions[*]
      columns:
        - {name: Version, jsonPath: .name}
        - name: Is
          expression: "[item.served ? 'served' : 'not served', item.storage ? 'stored' : '', item.?deprecated.orValue(false) ? 'deprecated' : '']"
        - {name: Subresources, expression: "item.subresources.map(name, name)"}
        - {name: Columns, jsonPath: ".additionalPrinterColumns[*].name"}
