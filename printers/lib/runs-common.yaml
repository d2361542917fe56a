apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: runs-common
spec:
  # What the Printers of runs, and of the schedules that start them, share.
  imports: [common]
  functions:
    # Seconds from a start to an end, or to now if the end is an empty optional. The clocks may differ a little.
    - name: elapsed
      params: [start, end]
      expression: "math.greatest(0, ((text(end) == '' ? now : timestamp(text(end))) - timestamp(start)).getSeconds())"
    - name: newestFirst
      params: [objects]
      expression: objects.sortBy(o, o.metadata.?creationTimestamp.orValue('')).reverse()
    # "revision=4f2a9c1". The name is tried alone, so that a credential of several words is masked whole.
    - name: parameter
      params: [p]
      expression: "p.name + '=' + (redact(p.name + '=value').endsWith('***') ? '***' : redact(squash(text(p.value))).cut(80))"
    - name: logOf
      params: [pod, container]
      expression: >-
        'kubectl logs ' + shell('pod/' + pod) + inNamespace(self)
        + (container == '' ? ' --all-containers' : ' --container=' + shell(container))
    # Whether a five-field cron schedule has surely had a turn since a time. It tells only daily and
    # weekly ones, and leaves two hours for a change of the clocks and a slow start.
    - name: hasMissedATurn
      params: [schedule, since]
      expression: >-
        cel.bind(cron, squash(schedule).replaceRegex('^(CRON_)?TZ=[^ ]+ ', ''), cel.bind(idle, now - timestamp(since),
          cron.matches('^(@(hourly|daily|midnight)|[^ @]+ [^ ]+ [*?] [*] [*?])$') && idle > duration('26h')
          || cron.matches('^(@weekly|[^ @]+ [^ ]+ [*?] [*] [^ ]+)$') && idle > duration('170h')))
