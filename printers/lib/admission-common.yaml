# Words for how Kubernetes' admission policies and webhooks match requests. It matches no kind.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: admission-common
spec:
  extends: common
  functions:
    # A value with words in front of it, or nothing if the value is empty.
    - name: after
      params: [words, value]
      expression: "isEmpty(value) ? '' : words + text(value)"
    # A selector that is not valid is shown as it is written.
    - name: labelled
      params: [words, labelSelector]
      expression: >-
        isEmpty(labelSelector) ? ''
        : words + (asList(labelSelector.?matchExpressions).all(e, !isEmpty(e.?operator))
            ? selector(labelSelector) : text(labelSelector))
    - name: apiOf
      params: [rule]
      expression: >-
        [asList(rule.?apiGroups).map(g, g == '' && size(rule.apiGroups) > 1 ? 'core' : g).join(','),
         asList(rule.?apiVersions).join(',')].compact().join('/')
    # "deployments (apps/v1) on CREATE, UPDATE"
    - name: resourceRule
      params: [rule]
      expression: >-
        text(asList(rule.?resources).cut(8)) + ' (' + apiOf(rule) + ')'
        + after(' named ', asList(rule.?resourceNames).cut(8))
        + after(' of scope ', text(rule.?scope).replace('*', '')) + after(' on ', rule.?operations)
    - name: resourceRules
      params: [rules]
      expression: asList(rules).map(rule, resourceRule(rule))
    - name: narrowing
      params: [criteria]
      expression: >-
        [labelled('only with labels ', criteria.?objectSelector),
         labelled('only in namespaces labelled ', criteria.?namespaceSelector),
         text(criteria.?matchPolicy) == 'Exact' ? 'only through exactly these API versions' : ''].compact()
    - name: resourcesOf
      params: [rules]
      expression: asList(rules).map(rule, asList(rule.?resources)).flatten().distinct()
    - name: code
      params: [source]
      expression: squash(source).cut(400)
    - name: expressions
      params: [entries]
      expression: asList(entries).map(entry, code(entry.?expression))
    - name: definitions
      params: [entries]
      expression: asList(entries).map(entry, text(entry.?name) + ' = ' + code(entry.?expression))
    # A tree as "a.b=1" for each leaf.
    - name: settings
      params: [tree]
      expression: "leaves(tree).map(leaf, redact(after('', leaf.path) + '=' + squash(leaf.value)).cut(400))"
    - name: objectName
      params: [ref]
      expression: "text(ref.?kind) + ' ' + [text(ref.?namespace), text(ref.?name)].compact().join('/')"
