# What Kyverno's policies share, in both families. It matches no kind: other Printers extend it.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kyverno-common
spec:
  functions:
    # A phrase, or nothing if there is nothing to say.
    - name: say
      params: [lead, value]
      expression: "isEmpty(value) ? '' : lead + text(value)"
    - name: aside
      params: [value]
      expression: "isEmpty(value) ? '' : ' (' + text(value) + ')'"
    # A long list keeps its start, and says how many are left.
    - name: few
      params: [items]
      expression: asList(items).cut(12)
    - name: labelled
      params: [lead, labels]
      expression: "isEmpty(labels) ? '' : lead + selector(labels)"
    # Lines of which each but the first opens with a word such as "or".
    - name: chain
      params: [word, lines]
      expression: "lists.range(size(lines)).map(i, (i > 0 ? word + ' ' : '') + lines[i])"
    # Numbers tie each check to its message. A lone check needs none.
    - name: numbered
      params: [lines]
      expression: >-
        size(lines) < 2 ? lines : lists.range(size(lines)).map(i, say(string(i + 1) + '. ', lines[i]))
    - name: nameOf
      params: [ref]
      expression: "[text(ref.?namespace), text(ref.?name)].compact().join('/')"
    - name: resourceName
      params: [ref]
      expression: text(ref.?kind) + say(' ', nameOf(ref))
    - name: runs
      params: [admission, background, failurePolicy]
      expression: >-
        !admission ? (background ? 'in background scans only, so it blocks nothing' : 'neither at admission nor in scans')
        : 'at admission' + (background ? ' and in background scans' : '') + say('; if Kyverno is down, ',
            {'Fail': 'matching requests are refused', 'Ignore': 'requests go through'}[?failurePolicy])
    - name: annotation
      params: [key]
      expression: text(self.?metadata.annotations[?('policies.kyverno.io/' + key)])

    # CEL on one line. A comment would seem to swallow what follows it, so it goes; strings are stepped over.
    - name: oneLine
      params: [source]
      expression: >-
        text(source)
          .replaceRegex(r'''("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|//.*|([(\[{])[ \n]+|[ \n]+([)\]}])''', '$1$2$3')
          .squash()
    - name: code
      params: [source]
      expression: oneLine(source).cut(300)
    - name: celConditions
      params: [conditions]
      expression: >-
        asList(conditions).map(c, code(c.?expression))
          .map(c, size(asList(conditions)) > 1 && c.matches(r'\|\|| \? ') ? '(' + c + ')' : c)
    - name: celVariables
      params: [declared]
      expression: asList(declared).map(v, text(v.?name) + ' = ' + code(v.?expression))
    - name: celChecks
      params: [checks]
      expression: numbered(asList(checks).map(c, code(c.?expression)))
    - name: celMessages
      params: [checks]
      expression: >-
        numbered(asList(checks).map(c, [squash(c.?message), oneLine(c.?messageExpression)].compact().join('; or ')))

    # A tree as "a.b=1, c=2". A key or a certificate fills a screen and tells a reader nothing.
    - name: pairs
      params: [tree]
      expression: >-
        leaves(tree).filter(l, !isEmpty(l.?value) && !(l.path.endsWith('Algorithm') && l.value == 'sha256'))
          .map(l, say('', l.path) + (l.path == '' ? '' : '=') + (isWide() ? squash(l.value)
            : squash(l.value).replaceRegex('-----BEGIN ([A-Z ]+)-----[^-]*-----END [A-Z ]+-----', '<$1>').cut(200)))
          .join(', ')
    # [path, value] pairs as lines, with the keys of one parent on one line.
    - name: settings
      params: [entries]
      expression: >-
        entries.map(e, cel.bind(key, e[0].find(r'(\["[^"]*"\]|[^.]*)$'), [
          e[0].substring(0, size(e[0]) - size(key)).replaceRegex(r'\.$', ''),
          key.replaceRegex(r'^\["(.*)"\]$', '$1') + '=' + e[1]]))
        .grouped().map(g, (g.key == '' ? '' : g.key + ': ') + g.values.cut(10).join(', '))

    # Something that runs on a schedule is late once the longest gap that its cron fields allow has passed twice.
    - name: isOverdue
      params: [schedule, last]
      expression: >-
        cel.bind(f, squash(schedule).split(' '), now - timestamp(last) > duration(
          size(f) != 5 || f[3] != '*' ? '17568h' : f[2] != '*' ? '1488h' : f[4] != '*' ? '336h'
          : f[1] != '*' ? '48h' : '2h'))

    # A policy's results in one report. Policies of different kinds may share a name, so the source must fit too.
    - name: resultsIn
      params: [report]
      expression: having(report.?results, 'policy', variables.fullName).having('source', variables.source)

  # No label leads from a policy to its reports, so finding them means listing them all.
  related:
    - name: reports
      group: wgpolicyk8s.io
      kind: PolicyReport
      onDemand: true
      filter: size(resultsIn(item)) > 0
    - name: clusterReports
      group: wgpolicyk8s.io
      kind: ClusterPolicyReport
      onDemand: true
      filter: size(resultsIn(item)) > 0
    - {name: openReports, group: openreports.io, kind: Report, onDemand: true, filter: size(resultsIn(item)) > 0}
    - name: openClusterReports
      group: openreports.io
      kind: ClusterReport
      onDemand: true
      filter: size(resultsIn(item)) > 0

  variables:
    # As reports and exceptions spell it.
    - name: fullName
      expression: nameOf(self.?metadata)
    - name: source
      expression: "self.kind in ['ClusterPolicy', 'Policy'] ? 'kyverno' : 'Kyverno' + self.kind.replace('Namespaced', '')"
    - name: about
      expression: >-
        [annotation('title') + aside([annotation('category'), say('severity ', annotation('severity'))].compact()),
         squash(annotation('description'))]
    - name: reports
      expression: >-
        (known(related.reports) ? related.reports : []) + (known(related.clusterReports) ? related.clusterReports : [])
        + (known(related.openReports) ? related.openReports : [])
        + (known(related.openClusterReports) ? related.openClusterReports : [])
    - name: results
      expression: >-
        cel.bind(counts, variables.reports.map(report, resultsIn(report).map(r, text(r.?result))).flatten().tally(),
          size(counts) > 0 ? ['fail', 'error', 'warn', 'pass', 'skip'].map(k, k in counts, text(counts[k]) + ' ' + k)
          : known(related.reports) && known(related.clusterReports) ? ['none in any report'] : [])
    - name: failing
      expression: >-
        variables.reports.map(report, resultsIn(report).map(r, r.?result.orValue('') in ['fail', 'error', 'warn'],
          {'result': r, 'scope': report.?scope.or(r.?resources[?0]).orValue({})})).flatten()
