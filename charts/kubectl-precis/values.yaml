# A value left empty keeps what manifests/ says.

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

# More flags for `serve`, such as --log-level=debug.
args: []

# Keep the flavors behind each LocalQueue in an annotation on it.
flavors: false

# Let Kueue's batch users read Pods and Events in the namespaces where they may run jobs.
batchUser: false

# Publish for Kyverno and Kueue. These add Printers, so switch them on in an upgrade, once the Printer CRD exists.
publish:
  summaries: false
  # Implies summaries, and gives the server rights on CRDs.
  columns: false
