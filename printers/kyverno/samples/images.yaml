# Signatures of images and of manifests.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: signed, annotations: {policies.kyverno.io/title: Signed images, policies.kyverno.io/severity: high}}
spec:
  webhookTimeoutSeconds: 30
  rules:
    - name: images
      match: {any: [{resources: {kinds: [Pod]}}]}
      imageExtractors: {Task: [{path: /spec/steps/*/image}]}
      verifyImages:
        - imageReferences: [registry.example/*]
          skipImageReferences: [registry.example/scratch/*]
          required: false
          attestors:
            - count: 1
              entries:
                - signatureAlgorithm: sha256
                  keys:
                    publicKeys: "-----BEGIN PUBLIC KEY-----\nbm90IGEga2V5\n-----END PUBLIC KEY-----"
                    rekor: {ignoreTlog: true}
                - keyless: {issuer: "https://id.example", subject: "*@example.com"}
            - entries: [{keys: {secret: {namespace: kyverno, name: release}}}]
          attestations:
            - type: https://example.com/scan
              attestors: [{entries: [{keys: {kms: "kms://scanner"}}]}]
              conditions: [{all: [{key: "{{ critical }}", operator: Equals, value: 0}]}]
        - {image: old.example/*, issuer: "https://id.example", subject: builder}
    - name: manifests
      match: {any: [{resources: {kinds: [Deployment]}}]}
      preconditions: [{key: "{{ request.operation || 'BACKGROUND' }}", operator: NotEquals, value: DELETE}]
      validate:
        manifests:
          attestors: [{entries: [{keys: {kms: "kms://manifests"}}]}]
          ignoreFields: [{objects: [{kind: Deployment}], fields: [spec.replicas]}]
status: {conditions: [{type: Ready, status: "True", message: Ready}]}
