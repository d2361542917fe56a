# args: -o wide
# Credentials are masked even here, and variables stay readable.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: credentials}
spec:
  rules:
    - name: calls
      match: {any: [{resources: {kinds: [Pod]}}]}
      context:
        - name: outside
          apiCall:
            method: POST
            service: {url: "https://bot:LEAK@example.com:8443/x?token=LEAK&ns={{ request.namespace }}&k={{ a }}LEAK"}
            data:
              - {key: password, value: LEAK}
              - {key: token, value: "{{ session.token }}"}
              - {key: login, value: {user: bot, apiKey: LEAK}}
              - {key: form, value: "password=LEAK&user=bot"}
        - {name: inside, apiCall: {urlPath: "/api/v1/pods?labelSelector=app=web"}}
      validate: {deny: {}}
    - name: merges
      match: {any: [{resources: {kinds: [v1/Secret]}}]}
      mutate:
        patchStrategicMerge:
          metadata: {labels: {rotated: "yes"}}
          data: {+(tls.key): LEAK, old: null}
          stringData: {password: LEAK, url: "LEAK@{{ request.namespace }}"}
    - name: targets
      match: {any: [{resources: {kinds: [ConfigMap]}}]}
      mutate:
        targets: [{apiVersion: v1, kind: Secret, name: db}]
        patchesJson6902: |
          - {op: add, path: /stringData/password, value: LEAK}
          - {op: add, path: /data, value: {a: LEAK, b: "{{ b }}"}}
          - {op: add, path: /metadata/labels/rotated, value: "yes"}
    - name: loops
      match: {any: [{resources: {kinds: [Secret]}}]}
      mutate: {foreach: [{list: users, patchStrategicMerge: {stringData: {"{{ element }}": LEAK}}}]}
    - name: no-secret
      match: {any: [{resources: {kinds: [ConfigMap]}}]}
      mutate: {patchStrategicMerge: {data: {colour: blue}}}
