apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: customresourcedefinitions.apiextensions.k8s.io
spec:
  match:
    group: apiextensions.k8s.io
    kinds: [CustomResourceDefinition]
    shortNames: {CustomResourceDefinition: [crd, crds]}
  fields:
    - {name: Kind, jsonPath: .spec.names.kind}
    - {name: Scope, jsonPath: .spec.scope}
    - {name: Versions, jsonPath: ".spec.versions[?(@.served==true)].name"}
