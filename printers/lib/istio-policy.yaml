apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: istio-policy
spec:
  # What Istio's security policies share: the Pods that they select, and whether anything enforces them there.
  extends: istio-common
  functions:
    - name: isInMesh
      params: [pod]
      expression: >-
        pod.metadata.?annotations[?'ambient.istio.io/redirection'].orValue('') == 'enabled'
        || (pod.spec.?containers.orValue([]) + pod.spec.?initContainers.orValue([])).exists(c, c.name == 'istio-proxy')
  related:
    - name: selected
      kind: Pod
      selector: "variables.isRoot || size(variables.targets) > 0 ? null : variables.labels"
      filter: "!(item.?status.?phase.orValue('') in ['Succeeded', 'Failed'])"
    - name: selectedAnywhere
      kind: Pod
      allNamespaces: true
      selector: "variables.isRoot && size(variables.labels) > 0 ? variables.labels : null"
      filter: "!(item.?status.?phase.orValue('') in ['Succeeded', 'Failed'])"
  variables:
    - {name: labels, expression: "self.?spec.?selector.?matchLabels.orValue({})"}
    # A Printer that extends this one replaces these two.
    - {name: targets, expression: "[]"}
    - {name: effect, expression: "''"}
    # A policy in the root namespace holds in all. That namespace has this name unless the mesh's config gives another.
    - {name: isRoot, expression: "variables.namespace == 'istio-system'"}
    - {name: pods, expression: related.selected + related.selectedAnywhere}
    - {name: outside, expression: "variables.pods.filter(p, !isInMesh(p))"}
    - name: scope
      expression: >-
        size(variables.targets) > 0 ? variables.targets.map(t, t.kind + ' ' + t.name).join(', ')
        : phrase([size(variables.labels) > 0 ? 'Pods with ' + text(variables.labels) : 'all Pods',
            variables.isRoot ? 'in the mesh' : 'in the namespace'])
  states:
    - {when: size(variables.refusals) > 0, state: Failed, messageExpression: variables.refusals}
    - when: size(variables.targets) > 0 || variables.isRoot && size(variables.labels) == 0
      state: Ready
      messageExpression: variables.effect
    - when: size(variables.pods) == 0
      state: Unknown
      messageExpression: "['it selects no Pod', 'if there were one, ' + variables.effect]"
      next: That may be on purpose. If not, compare its selector with the labels of the Pods.
    - when: size(variables.outside) == size(variables.pods)
      state: Blocked
      message: nothing enforces it, as none of its Pods has a sidecar or is in the ambient mesh
      next: Label the namespace istio.io/dataplane-mode=ambient, or istio-injection=enabled and restart the Pods.
    - when: size(variables.pods) > 0
      state: Ready
      messageExpression: "[variables.effect, size(variables.outside) > 0 ? 'it does not reach ' + count(size(variables.outside), 'Pod') + ' outside the mesh' : '']"
    - {state: Unknown, messageExpression: "[variables.effect, 'its Pods were not read']"}
  columns:
    - {name: Applies to, expression: variables.scope}
  fields:
    - name: Applies to
      expression: "phrase([variables.scope, known(variables.pods) && size(variables.pods) > 0 ? '(' + string(size(variables.pods)) + ')' : ''])"
    - {name: Not in mesh, limit: 5, expression: "variables.outside.map(p, p.metadata.name)"}
