# A value left empty keeps what manifests/ says. values.schema.json refuses any other key.

# No image is published. Build one from the Containerfile, and name it here.
image:
  repository: ""
  tag: ""
imagePullSecrets: []

replicas: null
resources: {}
nodeSelector: {}
tolerations: []
priorityClassName: ""
podAnnotations: {}

# More flags for `serve`, such as --log-level=debug.
args: []

# Keep the reason why each queued job is not running in an annotation on it.
verdicts: false

# Keep the flavors behind each LocalQueue in an annotation on it.
flavors: false

# Let Kueue's batch users read Pods and Events in the namespaces where they may run jobs.
batchUser: false

# Publish for Kyverno and Kueue.
publish:
  summaries: false
  # Implies summaries, and gives the server rights on CRDs.
  columns: false

# Your own Printers: the spec of each, by its name.
#   backups.example.com:
#     match: {group: example.com, kinds: [Backup]}
#     fields: [{name: Store, jsonPath: .spec.store}]
#     publish: {summary: true}
printers: {}

# More rights for the server: on the kinds that your Printers publish, and on your own job kinds.
#   - {apiGroups: [example.com], resources: [backups], verbs: [get, list, watch, patch]}
extraRules: []

# For the Prometheus operator, whose CRDs must be installed.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}

# Run `kubectl-precis cleanup` before an uninstall, and before an upgrade that takes rights away.
cleanup:
  enabled: true
