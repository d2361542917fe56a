# The parts of kyverno.io's own kinds: match and exclude, conditions and context. It matches no kind.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kyverno-jmespath
spec:
  extends: kyverno-common
  functions:
    # JMESPath, less its boilerplate: "request." before the object, and defaults that only say "absent is empty".
    - name: path
      params: [source]
      expression: >-
        isWide() ? squash(source) : squash(source).replaceRegex(r'request\.(object|oldObject)', '$1')
          .replaceRegex(r''' ?\|\| ?('BACKGROUND'|''|`\[\]`|`\{\}`)( ?\}\}| \| |$)''', '$2')
    # Text with {{ variables }} in it.
    - name: template
      params: [value]
      expression: >-
        cel.bind(shown, squash([value]),
          shown.contains('{{') ? path(shown).replaceRegex(r'(\{\{) | (\}\})', '$1$2') : shown)
    # Fixed text is quoted, so that a variable can go without its braces.
    - name: variableOrText
      params: [shown]
      expression: >-
        cel.bind(bare, shown.replaceRegex(r'^\{\{(.*)\}\}$', '$1'),
          bare == shown || bare.replaceRegex(r'\{\{[^{}]*\}\}', '').contains('}}') ? '"' + shown + '"'
          : !bare.contains('|') ? bare
          : ('(' + bare + ')').replaceRegex(r'^\(([^|]*) \| length\(@\)\)$', 'length($1)'))
    # One side of a condition.
    - name: operand
      params: [value]
      expression: >-
        type(value) == list ? '[' + few(value).map(v, template(v)).join(', ') + ']'
        : type(value) != string || value == '' ? template(value).cut(400) : variableOrText(template(value)).cut(400)
    - name: isWild
      params: [value]
      expression: >-
        asList(value).exists(v, type(v) == string && v.replaceRegex(r'(?s)\{\{.*\}\}', '').matches('[*?]'))
    # "Any" and "all" speak of the key's elements, which would be noise for a key that is plainly one value.
    - name: comparison
      params: [key, operator, value]
      expression: >-
        (key.matches(r'^"[^"]*"$|^[a-zA-Z.]+\.(operation|apiVersion|kind|name|namespace|username|image)$') ? ''
          : operator.startsWith('Any') ? 'any of ' : operator.startsWith('All') ? 'each of ' : '')
        + key + ' ' + (isWild(value) && operator.matches('^(Not)?Equals?$|In$')
          ? (value in ['?*', '*?'] ? (operator.contains('Not') ? 'is empty' : 'is not empty')
            : type(value) == list ? (operator.contains('Not') ? 'matches none of ' : 'matches one of ') + operand(value)
            : (operator.contains('Not') ? 'does not match ' : 'matches ') + operand(value))
          : {
            'Equals': '==', 'Equal': '==', 'NotEquals': '!=', 'NotEqual': '!=',
            'GreaterThan': '>', 'GreaterThanOrEquals': '>=', 'LessThan': '<', 'LessThanOrEquals': '<=',
            'In': 'is in', 'AnyIn': 'is in', 'AllIn': 'is in',
            'NotIn': 'is not in', 'AnyNotIn': 'is not in', 'AllNotIn': 'is not in'
          }[?operator.replace('Duration', '')].orValue(operator) + ' ' + operand(value))
    - name: comparisons
      params: [items]
      expression: >-
        asList(items).map(c, comparison(operand(c.?key.orValue(null)), text(c.?operator), c.?value.orValue(null))
          + aside(say('message: ', squash(c.?message))))
    # Lines that must all hold. Conditions come as "all" and "any", or in old policies as a bare list.
    - name: conditions
      params: [given]
      expression: >-
        asList(given).map(c, has(c.operator) ? comparisons(c) : comparisons(c.?all) + (
          !has(c.any) ? [] : size(c.any) == 0 ? ['never (its "any" is empty)'] : [comparisons(c.any).join('\nor ')]
        )).flatten()
    - name: allOf
      params: [lines]
      expression: >-
        chain('and', lines.map(l, size(lines) > 1 && l.contains('\n') ? '(' + l.replace('\n', ' ') + ')' : l))
    - name: inline
      params: [given]
      expression: allOf(conditions(given)).join(' ').replace('\n', ' ')

    # One entry of match or exclude. All of its parts must hold.
    - name: resourceFilter
      params: [f]
      expression: >-
        cel.bind(r, f.?resources.orValue({}),
          (isEmpty(r.?kinds) ? 'anything' : text(few(r.kinds)))
          + say(' named ', few(asList(r.?name) + asList(r.?names)))
          + say(' in namespace ', few(r.?namespaces))
          + labelled(' with labels ', r.?selector) + say(' with annotations ', r.?annotations)
          + labelled(' in namespaces labelled ', r.?namespaceSelector)
          + say(' on ', r.?operations))
        + say(' by ', few(asList(f.?subjects).map(s, resourceName(s))))
        + say(' by holders of Role ', few(f.?roles)) + say(' by holders of ClusterRole ', few(f.?clusterRoles))
    # Kyverno takes the first of these three forms that is not empty.
    - name: filters
      params: [m]
      expression: "[asList(m.?any), asList(m.?all), asList(m)].compact()[?0].orValue([])"
    - name: matching
      params: [m]
      expression: >-
        chain(asList(m.?any) == [] ? 'and' : 'or', filters(m).map(f, resourceFilter(f)).filter(f, f != 'anything'))
    - name: kindsOf
      params: [m]
      expression: filters(m).map(f, asList(f.?resources.kinds)).flatten()

    # A credential: only its variables stay readable.
    - name: masked
      params: [value]
      expression: mask(template(value))
    # Text, less the user, password and query values of a URL in it.
    - name: maskedUrl
      params: [value]
      expression: maskUrl(template(value))
    # Headers are left out, since they hold credentials. A urlPath goes to the API server, which takes none there.
    - name: apiCall
      params: [call]
      expression: >-
        call.?method.orValue('GET') + ' ' + (has(call.urlPath) ? template(call.urlPath) : maskedUrl(call.?service.url))
        + say(' with ', asList(call.?data).map(d, leaves({text(d.?key): d.?value.orValue('')})).flatten().map(l,
          l.path + '=' + (suggestsCredential(l.path + '=' + text(l.?value)) ? masked(l.?value) : maskedUrl(l.?value))))
    - name: context
      params: [entries]
      expression: >-
        asList(entries).map(c, cel.bind(from, c.?variable.or(c.?apiCall).or(c.?imageRegistry).or(c.?globalReference),
          text(c.?name) + ' = ' + ([
            has(c.variable.value) ? operand(c.variable.value)
              : type(c.?variable.orValue({})) != map ? template(c.variable) : '',
            has(c.apiCall) ? apiCall(c.apiCall) : '',
            has(c.configMap) ? 'ConfigMap ' + template(c.configMap.?namespace.orValue('default')) + '/'
              + template(c.configMap.?name) : '',
            has(c.imageRegistry) ? 'registry data of ' + template(c.imageRegistry.?reference) : '',
            say('GlobalContextEntry ', c.?globalReference.name),
            path(from.?jmesPath)
          ].compact().join(' | ').cut(400)) + (has(from.default) ? ', or else ' + template(from.default) : '')))

    - name: podSecurityExemptions
      params: [controls]
      expression: >-
        asList(controls).map(c, text(c.?controlName) + say(' for images ', few(c.?images))
          + say(' where ', c.?restrictedField) + say(' is ', few(c.?values)))
    # Kyverno names its copies of a Pod rule after the rule, cut to 63 characters.
    - name: copyNames
      params: [rule]
      expression: >-
        ['autogen-', 'autogen-cronjob-'].map(prefix, prefix + text(rule.?name))
          .map(name, size(name) > 63 ? name.substring(0, 63) : name)
    # Whether any of an exception's rule names fits a rule of the policy, or a copy of one.
    - name: hasRule
      params: [policy, names]
      expression: >-
        (asList(policy.?spec.rules) + asList(policy.?status.autogen.rules))
          .exists(r, ([text(r.?name)] + copyNames(r)).exists(own, asList(names).exists(name, own.glob(name))))
    # Whom a PolicyException of kyverno.io exempts.
    - name: exempted
      params: [spec]
      expression: >-
        matching(spec.?match).join(' ') + say(' when ', inline(spec.?conditions))
        + say(', only for ', podSecurityExemptions(spec.?podSecurity).join('; '))
