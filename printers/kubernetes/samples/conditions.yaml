apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: stores.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Store, plural: stores, shortNames: [st]}
  conversion: {strategy: Webhook, webhook: {clientConfig: {service: {namespace: backup, name: convert}}}}
  versions:
    - {name: v1beta1, served: true, storage: false, deprecated: true}
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns: [{name: URL, type: string, jsonPath: .spec.url}]
      schema:
        openAPIV3Schema:
          properties:
            spec: {required: [url], properties: {region: {type: string}, url: {type: string}}}
            status: {properties: {conditions: {type: array}}}
status:
  storedVersions: [v1beta1, v1]
  conditions: [{type: NamesAccepted, status: "True"}, {type: Established, status: "True"}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: stashes.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Stash, plural: stashes, shortNames: [st]}
  versions: [{name: v1, served: true, storage: true}]
status:
  conditions:
    - {type: NamesAccepted, status: "False", reason: ShortNamesConflict, message: '"st" is already in use'}
    - {type: Established, status: "False", reason: NotAccepted}
