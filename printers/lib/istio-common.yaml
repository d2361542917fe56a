apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: istio-common
spec:
  # What Istio's kinds share. Istio seldom writes a status, so they are judged by what they refer to.
  imports: [common]
  functions:
    # Only a name with no dot is completed, with the namespace of the object that gives it.
    - name: fullHost
      params: [host, object]
      expression: >-
        host.contains('.') || host == '*' ? host : host + '.' + object.metadata.?namespace.orValue('default') + '.svc.cluster.local'
    # The Service that a host stands for, in a list that is empty for any other host.
    - name: serviceRefs
      params: [host]
      expression: >-
        cel.bind(full, fullHost(host, self), full.matches('^[^.*]+\\.[^.*]+\\.svc\\.cluster\\.local$')
          ? [{'name': full.split('.')[0], 'namespace': full.split('.')[1]}] : [])
    - name: isAmong
      params: [ref, found]
      expression: found.exists(o, o.metadata.name == ref.name && o.metadata.?namespace.orValue('default') == ref.namespace)
    - name: hasLabels
      params: [pod, labels]
      expression: labels.all(key, pod.metadata.?labels[?key].orValue('') == labels[key])
  variables:
    - {name: namespace, expression: "self.metadata.?namespace.orValue('default')"}
    # What istiod's analysis and the ambient mode report, where they are turned on.
    - name: refusals
      expression: >-
        self.?status.?validationMessages.orValue([]).filter(m, m.?level.orValue('') == 'ERROR')
          .map(m, phrase(['Istio reports', m.?type.?code.orValue(''), m.?type.?name.orValue('')]))
        + self.?status.?conditions.orValue([]).filter(c, c.type.endsWith('Accepted') && c.status == 'False').map(c, said(c))
