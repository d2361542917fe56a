# What a release of clusterpolicies.kyverno.io had, for the Printers that extend it.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: former-clusterpolicies.kyverno.io
spec:
  imports: [clusterpolicies.kyverno.io, kyverno-jmespath]
  functions:
    # Old releases write empty blocks, and the CRD fills in defaults, so a key alone does not give the type.
    - name: ruleType
      params: [rule]
      expression: >-
        !isEmpty(rule.?verifyImages) ? 'verifyImages' : size(rule.?mutate.orValue({})) > 0 ? 'mutate'
        : !isEmpty([rule.?generate.kind, rule.?generate.cloneList, rule.?generate.foreach]) ? 'generate' : 'validate'
    - name: canFail
      params: [rule]
      expression: ruleType(rule) in ['validate', 'verifyImages']
    # Where a rule's action comes from, in Kyverno's order. The first that fits a namespace wins.
    - name: actionSources
      params: [rule]
      expression: >-
        cel.bind(own, asList(rule.?validate.failureAction) + asList(rule.?verifyImages).map(v, text(v.?failureAction)),
          asList(rule.?validate.failureActionOverrides) + ['Enforce', 'Audit'].map(a, a in own, {'action': a})
          + asList(self.?spec.validationFailureActionOverrides)
          + [{'action': self.?spec.validationFailureAction.orValue('Audit')}])
        .filter(o, has(o.action)).map(o, {
          'action': o.action.lowerAscii() == 'enforce' ? 'Enforce' : 'Audit',
          'where': say(' ', few(o.?namespaces)) + labelled(' labelled ', o.?namespaceSelector)})
    # The usual action, then the overrides that come before it.
    - name: actions
      params: [rule]
      expression: >-
        !canFail(rule) ? [] : cel.bind(sources, actionSources(rule),
          cel.bind(usual, sources.map(s, s.where).indexOf(''), [sources[usual]] + sources.slice(0, usual)))
    - name: bareKind
      params: [kind]
      expression: text(kind).replaceRegex('^([a-z0-9.*-]+/)+([A-Z])', '$2')
    # In a pattern, an anchor wraps a key: =(key), X(key), (key), <(key), ^(key) or +(key).
    - name: unanchored
      params: [at]
      expression: >-
        at.replaceRegex(r'(^|\.|\[")[=X<^+]?\(([^()]*)\)', '$1$2')
    - name: isCondition
      params: [leaf]
      expression: leaf.path.matches(r'(^|\.|\[")<?\(')
    # One operator of a pattern's value, in words.
    - name: term
      params: [t]
      expression: >-
        t == '?*' ? 'is not empty' : t == '*' ? 'is set'
        : t.matches('^[0-9.]+[a-zA-Z]*!?-[0-9.]+[a-zA-Z]*$')
          ? (t.contains('!') ? 'is not between ' : 'is between ') + t.replace('!', '').replace('-', ' and ')
        : t.matches('^[<>]') ? t.replaceRegex('^([<>]=?) *', 'is $1 ')
        : cel.bind(wild, t.matches('[*?]') && !t.contains('{{'), t.startsWith('!')
          ? (wild ? 'does not match ' : 'is not ') + t.substring(1) : (wild ? 'matches ' : 'is ') + t)
    - name: expectation
      params: [value]
      expression: >-
        cel.bind(v, template(value),
          value == null || value == '' ? 'is empty' : value == {} ? 'is set' : v.contains('{{') ? term(v)
          : !v.matches('[!<>&*?]|[0-9][a-zA-Z]*-[0-9]') ? 'is ' + few(v.split('|').map(t, t.trim())).join(' or ')
          : few(v.split('|').map(either, either.split('&').map(t, term(t.trim())).join(' and '))).join(' or '))
    # What the anchors on the way to a value add to it.
    - name: qualifiers
      params: [at]
      expression: >-
        !at.matches(r'\(|\[[1-9]') ? [] : cel.bind(optional, at.find(r'=\([^()]*\)([^=]*)$'), [
          optional == '' || optional.matches(r'^[^)]*\)\[[0-9]*\]') ? ''
            : optional.matches(r'^[^)]*\)("\])?$') ? 'if set' : 'if ' + optional.split(')')[0].substring(2) + ' is set',
          at.contains('^(') ? 'in at least one'
            : at.matches(r'\[[1-9][0-9]*\]') ? 'ignored: not first in its list' : ''
        ].compact())
    # A parent that may be missing gets a "?". Until paths are merged that is the letter ʔ, which stays in its key.
    - name: place
      params: [at]
      expression: >-
        !at.contains('(') ? at.replace('[0]', '[]') : unanchored((at.contains('^(') ? at : at.replace('[0]', '[]'))
          .replaceRegex(r'=\(([^()]*)\)("\])?([.\[])', '$1$2ʔ$3'))
    # Kyverno holds every element of a list against the pattern's first element, and ignores the others.
    - name: demand
      params: [leaf]
      expression: >-
        leaf.path.matches(r'(^|\.|\[")X\(')
          ? place(leaf.path.replaceRegex(r'(X\([^()]*\)("\])?).*', '$1')) + ' is absent'
        : type(leaf.?value.orValue('')) != list || size(leaf.value) == 0
          ? place(leaf.path) + ' ' + expectation(leaf.?value.orValue('')) + aside(qualifiers(leaf.path))
        : place(leaf.path) + '[] ' + expectation(leaf.value[0])
          + aside(qualifiers(leaf.path) + [say('ignored: ', leaf.value.slice(1, size(leaf.value)))].compact())
    # A name of "*" on a container is the usual way to write "every container", and demands nothing.
    - name: isIdiom
      params: [leaf]
      expression: >-
        text(leaf.?value) in ['*', '?*'] && unanchored(leaf.path).matches(r'[cC]ontainers\[\]\.name$')
        && !leaf.path.contains('X(') && !leaf.path.contains('^(')
    # A conditional anchor narrows the map that holds it, which is its scope. A global one, or one at the top, has ''.
    - name: guards
      params: [found]
      expression: >-
        found.filter(l, isCondition(l) && !isIdiom(l)).map(l, {'leaf': l,
          'scope': l.path.contains('<(') ? '' : l.path.replaceRegex(r'(^|\.|\[")\(.*', '')})
    - name: isUnder
      params: [leaf, scope]
      expression: scope != '' && (leaf.path.startsWith(scope + '.') || leaf.path.startsWith(scope + '['))
    - name: below
      params: [leaf, scope]
      expression: >-
        {'path': leaf.path.substring(size(scope)).replaceRegex(r'^\.', ''), ?'value': leaf.?value}
    # Every element of a patch's list applies, so there its position means nothing.
    - name: unnumbered
      params: [at, isPatch]
      expression: >-
        isPatch ? at.replaceRegex(r'\[[0-9]+\]', '[]') : at
    - name: guardLines
      params: [found, isPatch]
      expression: >-
        found.map(l, demand({'path': unnumbered(l.path, isPatch), ?'value': l.?value})).distinct().mergePaths()
    - name: leafLines
      params: [found, isPatch]
      expression: >-
        (!isPatch ? found.map(l, demand(l)).distinct() : settings(found.map(l, [unanchored(l.path),
          template(l.?value).cut(160) + (l.path.contains('+(') ? ' (if missing)' : has(l.value) ? '' : ' (removed)')])))
        .mergePaths()
    # What always holds, then what each condition narrows, then the conditions on the whole.
    - name: anchored
      params: [found, isPatch]
      expression: >-
        size(found) == 0 ? []
        : cel.bind(gates, guards(found), cel.bind(plain, found.filter(l, !isCondition(l) && (isPatch || !isIdiom(l))),
          size(gates) == 0 ? leafLines(plain, isPatch)
          : cel.bind(groups, plain.map(l, [gates.filter(g, isUnder(l, g.scope)), l]).grouped(),
            groups.filter(s, size(s.key) == 0).map(s, leafLines(s.values, isPatch)).flatten()
            + groups.filter(s, size(s.key) > 0).map(s, cel.bind(scope, s.key.map(g, g.scope).min(),
                place(unnumbered(scope, isPatch)) + aside(qualifiers(unnumbered(scope, isPatch).replace('=(', '(')))
                + ' where ' + guardLines(s.key.map(g, below(g.leaf, scope)), isPatch).join(' and ')
                + ': ' + leafLines(s.values.map(l, below(l, scope)), isPatch).join(isPatch ? '; ' : ' and ')))
              .mergePaths().map(line, (line.matches(r'^[^ ]*\[[0-9]*\] (where|\(ig)') ? 'for each ' : 'in ') + line)
            + guardLines(gates.filter(g, !groups.exists(s, g in s.key)).map(g, g.leaf), isPatch)
              .map(line, 'only if ' + line))))
        .map(line, line.replace('ʔ', '?'))
    # In a loop, a pattern starts at the element, unless elementScope says otherwise.
    - name: rooted
      params: [body, tree]
      expression: >-
        !has(body.list) ? tree : {body.?elementScope.orValue(true) ? 'element' : 'object': tree}
    # A body is a rule's validate, mutate or generate block, or one of its foreach loops.
    - name: requires
      params: [body]
      expression: >-
        (has(body.pattern) ? anchored(leaves(rooted(body, body.pattern)), false) : [])
        + chain('or', asList(body.?anyPattern)
          .map(p, anchored(leaves(rooted(body, p)), false).join(' and ').replace(' and only if ', ', only if ')))
    - name: denies
      params: [body]
      expression: >-
        !has(body.deny) ? [] : cel.bind(lines, allOf(conditions(body.deny.?conditions)),
          size(lines) == 0 ? ['always'] : ['if ' + lines.join('\n')])
    # A JSON patch is YAML in a string. An unquoted variable would parse as a map, so its opening is disguised.
    - name: patchStep
      params: [step, isSecret]
      expression: >-
        text(step.?op) + (has(step.from) ? ' ' + text(step.from) + ' to ' : ' ') + text(step.?path)
        + (!has(step.value) ? '' : ' = ' + (isSecret && text(step.?path).matches('^(/data|/stringData|/?$)')
          ? masked(text([step.value]).replace('<%', '{{')) : text([step.value])))
    - name: jsonPatch
      params: [source, isSecret]
      expression: >-
        cel.bind(steps, fromYaml(source.replace('{{', '<%')),
          type(steps) != list ? [(isSecret ? masked(source) : template(source)).cut(600)]
          : steps.map(step, template(patchStep(step, isSecret).replace('<%', '{{')).cut(300)))
    - name: patches
      params: [body, isSecret]
      expression: >-
        anchored(leaves(body.?patchStrategicMerge).map(l,
          isSecret && unanchored(l.path).matches(r'^(data|stringData)\b') && text(l.?value).matches('[^*?]')
            ? {'path': l.path, 'value': masked(l.value)} : l), true)
        + (isEmpty(body.?patchesJson6902) ? [] : jsonPatch(body.patchesJson6902, isSecret))
    - name: located
      params: [r]
      expression: >-
        template(text(r.?kind) + say(' ', r.?name) + say(' in namespace ', r.?namespace)
          + labelled(' with labels ', r.?selector))
    - name: creates
      params: [body]
      expression: >-
        !isEmpty(body.?cloneList) ? [template('a copy of each ' + text(few(body.cloneList.?kinds))
          + labelled(' with labels ', body.cloneList.?selector) + say(' from namespace ', body.cloneList.?namespace)
          + say(' in namespace ', body.?namespace))]
        : !has(body.kind) ? []
        : [located(body) + (isEmpty(body.?clone) ? '' : ', a copy of ' + template(nameOf(body.clone)))]
          + settings(leaves(body.?data).map(l, !(l.path in ['kind', 'apiVersion']),
              [l.path, template(l.?value).cut(160)]))
    # Functions cannot recurse, so nested loops are opened a level at a time.
    - name: opened
      params: [loops, depth]
      expression: >-
        loops.map(l, [l] + (size(l.lists) != depth ? [] : asList(l.body.?foreach).map(inner,
          {'body': inner, 'lists': l.lists + [path(inner.?list)]}))).flatten()
    # Loops that do the same to different lists become one, and those that only hold other loops are dropped.
    - name: loopsOf
      params: [body]
      expression: >-
        !has(body.foreach) ? [] : [{'body': body, 'lists': []}].opened(0).opened(1).opened(2).opened(3)
          .filter(l, size(l.lists) == 4 || size(l.lists) > 0 && l.body.exists(k, !(k in ['list', 'order', 'foreach'])))
          .map(l, [l.body.map(k, k != 'list', [k, l.body[k]]), l]).grouped()
          .map(same, {'body': same.values[0].body, 'depth': same.values.map(l, size(l.lists)).max(),
            'lists': same.values.map(l, l.lists.reverse().join(' in each of '))})
    # Every set of attestors must be met. Within a set, count says how many.
    - name: signers
      params: [sets]
      expression: >-
        asList(sets).map(s, cel.bind(entries, asList(s.?entries).map(e,
            e.map(key, e[key] != 'sha256', key + aside(pairs(e[key]))).join(' with ')),
          s.?count.orValue(0) == 0 || size(entries) == 1 ? entries.join(' and ')
          : 'any ' + text(s.count) + ' of ' + entries.join(', ')))
    - name: exceptedRules
      params: [exception]
      expression: >-
        having(exception.?spec.exceptions, 'policyName', variables.fullName).map(e, asList(e.?ruleNames)).flatten()
  variables:
    # Up to Kyverno 1.7 the copies are in the spec, and later in the status.
    - name: copyNames
      expression: asList(self.?spec.rules).map(r, copyNames(r).filter(name, name != r.?name.orValue(''))).flatten()
    - name: rules
      expression: asList(self.?spec.rules).filter(r, !(r.?name.orValue('') in variables.copyNames))
    - name: copies
      expression: >-
        (asList(self.?spec.rules) + asList(self.?status.autogen.rules)).filter(r, text(r.?name).startsWith('autogen-'))
    # Kyverno 1.19 and later ignore an assert.
    - name: blocks
      expression: >-
        variables.admission && variables.rules.exists(r, actions(r).exists(a, a.action == 'Enforce')
          && (isEmpty(r.?validate.assert) || r.validate.exists(k,
            k in ['pattern', 'anyPattern', 'deny', 'foreach', 'cel', 'podSecurity', 'manifests'])))
