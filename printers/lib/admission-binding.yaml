# Words for the bindings of admission policies, and for their parameters. It matches no kind.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: admission-binding
spec:
  extends: admission-common
  functions:
    # "in namespaces labelled env=prod". A binding with no limits takes all that its policy matches.
    - name: reach
      params: [m]
      expression: >-
        (resourceRules(m.?resourceRules)
         + resourceRules(m.?excludeResourceRules).map(rule, 'not ' + rule)
         + [labelled('in namespaces labelled ', m.?namespaceSelector), labelled('with labels ', m.?objectSelector)]
        ).compact().join('; ')
    - name: paramName
      params: [ref]
      expression: >-
        has(ref.selector)
          ? 'all' + labelled(' labelled ', ref.selector) + after(' in ', ref.?namespace)
          : [text(ref.?namespace), text(ref.?name)].compact().join('/')
    # No built-in reads a Secret.
    - name: readableKind
      params: [paramKind]
      expression: "text(paramKind.?kind) == 'Secret' ? '' : paramKind"
    # "policies/limits: maxReplicas=5". Most kinds keep their values under data or spec.
    - name: paramValues
      params: [param]
      expression: >-
        [text(param.metadata.?namespace), param.metadata.name].compact().join('/') + ': '
        + text(has(param.data) ? settings(param.data) : has(param.spec) ? settings(param.spec)
            : param.filter(key, !(key in ['apiVersion', 'kind', 'metadata', 'status']))
                .map(key, settings({key: param[key]})).flatten())
