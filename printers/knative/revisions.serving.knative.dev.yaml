apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: revisions.serving.knative.dev
spec:
  match:
    group: serving.knative.dev
    kinds: [Revision]
    shortNames: {Revision: [rev]}
  imports: [knative-common]
  related:
    - {name: deployments, group: apps, kind: Deployment, ownedBy: self, role: parts}
  variables:
    - {name: pods, expression: "self.?status.?actualReplicas.orValue(0)"}
    - name: faults
      expression: "['ContainerHealthy', 'ResourcesAvailable', 'Ready'].filter(t, isFalse(self, t)).map(t, said(condition(self, t)).cut(600))"
  states:
    # Knative soon scales a failed Revision to zero, and then only these words are left of its Pods.
    - when: variables.isLive && isFalse(self, 'Ready')
      state: Failed
      messageExpression: variables.faults[0]
      next: A Revision cannot be changed. Correct the template of its Service, which makes a new one.
    - when: variables.isLive && isTrue(self, 'Ready') && reasonOf(self, 'Active') == 'TimedOut'
      state: Blocked
      messageExpression: "'requests came, and no Pod started in time: ' + said(condition(self, 'Active'))"
    # Active is False for a Revision that only rests.
    - when: variables.isLive && isTrue(self, 'Ready')
      state: Ready
      messageExpression: "isFalse(self, 'Active') && variables.pods == 0 ? 'scaled to zero' : count(variables.pods, 'Pod')"
    - when: variables.isLive && has(self.status.conditions)
      state: Progressing
      messageExpression: said(condition(self, 'Ready'))
      progressDeadlineSeconds: 3600
  columns:
    - {name: Service, jsonPath: ".metadata.labels['serving.knative.dev/service']"}
    - {name: Routing, jsonPath: ".metadata.labels['serving.knative.dev/routingState']"}
    - {name: Pods, type: usage, expression: "[variables.pods, self.status.?desiredReplicas.orValue(variables.pods)]"}
    - {name: Images, jsonPath: ".spec.containers[*].image", priority: 1}
  fields:
    - {name: Service, jsonPath: ".metadata.labels['serving.knative.dev/service']"}
    - {name: Routing, jsonPath: ".metadata.labels['serving.knative.dev/routingState']"}
    - {name: Images, jsonPath: ".spec.containers[*].image"}
    - {name: Pinned to, expression: "self.status.containerStatuses.map(c, short(c.imageDigest))"}
    - {name: Scale, expression: variables.scale}
    - {name: Concurrency, jsonPath: .spec.containerConcurrency, when: self.spec.containerConcurrency > 0}
    - {name: Timeout, type: duration, jsonPath: .spec.timeoutSeconds}
