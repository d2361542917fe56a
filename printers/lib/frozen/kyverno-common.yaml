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
      expression: "text(value) == '' ? '' : lead + text(value)"
    - name: aside
      params: [value]
      expression: "text(value) == '' ? '' : ' (' + text(value) + ')'"
    # A long list keeps its start, and says how many are left.
    - name: few
      params: [items]
      expression: asList(items).cut(12)
    - name: labelled
      params: [lead, labels]
      expression: say(lead, selector(labels))
    # Lines of which each but the first opens with a word such as "or".
    - name: chain
      params: [word, lines]
      expression: "size(lines) < 2 ? lines : lists.range(size(lines)).map(i, (i > 0 ? word + ' ' : '') + lines[i])"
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
        !admission
        ? (background ? 'in background scans only, so it blocks nothing' : 'neither at admission nor in scans')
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
          .replaceRegex(r'''("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|//.*|([(\[{])[ \n]+|[ \n]+([)\]}.,])''', '$1$2$3')
          .replaceRegex(r'''("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(\s)\s*''', '$1$2')
          .replaceRegex(r'[\n\r\t]', ' ').trim()
    - name: code
      params: [source]
      expression: oneLine(source).cut(600)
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
      expression: >-
        numbered(asList(checks).map(c, code(c.?expression)).map(c, c == 'false' ? 'false, so it always fails' : c))
    - name: celMessages
      params: [checks]
      expression: >-
        numbered(asList(checks).map(c, [squash(c.?message), oneLine(c.?messageExpression)].compact().join('; or ')))
    # What a PolicyException of the CEL kinds exempts. Images and values count only where the policy reads them.
    - name: exemption
      params: [spec]
      expression: >-
        cel.bind(some, [say('images ', few(spec.?images)), say('values ', few(spec.?allowedValues))].compact(),
          size(some) == 0 ? 'everything' : some.join(' and ') + ' (if the policy reads them)')

    # A tree as "a.b=1, c=2". A key or a certificate fills a screen and tells a reader nothing.
    - name: pairs
      params: [tree]
      expression: >-
        leaves(tree).filter(l, !isEmpty(l.?value) && !(l.path.endsWith('Algorithm') && l.value == 'sha256'))
          .map(l, (l.path == '' ? '' : l.path + '=') + (isWide() ? squash(l.value)
            : squash(l.value).replaceRegex('-----BEGIN ([A-Z ]+)-----[^-]*-----END [A-Z ]+-----', '<$1>').cut(200)))
          .join(', ')
    # [path, value] pairs as lines, with the keys of one parent on one line.
    - name: settings
      params: [entries]
      expression: >-
        entries.map(e, [e[0].replaceRegex(r'\.?(\["[^"]*"\]|[^.]*)$', ''),
          e[0].find(r'(\["[^"]*"\]|[^.]*)$').replaceRegex(r'^\["(.*)"\]$', '$1') + '=' + e[1]])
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
      expression: >-
        variables.reportedAs.map(name, having(report.?results, 'policy', name[0]).having('source', name[1])).flatten()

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
    - name: isNative
      expression: self.?status.generated.or(self.?status.validatingadmissionpolicy.generated).orValue(false)
    # [policy, source]. An admission policy that Kyverno generated has results under its own name.
    - name: reportedAs
      expression: >-
        !self.kind.matches('^(Cluster)?Policy$')
          ? [[variables.fullName, 'Kyverno' + self.kind.replace('Namespaced', '')]] + (!variables.isNative ? []
            : [[(self.kind == 'MutatingPolicy' ? 'mpol-' : 'vpol-') + variables.fullName,
                self.kind.replace('Policy', 'AdmissionPolicy')]])
          : [[variables.fullName, 'kyverno']]
            + (variables.isNative ? [['cpol-' + variables.fullName, 'ValidatingAdmissionPolicy']] : [])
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
