# What the Printers of Kyverno's kinds share. It matches no kind: they extend it.
apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: kyverno-base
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
    - name: nameOf
      params: [ref]
      expression: "[text(ref.?namespace), text(ref.?name)].compact().join('/')"
    - name: resourceName
      params: [ref]
      expression: text(ref.?kind) + say(' ', nameOf(ref))
    - name: annotation
      params: [key]
      expression: text(self.?metadata.annotations[?('policies.kyverno.io/' + key)])
    - name: runs
      params: [admission, background, failurePolicy]
      expression: >-
        !admission
        ? (background ? 'in background scans only, so it blocks nothing' : 'neither at admission nor in scans')
        : 'at admission' + (background ? ' and in background scans' : '')
          + (failurePolicy == 'Fail' ? '; if Kyverno is down, matching requests are refused'
            : failurePolicy == 'Ignore' ? '; if Kyverno is down, requests go through' : '')
    # What a PolicyException of the CEL kinds exempts. Images and values count only where the policy reads them.
    - name: exemption
      params: [spec]
      expression: >-
        cel.bind(some, [say('images ', few(spec.?images)), say('values ', few(spec.?allowedValues))].compact(),
          size(some) == 0 ? 'everything' : some.join(' and ') + ' (if the policy reads them)')
    # Something that runs on a schedule is late once the longest gap that its cron fields allow has passed twice.
    - name: isOverdue
      params: [schedule, last]
      expression: >-
        cel.bind(f, squash(schedule).split(' '), now - timestamp(last) > duration(
          size(f) != 5 || f[3] != '*' ? '17568h' : f[2] != '*' ? '1488h' : f[4] != '*' ? '336h'
          : f[1] != '*' ? '48h' : '2h'))
  variables:
    - name: about
      expression: >-
        [annotation('title') + aside([annotation('category'), say('severity ', annotation('severity'))].compact()),
         squash(annotation('description'))]
