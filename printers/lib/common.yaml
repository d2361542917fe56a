apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: common
spec:
  # No `match`: these are functions for Printers that say `imports: [common]`.
  functions:
    - name: isTrue
      params: [holder, conditionType]
      expression: condition(holder, conditionType).?status.orValue('') == 'True'
    - name: isFalse
      params: [holder, conditionType]
      expression: condition(holder, conditionType).?status.orValue('') == 'False'
    - name: reasonOf
      params: [holder, conditionType]
      expression: condition(holder, conditionType).?reason.orValue('')
    - name: withoutLogin
      params: [url]
      expression: redact(url)
    # What a condition says: its message, or else its reason.
    - name: said
      params: [c]
      expression: "withoutLogin(squash(c.?message.orValue('') != '' ? c.message : c.?reason.orValue('')))"
    # A sentence of the parts that are not empty.
    - name: phrase
      params: [parts]
      expression: parts.compact().join(' ')
    - name: inNamespace
      params: [object]
      expression: "has(object.metadata.namespace) ? ' -n ' + shell(object.metadata.namespace) : ''"
    # The command that summarises another object.
    - name: look
      params: [object]
      expression: >-
        'kubectl precis '
        + shell(object.kind.lowerAscii() + (object.apiVersion.contains('/') ? '.' + object.apiVersion.split('/')[0] : '')
            + '/' + object.metadata.name)
        + inNamespace(object)
    - name: needsAPerson
      params: [object]
      expression: state(object) in ['Failed', 'Blocked']
    # "Issuer ca is Failed: its key is missing"
    - name: report
      params: [object]
      expression: >-
        [object.kind + ' ' + object.metadata.name + ' is ' + state(object), message(object)].compact().join(': ')
    # "(Ready)" or "(not found)", for the result of looking up one reference.
    - name: standing
      params: [found]
      expression: "size(found) == 0 ? '(not found)' : '(' + state(found[0]) + ')'"
    # What an object's newest Event says, if that is a warning. After any other, things have moved on.
    - name: lastWarning
      params: [object]
      expression: "cel.bind(found, events(object), size(found) > 0 && found[0].type == 'Warning' ? found[0].message.cut(600) : '')"
    # What the newest Event with one of these reasons says, if it has come in the last 20 minutes.
    - name: recentEvent
      params: [object, reasons]
      expression: >-
        events(object).filter(e, e.reason in reasons && now - timestamp(e.time) < duration('20m'))[?0].?message.orValue('').cut(600)
    # A Git revision or a digest, with its hash cut to seven characters.
    - name: short
      params: [revision]
      expression: "isWide() ? revision : revision.replaceRegex('([0-9a-f]{7})[0-9a-f]{33,}', '${1}')"
