apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: knative-common
spec:
  # What Knative's Services, Configurations and Revisions share: a template, which is a Revision's own spec.
  imports: [common]
  functions:
    # A setting of the autoscaler, by its name or by the older one.
    - name: scaling
      params: [name, oldName]
      expression: >-
        cel.bind(given, (self.kind == 'Revision' ? self.?metadata : self.spec.?template.?metadata).?annotations.orValue({}),
          given[?('autoscaling.knative.dev/' + name)].orValue(given[?('autoscaling.knative.dev/' + oldName)].orValue('')))
  variables:
    - name: scale
      expression: >-
        [['min', scaling('min-scale', 'minScale')], ['max', scaling('max-scale', 'maxScale')],
          ['target', phrase([scaling('target', 'target'), scaling('metric', 'metric')])]].filter(s, s[1] != '').map(s, s.join(' '))
    - {name: isSeen, expression: "self.?status.?observedGeneration.orValue(0) >= self.metadata.?generation.orValue(0)"}
    - {name: isLive, expression: "variables.isSeen && !has(self.metadata.deletionTimestamp)"}
