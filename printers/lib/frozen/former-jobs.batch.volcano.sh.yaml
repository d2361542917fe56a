# What a release of jobs.batch.volcano.sh had, for the Printers that extend it.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: former-jobs.batch.volcano.sh
spec:
  imports: [jobs.batch.volcano.sh]
  variables:
    # A Pod that has failed for good is left to the Job's policies.
    - {name: stuckPods, expression: "variables.brokenPods.filter(p, p.status.phase != 'Failed')"}
