# Generated from src/engine/printer/spec.rs by `UPDATE_CRD=1 cargo test --lib the_shipped_crd`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: printers.kubectl-precis.dev
spec:
  group: kubectl-precis.dev
  names:
    kind: Printer
    listKind: PrinterList
    plural: printers
    singular: printer
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: ..match.group
      name: Group
      type: string
    - jsonPath: ..match.kinds
      name: Kinds
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A Printer gives a kind its table and its summary in kubectl-precis.
        properties:
          spec:
            description: "How to print the kinds that match: a table for `kubectl precis get`, and a summary for `kubectl precis describe`."
            properties:
              columns:
                description: >-
                  The table's columns. An entry of a CRD's additionalPrinterColumns pastes in
                  unchanged.
                items:
                  description: A column of a table.
                  properties:
                    before:
                      description: "With `extends`: the name of the column that this one goes in front of."
                      type: string
                    default:
                      description: What to show when the value is empty.
                      x-kubernetes-preserve-unknown-fields: true
                    description:
                      description: What it shows, for readers of the Printer.
                      type: string
                    expression:
                      description: The value, in CEL.
                      type: string
                    format:
                      description: Accepted so that a CRD's column pastes in. It changes nothing here.
                      type: string
                    jsonPath:
                      description: The value, as a path in kubectl's dialect or RFC 9535. Every match is shown.
                      type: string
                    name:
                      description: The heading.
                      type: string
                    priority:
                      description: Above 0, it is shown only with `-o wide`.
                      minimum: 0
                      type: integer
                    publish:
                      description: >-
                        Set to false to keep this column out of stock kubectl, though `publish.columns`
                        is on.
                      type: boolean
                    type:
                      description: >-
                        How the value is shown. `date` reads "2d ago" or "in 30d", `age` "2d"; `lines`
                        takes a line for each element; `usage` takes [used, total].
                      enum:
                      - string
                      - integer
                      - number
                      - boolean
                      - date
                      - age
                      - duration
                      - quantity
                      - bytes
                      - list
                      - lines
                      - selector
                      - usage
                      type: string
                    when:
                      description: "CEL: the cell is empty unless this is true."
                      type: string
                  required:
                  - name
                  type: object
                type: array
              extends:
                description: >-
                  The name of another Printer to start from, as `kubectl precis printer list`
                  shows it. An entry here replaces that Printer's entry of the same name, and others
                  are added at the end. States here are tried first.
                type: string
              fields:
                description: The summary's fields, in order. An empty one takes no line.
                items:
                  description: "A field of a summary: one value, a group of fields, or (with `each`) a table or a block for each element."
                  properties:
                    as:
                      description: Another name for the element, which is also `item`.
                      type: string
                    before:
                      description: "With `extends`: the name of the field that this one goes in front of."
                      type: string
                    columns:
                      description: A table with a row for each element.
                      items:
                        description: A column of a table.
                        properties:
                          before:
                            description: "With `extends`: the name of the column that this one goes in front of."
                            type: string
                          default:
                            description: What to show when the value is empty.
                            x-kubernetes-preserve-unknown-fields: true
                          description:
                            description: What it shows, for readers of the Printer.
                            type: string
                          expression:
                            description: The value, in CEL.
                            type: string
                          format:
                            description: Accepted so that a CRD's column pastes in. It changes nothing here.
                            type: string
                          jsonPath:
                            description: The value, as a path in kubectl's dialect or RFC 9535. Every match is shown.
                            type: string
                          name:
                            description: The heading.
                            type: string
                          priority:
                            description: Above 0, it is shown only with `-o wide`.
                            minimum: 0
                            type: integer
                          publish:
                            description: >-
                              Set to false to keep this column out of stock kubectl, though `publish.columns`
                              is on.
                            type: boolean
                          type:
                            description: >-
                              How the value is shown. `date` reads "2d ago" or "in 30d", `age` "2d"; `lines`
                              takes a line for each element; `usage` takes [used, total].
                            enum:
                            - string
                            - integer
                            - number
                            - boolean
                            - date
                            - age
                            - duration
                            - quantity
                            - bytes
                            - list
                            - lines
                            - selector
                            - usage
                            type: string
                          when:
                            description: "CEL: the cell is empty unless this is true."
                            type: string
                        required:
                        - name
                        type: object
                      type: array
                    default:
                      description: What to show when the value is empty.
                      x-kubernetes-preserve-unknown-fields: true
                    description:
                      description: What it shows, for readers of the Printer.
                      type: string
                    each:
                      description: A path to the elements that `columns` or `fields` are shown for.
                      type: string
                    eachExpression:
                      description: "CEL: the elements that `columns` or `fields` are shown for."
                      type: string
                    expression:
                      description: The value, in CEL.
                      type: string
                    fields:
                      description: Fields inside this one.
                      items:
                        description: "A field of a summary: one value, a group of fields, or (with `each`) a table or a block for each element."
                        properties:
                          as:
                            description: Another name for the element, which is also `item`.
                            type: string
                          before:
                            description: "With `extends`: the name of the field that this one goes in front of."
                            type: string
                          columns:
                            description: A table with a row for each element.
                            items:
                              description: A column of a table.
                              properties:
                                before:
                                  description: "With `extends`: the name of the column that this one goes in front of."
                                  type: string
                                default:
                                  description: What to show when the value is empty.
                                  x-kubernetes-preserve-unknown-fields: true
                                description:
                                  description: What it shows, for readers of the Printer.
                                  type: string
                                expression:
                                  description: The value, in CEL.
                                  type: string
                                format:
                                  description: Accepted so that a CRD's column pastes in. It changes nothing here.
                                  type: string
                                jsonPath:
                                  description: The value, as a path in kubectl's dialect or RFC 9535. Every match is shown.
                                  type: string
                                name:
                                  description: The heading.
                                  type: string
                                priority:
                                  description: Above 0, it is shown only with `-o wide`.
                                  minimum: 0
                                  type: integer
                                publish:
                                  description: >-
                                    Set to false to keep this column out of stock kubectl, though `publish.columns`
                                    is on.
                                  type: boolean
                                type:
                                  description: >-
                                    How the value is shown. `date` reads "2d ago" or "in 30d", `age` "2d"; `lines`
                                    takes a line for each element; `usage` takes [used, total].
                                  enum:
                                  - string
                                  - integer
                                  - number
                                  - boolean
                                  - date
                                  - age
                                  - duration
                                  - quantity
                                  - bytes
                                  - list
                                  - lines
                                  - selector
                                  - usage
                                  type: string
                                when:
                                  description: "CEL: the cell is empty unless this is true."
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                          default:
                            description: What to show when the value is empty.
                            x-kubernetes-preserve-unknown-fields: true
                          description:
                            description: What it shows, for readers of the Printer.
                            type: string
                          each:
                            description: A path to the elements that `columns` or `fields` are shown for.
                            type: string
                          eachExpression:
                            description: "CEL: the elements that `columns` or `fields` are shown for."
                            type: string
                          expression:
                            description: The value, in CEL.
                            type: string
                          fields:
                            description: Fields inside this one.
                            items:
                              description: "A field of a summary: one value, a group of fields, or (with `each`) a table or a block for each element."
                              properties:
                                as:
                                  description: Another name for the element, which is also `item`.
                                  type: string
                                before:
                                  description: "With `extends`: the name of the field that this one goes in front of."
                                  type: string
                                columns:
                                  description: A table with a row for each element.
                                  items:
                                    description: A column of a table.
                                    properties:
                                      before:
                                        description: "With `extends`: the name of the column that this one goes in front of."
                                        type: string
                                      default:
                                        description: What to show when the value is empty.
                                        x-kubernetes-preserve-unknown-fields: true
                                      description:
                                        description: What it shows, for readers of the Printer.
                                        type: string
                                      expression:
                                        description: The value, in CEL.
                                        type: string
                                      format:
                                        description: Accepted so that a CRD's column pastes in. It changes nothing here.
                                        type: string
                                      jsonPath:
                                        description: The value, as a path in kubectl's dialect or RFC 9535. Every match is shown.
                                        type: string
                                      name:
                                        description: The heading.
                                        type: string
                                      priority:
                                        description: Above 0, it is shown only with `-o wide`.
                                        minimum: 0
                                        type: integer
                                      publish:
                                        description: >-
                                          Set to false to keep this column out of stock kubectl, though `publish.columns`
                                          is on.
                                        type: boolean
                                      type:
                                        description: >-
                                          How the value is shown. `date` reads "2d ago" or "in 30d", `age` "2d"; `lines`
                                          takes a line for each element; `usage` takes [used, total].
                                        enum:
                                        - string
                                        - integer
                                        - number
                                        - boolean
                                        - date
                                        - age
                                        - duration
                                        - quantity
                                        - bytes
                                        - list
                                        - lines
                                        - selector
                                        - usage
                                        type: string
                                      when:
                                        description: "CEL: the cell is empty unless this is true."
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  type: array
                                default:
                                  description: What to show when the value is empty.
                                  x-kubernetes-preserve-unknown-fields: true
                                description:
                                  description: What it shows, for readers of the Printer.
                                  type: string
                                each:
                                  description: A path to the elements that `columns` or `fields` are shown for.
                                  type: string
                                eachExpression:
                                  description: "CEL: the elements that `columns` or `fields` are shown for."
                                  type: string
                                expression:
                                  description: The value, in CEL.
                                  type: string
                                fields:
                                  description: Fields inside this one.
                                  items:
                                    description: "A field of a summary: one value, a group of fields, or (with `each`) a table or a block for each element."
                                    properties:
                                      as:
                                        description: Another name for the element, which is also `item`.
                                        type: string
                                      before:
                                        description: "With `extends`: the name of the field that this one goes in front of."
                                        type: string
                                      columns:
                                        description: A table with a row for each element.
                                        items:
                                          description: A column of a table.
                                          properties:
                                            before:
                                              description: "With `extends`: the name of the column that this one goes in front of."
                                              type: string
                                            default:
                                              description: What to show when the value is empty.
                                              x-kubernetes-preserve-unknown-fields: true
                                            description:
                                              description: What it shows, for readers of the Printer.
                                              type: string
                                            expression:
                                              description: The value, in CEL.
                                              type: string
                                            format:
                                              description: Accepted so that a CRD's column pastes in. It changes nothing here.
                                              type: string
                                            jsonPath:
                                              description: The value, as a path in kubectl's dialect or RFC 9535. Every match is shown.
                                              type: string
                                            name:
                                              description: The heading.
                                              type: string
                                            priority:
                                              description: Above 0, it is shown only with `-o wide`.
                                              minimum: 0
                                              type: integer
                                            publish:
                                              description: >-
                                                Set to false to keep this column out of stock kubectl, though `publish.columns`
                                                is on.
                                              type: boolean
                                            type:
                                              description: >-
                                                How the value is shown. `date` reads "2d ago" or "in 30d", `age` "2d"; `lines`
                                                takes a line for each element; `usage` takes [used, total].
                                              enum:
                                              - string
                                              - integer
                                              - number
                                              - boolean
                                              - date
                                              - age
                                              - duration
                                              - quantity
                                              - bytes
                                              - list
                                              - lines
                                              - selector
                                              - usage
                                              type: string
                                            when:
                                              description: "CEL: the cell is empty unless this is true."
                                              type: string
                                          required:
                                          - name
                                          type: object
                                        type: array
                                      default:
                                        description: What to show when the value is empty.
                                        x-kubernetes-preserve-unknown-fields: true
                                      description:
                                        description: What it shows, for readers of the Printer.
                                        type: string
                                      each:
                                        description: A path to the elements that `columns` or `fields` are shown for.
                                        type: string
                                      eachExpression:
                                        description: "CEL: the elements that `columns` or `fields` are shown for."
                                        type: string
                                      expression:
                                        description: The value, in CEL.
                                        type: string
                                      fields:
                                        description: Fields inside this one.
                                        items:
                                          description: "A field of a summary: one value, a group of fields, or (with `each`) a table or a block for each element."
                                          properties:
                                            as:
                                              description: Another name for the element, which is also `item`.
                                              type: string
                                            before:
                                              description: "With `extends`: the name of the field that this one goes in front of."
                                              type: string
                                            columns:
                                              description: A table with a row for each element.
                                              items:
                                                description: A column of a table.
                                                properties:
                                                  before:
                                                    description: "With `extends`: the name of the column that this one goes in front of."
                                                    type: string
                                                  default:
                                                    description: What to show when the value is empty.
                                                    x-kubernetes-preserve-unknown-fields: true
                                                  description:
                                                    description: What it shows, for readers of the Printer.
                                                    type: string
                                                  expression:
                                                    description: The value, in CEL.
                                                    type: string
                                                  format:
                                                    description: Accepted so that a CRD's column pastes in. It changes nothing here.
                                                    type: string
                                                  jsonPath:
                                                    description: The value, as a path in kubectl's dialect or RFC 9535. Every match is shown.
                                                    type: string
                                                  name:
                                                    description: The heading.
                                                    type: string
                                                  priority:
                                                    description: Above 0, it is shown only with `-o wide`.
                                                    minimum: 0
                                                    type: integer
                                                  publish:
                                                    description: >-
                                                      Set to false to keep this column out of stock kubectl, though `publish.columns`
                                                      is on.
                                                    type: boolean
                                                  type:
                                                    description: >-
                                                      How the value is shown. `date` reads "2d ago" or "in 30d", `age` "2d"; `lines`
                                                      takes a line for each element; `usage` takes [used, total].
                                                    enum:
                                                    - string
                                                    - integer
                                                    - number
                                                    - boolean
                                                    - date
                                                    - age
                                                    - duration
                                                    - quantity
                                                    - bytes
                                                    - list
                                                    - lines
                                                    - selector
                                                    - usage
                                                    type: string
                                                  when:
                                                    description: "CEL: the cell is empty unless this is true."
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              type: array
                                            default:
                                              description: What to show when the value is empty.
                                              x-kubernetes-preserve-unknown-fields: true
                                            description:
                                              description: What it shows, for readers of the Printer.
                                              type: string
                                            each:
                                              description: A path to the elements that `columns` or `fields` are shown for.
                                              type: string
                                            eachExpression:
                                              description: "CEL: the elements that `columns` or `fields` are shown for."
                                              type: string
                                            expression:
                                              description: The value, in CEL.
                                              type: string
                                            format:
                                              description: Accepted so that a CRD's column pastes in. It changes nothing here.
                                              type: string
                                            jsonPath:
                                              description: >-
                                                The value, as a path in kubectl's dialect or RFC 9535. Every match is shown.
                                                Inside `each` it starts at the element.
                                              type: string
                                            keyAs:
                                              description: >-
                                                Makes `each` go over the entries of a map, in the order of their keys. This is
                                                the name of the key, and the element is its value.
                                              type: string
                                            limit:
                                              description: How many elements to show. The rest are counted, and `-o wide` shows all.
                                              minimum: 0
                                              type: integer
                                            name:
                                              description: The label.
                                              type: string
                                            priority:
                                              description: Above 0, it is shown only with `-o wide`.
                                              minimum: 0
                                              type: integer
                                            titleExpression:
                                              description: "CEL: the title of each element's block."
                                              type: string
                                            type:
                                              description: >-
                                                How the value is shown. `date` reads "2d ago" or "in 30d", `age` "2d"; `lines`
                                                takes a line for each element; `usage` takes [used, total].
                                              enum:
                                              - string
                                              - integer
                                              - number
                                              - boolean
                                              - date
                                              - age
                                              - duration
                                              - quantity
                                              - bytes
                                              - list
                                              - lines
                                              - selector
                                              - usage
                                              type: string
                                            variables:
                                              description: >-
                                                Variables for this field and those inside it. With `each`, they are worked out
                                                for each element.
                                              items:
                                                description: A named CEL value.
                                                properties:
                                                  expression:
                                                    description: The value, in CEL.
                                                    type: string
                                                  name:
                                                    description: The name after `variables.`.
                                                    type: string
                                                required:
                                                - name
                                                - expression
                                                type: object
                                              type: array
                                            when:
                                              description: "CEL: the field is left out unless this is true."
                                              type: string
                                          required:
                                          - name
                                          type: object
                                        type: array
                                      format:
                                        description: Accepted so that a CRD's column pastes in. It changes nothing here.
                                        type: string
                                      jsonPath:
                                        description: >-
                                          The value, as a path in kubectl's dialect or RFC 9535. Every match is shown.
                                          Inside `each` it starts at the element.
                                        type: string
                                      keyAs:
                                        description: >-
                                          Makes `each` go over the entries of a map, in the order of their keys. This is
                                          the name of the key, and the element is its value.
                                        type: string
                                      limit:
                                        description: How many elements to show. The rest are counted, and `-o wide` shows all.
                                        minimum: 0
                                        type: integer
                                      name:
                                        description: The label.
                                        type: string
                                      priority:
                                        description: Above 0, it is shown only with `-o wide`.
                                        minimum: 0
                                        type: integer
                                      titleExpression:
                                        description: "CEL: the title of each element's block."
                                        type: string
                                      type:
                                        description: >-
                                          How the value is shown. `date` reads "2d ago" or "in 30d", `age` "2d"; `lines`
                                          takes a line for each element; `usage` takes [used, total].
                                        enum:
                                        - string
                                        - integer
                                        - number
                                        - boolean
                                        - date
                                        - age
                                        - duration
                                        - quantity
                                        - bytes
                                        - list
                                        - lines
                                        - selector
                                        - usage
                                        type: string
                                      variables:
                                        description: >-
                                          Variables for this field and those inside it. With `each`, they are worked out
                                          for each element.
                                        items:
                                          description: A named CEL value.
                                          properties:
                                            expression:
                                              description: The value, in CEL.
                                              type: string
                                            name:
                                              description: The name after `variables.`.
                                              type: string
                                          required:
                                          - name
                                          - expression
                                          type: object
                                        type: array
                                      when:
                                        description: "CEL: the field is left out unless this is true."
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  type: array
                                format:
                                  description: Accepted so that a CRD's column pastes in. It changes nothing here.
                                  type: string
                                jsonPath:
                                  description: >-
                                    The value, as a path in kubectl's dialect or RFC 9535. Every match is shown.
                                    Inside `each` it starts at the element.
                                  type: string
                                keyAs:
                                  description: >-
                                    Makes `each` go over the entries of a map, in the order of their keys. This is
                                    the name of the key, and the element is its value.
                                  type: string
                                limit:
                                  description: How many elements to show. The rest are counted, and `-o wide` shows all.
                                  minimum: 0
                                  type: integer
                                name:
                                  description: The label.
                                  type: string
                                priority:
                                  description: Above 0, it is shown only with `-o wide`.
                                  minimum: 0
                                  type: integer
                                titleExpression:
                                  description: "CEL: the title of each element's block."
                                  type: string
                                type:
                                  description: >-
                                    How the value is shown. `date` reads "2d ago" or "in 30d", `age` "2d"; `lines`
                                    takes a line for each element; `usage` takes [used, total].
                                  enum:
                                  - string
                                  - integer
                                  - number
                                  - boolean
                                  - date
                                  - age
                                  - duration
                                  - quantity
                                  - bytes
                                  - list
                                  - lines
                                  - selector
                                  - usage
                                  type: string
                                variables:
                                  description: >-
                                    Variables for this field and those inside it. With `each`, they are worked out
                                    for each element.
                                  items:
                                    description: A named CEL value.
                                    properties:
                                      expression:
                                        description: The value, in CEL.
                                        type: string
                                      name:
                                        description: The name after `variables.`.
                                        type: string
                                    required:
                                    - name
                                    - expression
                                    type: object
                                  type: array
                                when:
                                  description: "CEL: the field is left out unless this is true."
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                          format:
                            description: Accepted so that a CRD's column pastes in. It changes nothing here.
                            type: string
                          jsonPath:
                            description: >-
                              The value, as a path in kubectl's dialect or RFC 9535. Every match is shown.
                              Inside `each` it starts at the element.
                            type: string
                          keyAs:
                            description: >-
                              Makes `each` go over the entries of a map, in the order of their keys. This is
                              the name of the key, and the element is its value.
                            type: string
                          limit:
                            description: How many elements to show. The rest are counted, and `-o wide` shows all.
                            minimum: 0
                            type: integer
                          name:
                            description: The label.
                            type: string
                          priority:
                            description: Above 0, it is shown only with `-o wide`.
                            minimum: 0
                            type: integer
                          titleExpression:
                            description: "CEL: the title of each element's block."
                            type: string
                          type:
                            description: >-
                              How the value is shown. `date` reads "2d ago" or "in 30d", `age` "2d"; `lines`
                              takes a line for each element; `usage` takes [used, total].
                            enum:
                            - string
                            - integer
                            - number
                            - boolean
                            - date
                            - age
                            - duration
                            - quantity
                            - bytes
                            - list
                            - lines
                            - selector
                            - usage
                            type: string
                          variables:
                            description: >-
                              Variables for this field and those inside it. With `each`, they are worked out
                              for each element.
                            items:
                              description: A named CEL value.
                              properties:
                                expression:
                                  description: The value, in CEL.
                                  type: string
                                name:
                                  description: The name after `variables.`.
                                  type: string
                              required:
                              - name
                              - expression
                              type: object
                            type: array
                          when:
                            description: "CEL: the field is left out unless this is true."
                            type: string
                        required:
                        - name
                        type: object
                      type: array
                    format:
                      description: Accepted so that a CRD's column pastes in. It changes nothing here.
                      type: string
                    jsonPath:
                      description: >-
                        The value, as a path in kubectl's dialect or RFC 9535. Every match is shown.
                        Inside `each` it starts at the element.
                      type: string
                    keyAs:
                      description: >-
                        Makes `each` go over the entries of a map, in the order of their keys. This is
                        the name of the key, and the element is its value.
                      type: string
                    limit:
                      description: How many elements to show. The rest are counted, and `-o wide` shows all.
                      minimum: 0
                      type: integer
                    name:
                      description: The label.
                      type: string
                    priority:
                      description: Above 0, it is shown only with `-o wide`.
                      minimum: 0
                      type: integer
                    titleExpression:
                      description: "CEL: the title of each element's block."
                      type: string
                    type:
                      description: >-
                        How the value is shown. `date` reads "2d ago" or "in 30d", `age` "2d"; `lines`
                        takes a line for each element; `usage` takes [used, total].
                      enum:
                      - string
                      - integer
                      - number
                      - boolean
                      - date
                      - age
                      - duration
                      - quantity
                      - bytes
                      - list
                      - lines
                      - selector
                      - usage
                      type: string
                    variables:
                      description: >-
                        Variables for this field and those inside it. With `each`, they are worked out
                        for each element.
                      items:
                        description: A named CEL value.
                        properties:
                          expression:
                            description: The value, in CEL.
                            type: string
                          name:
                            description: The name after `variables.`.
                            type: string
                        required:
                        - name
                        - expression
                        type: object
                      type: array
                    when:
                      description: "CEL: the field is left out unless this is true."
                      type: string
                  required:
                  - name
                  type: object
                type: array
              functions:
                description: CEL functions for this Printer's expressions. Each may call only earlier ones.
                items:
                  description: A CEL function.
                  properties:
                    expression:
                      description: Its body, in CEL.
                      type: string
                    name:
                      description: The name to call it by.
                      type: string
                    params:
                      description: The names of its parameters.
                      items:
                        type: string
                      type: array
                  required:
                  - name
                  - expression
                  type: object
                type: array
              genericSummary:
                description: >-
                  Show the generic summary too, below `fields`. Left out, it is taken from the
                  Printer that this one extends.
                type: boolean
              hide:
                description: Names of columns and fields of the extended Printer to leave out, at any depth.
                items:
                  type: string
                type: array
              imports:
                description: >-
                  Names of Printers whose functions, variables and related entries this one may
                  use, such as `common`. A name that the extended Printer or an earlier import has
                  is not imported.
                items:
                  type: string
                type: array
              match:
                description: >-
                  The kinds that this Printer is for. Left out, it is taken from the Printer that
                  this one extends; with neither, this Printer only serves to be imported or
                  extended.
                properties:
                  categories:
                    description: >-
                      Matches only kinds in one of these categories, such as `managed`. Then `kinds`
                      may be left out.
                    items:
                      type: string
                    type: array
                  group:
                    description: >-
                      The API group, such as `example.com` or `*.example.com`. Left out, it is the
                      core group or, with `categories`, any group.
                    type: string
                  kinds:
                    description: Kinds, such as `Backup`. Never a plural. `*` stands for any run of characters.
                    items:
                      type: string
                    type: array
                  shortNames:
                    additionalProperties:
                      items:
                        type: string
                      type: array
                    description: >-
                      Short names by kind, for `--local`, where there is no cluster to ask. Those of
                      a pattern stand for all its kinds, as a category does.
                    type: object
                  versions:
                    description: The versions to match, such as `v1`. All of them by default.
                    items:
                      type: string
                    type: array
                type: object
              otherReleases:
                description: >-
                  Paths, such as `.status.ready`, that only other releases of the kind have.
                  `printer check` accepts them, all that is below them, and any value for them.
                items:
                  type: string
                type: array
              publish:
                description: What the server shows in stock kubectl. Nothing by default.
                properties:
                  columns:
                    description: Add the columns to the kind's CRD, so that `kubectl get` shows them.
                    type: boolean
                  summary:
                    description: Stamp the summary on each object, so that `kubectl describe` opens with it.
                    type: boolean
                type: object
              related:
                description: Other objects to look up. Each entry is a list, read as `related.NAME`.
                items:
                  description: >-
                    A list of other objects. With none of `refs`, `selector`, `fieldSelector`,
                    `ownedBy` and `owns`, it is every object of the kind in the namespace.
                  properties:
                    allNamespaces:
                      description: Look in every namespace, not only the object's own.
                      type: boolean
                    categories:
                      description: Looks among the kinds in these categories, such as `managed`.
                      items:
                        type: string
                      type: array
                    fieldSelector:
                      description: "CEL: a field selector, as a map of paths to values or a string."
                      type: string
                    filter:
                      description: "CEL: keeps the objects for which it is true. Each is `item`."
                      type: string
                    group:
                      description: >-
                        The API group of the objects, which may have `*` in it. Left out, it is the
                        core group or, with `categories`, any group.
                      type: string
                    kind:
                      description: >-
                        Their kind, which may have `*` in it. It may be left out with `kindExpression`,
                        `categories`, `refs`, `owns` or `ownedBy`.
                      type: string
                    kindExpression:
                      description: "CEL: their kind, as a name or as a map with `kind` and perhaps `group`, `apiGroup` or `apiVersion`."
                      type: string
                    name:
                      description: >-
                        The name after `related.`. An entry called `pods` has the role `pods`, unless
                        it gives another.
                      type: string
                    onDemand:
                      description: Look only with `--all-related`, because the lookup is costly.
                      type: boolean
                    ownedBy:
                      description: "CEL: an object or a list of objects, such as `self`. Finds what they own."
                      type: string
                    owns:
                      description: "CEL: an object or a list of objects, such as `self`. Finds their owners."
                      type: string
                    refs:
                      description: "CEL: a list of names, or of references with `name` and perhaps `namespace`, `kind`, and `group`, `apiGroup` or `apiVersion`."
                      type: string
                    role:
                      description: "What the objects are to this one. With a role, the diagnosis follows them to the cause. `pods` are the Pods that it runs. `parts` are what it is made of: one that is stuck makes it unwell. `dependsOn` is what it needs, and explains only why it is unwell."
                      enum:
                      - pods
                      - parts
                      - dependsOn
                      type: string
                    selector:
                      description: "CEL: a label selector, as a string, a map of labels or a LabelSelector."
                      type: string
                  required:
                  - name
                  type: object
                type: array
              states:
                description: >-
                  The object's state is the first of these that holds. If none does, it comes
                  from conditions and phase.
                items:
                  description: A state, and when it holds.
                  properties:
                    message:
                      description: >-
                        Why, as fixed text. It is used when `messageExpression` is absent or gives
                        nothing.
                      type: string
                    messageExpression:
                      description: "CEL: why."
                      type: string
                    next:
                      description: >-
                        What to do next, as fixed text. It is used when `nextExpression` is absent or
                        gives nothing.
                      type: string
                    nextExpression:
                      description: "CEL: what to do next. A list gives one line for each element."
                      type: string
                    progressDeadlineSeconds:
                      description: "For `Progressing` and `Waiting`: how long the state may hold before it is no longer believed."
                      minimum: 0
                      type: integer
                    sinceExpression:
                      description: "CEL: the time from which that deadline counts. Left out, it is the last change of a condition, or else the object's creation. If it gives nothing, there is no deadline."
                      type: string
                    state:
                      description: >-
                        The state. Ready, Running and Finished are well. Progressing and Waiting go on
                        by themselves. Blocked and Failed need a person. Suspended was paused on purpose.
                        Unknown has no evidence.
                      enum:
                      - Ready
                      - Running
                      - Finished
                      - Progressing
                      - Waiting
                      - Blocked
                      - Failed
                      - Suspended
                      - Unknown
                      type: string
                    when:
                      description: "CEL: whether this state holds. Left out, it always does. It does not if it reads an absent field or a related list that is unknown."
                      type: string
                  required:
                  - state
                  type: object
                type: array
              variables:
                description: >-
                  Named CEL values, read as `variables.NAME`. Each may use earlier ones, and is
                  worked out only if it is used.
                items:
                  description: A named CEL value.
                  properties:
                    expression:
                      description: The value, in CEL.
                      type: string
                    name:
                      description: The name after `variables.`.
                      type: string
                  required:
                  - name
                  - expression
                  type: object
                type: array
            type: object
          status:
            description: What the server made of this Printer.
            properties:
              conditions:
                description: The Ready condition.
                items:
                  description: Whether the Printer does all that it asks for.
                  properties:
                    lastTransitionTime:
                      description: When the status last changed between True and False.
                      type: string
                    message:
                      description: The same in words, with what is published and what is missing.
                      type: string
                    observedGeneration:
                      description: The generation that this condition describes.
                      type: integer
                    reason:
                      description: >-
                        Compiles or Published when ready. Otherwise DoesNotCompile, MayNotPublish,
                        KindNotFound, Shadowed, MissingRights or ColumnsPending.
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: Ready.
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  - message
                  - observedGeneration
                  - lastTransitionTime
                  type: object
                type: array
              kinds:
                description: The details for each kind that the Printer matches.
                items:
                  description: What the Printer does for one kind.
                  properties:
                    columns:
                      description: The columns that are published.
                      items:
                        type: string
                      type: array
                    exists:
                      description: Whether the cluster serves it, at a version that the Printer matches.
                      type: boolean
                    kind:
                      description: The kind.
                      type: string
                    missingRights:
                      description: The verbs and resources that the server's account needs and lacks.
                      items:
                        type: string
                      type: array
                    shadowedBy:
                      description: The Printer that is used for this kind instead, because its name comes first.
                      type: string
                    skippedColumns:
                      description: The columns that cannot be published.
                      items:
                        description: A column that stock kubectl could not show faithfully.
                        properties:
                          name:
                            description: Its heading.
                            type: string
                          reason:
                            description: Why.
                            type: string
                        required:
                        - name
                        - reason
                        type: object
                      type: array
                    summary:
                      description: Whether the summary is published.
                      type: boolean
                  required:
                  - kind
                  - exists
                  - summary
                  type: object
                type: array
              match:
                description: What it matches, if it takes that from the Printer that it extends.
                properties:
                  group:
                    description: The API group.
                    type: string
                  kinds:
                    description: The kinds.
                    items:
                      type: string
                    type: array
                required:
                - group
                - kinds
                type: object
              observedGeneration:
                description: The generation that this status describes.
                type: integer
            required:
            - observedGeneration
            - conditions
            - kinds
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
