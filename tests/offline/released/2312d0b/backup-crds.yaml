# Two CRDs with no Printer, for docs/tutorial.md.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Backup, plural: backups, shortNames: [bk]}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [schedule, storeRef]
              properties:
                schedule: {type: string, description: "When to run, in cron format."}
                databases: {type: array, items: {type: string}}
                storeRef:
                  type: object
                  description: The Store that holds the copies.
                  required: [name]
                  properties:
                    name: {type: string}
            status:
              type: object
              properties:
                phase: {type: string, enum: [Running, Completed, Failed]}
                expires: {type: string, format: date-time}
                parts:
                  type: array
                  description: One entry for each database.
                  items:
                    type: object
                    properties:
                      name: {type: string}
                      bytes: {type: integer}
                      ok: {type: boolean}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: stores.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Store, plural: stores}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                url: {type: string}
            status:
              type: object
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      reason: {type: string}
                      message: {type: string}
                      lastTransitionTime: {type: string, format: date-time}
