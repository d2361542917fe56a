# Each rule was given to Kyverno v1.19.0 by itself. The comment above it says what that did with Pods.
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: anchors
  annotations: {pod-policies.kyverno.io/autogen-controllers: none}
spec:
  validationFailureAction: Enforce
  rules:
    # Admitted with no init containers, and with a scanner among others. Refused with only others.
    - name: existence
      match: &pods {any: [{resources: {kinds: [Pod]}}]}
      validate: {pattern: {spec: {^(initContainers): [{name: scanner}]}}}
    # Refused with no hostNetwork.
    - name: global-on-an-absent-key
      match: *pods
      validate: {pattern: {spec: {<(hostNetwork): true, dnsPolicy: ClusterFirstWithHostNet}}}
    # Refused with no hostname.
    - name: negated-text
      match: *pods
      validate: {pattern: {spec: {hostname: "!critical"}}}
    # Admitted with no deadline.
    - name: upper-bound
      match: *pods
      validate: {pattern: {spec: {activeDeadlineSeconds: "<9"}}}
    # With no dev image, admitted although it has no hostname.
    - name: condition-beside-others
      match: *pods
      validate: {pattern: {spec: {hostname: h, containers: [{(image): "*:dev", tty: true}]}}}
    # Admitted with a dev container that fails, if there is an init container with another image.
    - name: condition-in-two-lists
      match: *pods
      validate:
        pattern:
          spec: {containers: [{(image): "*:dev", tty: true}], =(initContainers): [{(image): "*:dev", tty: true}]}
    # The hostname was demanded with one dev image of two, and the tty only of that container.
    - name: global-in-a-list
      match: *pods
      validate: {pattern: {spec: {hostname: h, containers: [{<(image): "*:dev", tty: true}]}}}
    # The hostname was demanded with one dev image of two.
    - name: condition-alone-in-a-list
      match: *pods
      validate: {pattern: {spec: {hostname: h, containers: [{(image): "*:dev"}]}}}
    # The hostname was demanded only if all images were dev.
    - name: condition-on-a-list
      match: *pods
      validate: {pattern: {spec: {hostname: h, (containers): [{image: "*:dev"}]}}}
    # Nothing was set with no hostNetwork.
    - name: patch-global-on-an-absent-key
      match: *pods
      mutate: {patchStrategicMerge: {spec: {<(hostNetwork): true, hostname: h}}}
    # With a dev image the hostname was set, and no tty.
    - name: patch-global-in-a-list
      match: *pods
      mutate: {patchStrategicMerge: {spec: {hostname: h, containers: [{<(image): "*:dev", tty: true}]}}}
    # The hostname was set, although no image fits.
    - name: patch-condition-alone-in-a-list
      match: *pods
      mutate: {patchStrategicMerge: {spec: {hostname: h, containers: [{(image): "*:none"}]}}}
    # With no runAsUser, the hostname was not set either.
    - name: patch-condition-in-a-map
      match: *pods
      mutate: {patchStrategicMerge: {spec: {hostname: h, securityContext: {(runAsUser): 5, runAsGroup: 5}}}}
    # The container was added.
    - name: patch-with-no-anchor
      match: *pods
      mutate: {patchStrategicMerge: {spec: {containers: [{name: z, image: z}]}}}
