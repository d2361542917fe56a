apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata:
  name: applicationsets.argoproj.io
spec:
  match:
    group: argoproj.io
    kinds: [ApplicationSet]
    shortNames: {ApplicationSet: [appset, appsets]}
  imports: [common]
  functions:
    - name: generatorKinds
      params: [generator]
      expression: generator.filter(key, key != 'selector').join('+')
  related:
    - {name: applications, group: argoproj.io, kind: Application, ownedBy: self}
    # A degraded Application is graver than one that is only out of sync.
    - name: suspects
      group: argoproj.io
      kind: Application
      role: parts
      ownedBy: self
      filter: size(variables.degraded) == 0 || item.status.health.status == 'Degraded'
  variables:
    - name: generators
      expression: >-
        self.spec.generators.map(g, generatorKinds(g) + (has(g.matrix) || has(g.merge)
          ? '(' + g.?matrix.orValue(g.?merge.orValue({})).generators.map(inner, generatorKinds(inner)).join(', ') + ')' : ''))
    - name: unwell
      expression: >-
        related.applications.filter(a,
          a.?status.?health.?status.orValue('') != 'Healthy' || a.?status.?sync.?status.orValue('') != 'Synced')
    - {name: degraded, expression: "variables.unwell.filter(a, a.?status.?health.?status.orValue('') == 'Degraded')"}
  states:
    - when: isTrue(self, 'ErrorOccurred')
      state: Failed
      messageExpression: said(condition(self, 'ErrorOccurred'))
    - when: size(variables.degraded) > 0
      state: Failed
      messageExpression: "'Degraded: ' + string(size(variables.degraded)) + ' of ' + count(size(related.applications), 'Application')"
    - when: state(self) == 'Ready' && size(variables.unwell) > 0
      state: Progressing
      messageExpression: "'not Synced and Healthy: ' + string(size(variables.unwell)) + ' of ' + count(size(related.applications), 'Application')"
      nextExpression: look(variables.unwell[0])
    - when: state(self) == 'Ready'
      state: Ready
      message: its Applications were generated
      messageExpression: "count(size(related.applications), 'Application') + (size(related.applications) > 0 ? ', Synced and Healthy' : '')"
  columns:
    - {name: Generators, expression: variables.generators}
    - {name: Applications, expression: size(related.applications)}
  fields:
    - {name: Generators, expression: variables.generators}
    - {name: Names, jsonPath: .spec.template.metadata.name}
    - {name: Project, jsonPath: .spec.template.spec.project}
    - {name: Strategy, jsonPath: .spec.strategy.type}
    - name: Not well
      eachExpression: variables.unwell
      limit: 10
      columns:
        - {name: Application, jsonPath: .metadata.name}
        - {name: Sync, jsonPath: .status.sync.status}
        - {name: Health, jsonPath: .status.health.status}
