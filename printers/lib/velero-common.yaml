apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: velero-common
spec:
  # A Backup, a Restore and a Schedule's template choose objects by the same keys.
  imports: [runs-common]
  functions:
    - name: chosen
      params: [included, excluded]
      expression: >-
        (isEmpty(included) || '*' in asList(included) ? 'all' : asList(included).join(', '))
        + (isEmpty(excluded) ? '' : ' except ' + asList(excluded).join(', '))
    - {name: namespacesOf, params: [spec], expression: "chosen(spec.?includedNamespaces, spec.?excludedNamespaces)"}
    - name: resourcesOf
      params: [spec]
      expression: >-
        leaves(spec).exists(l, l.path.contains('ScopedResources'))
        ? 'namespaced: ' + chosen(spec.?includedNamespaceScopedResources, spec.?excludedNamespaceScopedResources)
          + '; cluster-scoped: ' + chosen(spec.?includedClusterScopedResources.orValue(['those related']), spec.?excludedClusterScopedResources)
        : chosen(spec.?includedResources, spec.?excludedResources)
    - name: labelsOf
      params: [spec]
      expression: (asList(spec.?labelSelector) + asList(spec.?orLabelSelectors)).map(s, selector(s)).join(' or ')
    - {name: phaseOf, params: [object], expression: "object.?status.phase.orValue('New')"}
    - {name: isUnderWay, params: [run], expression: "phaseOf(run).matches('^(InProgress|WaitingFor|Finalizing)')"}
