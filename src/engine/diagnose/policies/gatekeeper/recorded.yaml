# What Gatekeeper 3.23.0 did with each object of `requests`, on Kubernetes 1.34.3: which constraints warned of it, and which
# mutators changed it. The constraints' template fails every object.
cluster:
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: all}, spec: {enforcementAction: warn, match: {}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: at-all}, spec: {enforcementAction: scoped, scopedEnforcementActions: [{action: warn, enforcementPoints: [{name: '*'}]}]}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: at-audit}, spec: {enforcementAction: scoped, scopedEnforcementActions: [{action: warn, enforcementPoints: [{name: audit.gatekeeper.sh}]}]}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: at-webhook}, spec: {enforcementAction: scoped, scopedEnforcementActions: [{action: warn, enforcementPoints: [{name: validation.gatekeeper.sh}]}]}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: by-label}, spec: {enforcementAction: warn, match: {labelSelector: {matchLabels: {tier: front}}}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: by-name}, spec: {enforcementAction: warn, match: {name: web}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: by-namespace-label}, spec: {enforcementAction: warn, match: {namespaceSelector: {matchLabels: {env: prod2}}}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: by-no-label}, spec: {enforcementAction: warn, match: {labelSelector: {matchExpressions: [{key: tier, operator: DoesNotExist}]}}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: by-prefix}, spec: {enforcementAction: warn, match: {name: we*}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: cluster}, spec: {enforcementAction: warn, match: {scope: Cluster}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: core}, spec: {enforcementAction: warn, match: {kinds: [{apiGroups: ['']}]}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: in-one}, spec: {enforcementAction: warn, match: {namespaces: [gk-a]}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: in-prefix}, spec: {enforcementAction: warn, match: {namespaces: [gk-*]}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: in-suffix}, spec: {enforcementAction: warn, match: {namespaces: ['*-b']}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: kind-only}, spec: {enforcementAction: warn, match: {kinds: [{kinds: [Role, Namespace]}]}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: namespaced}, spec: {enforcementAction: warn, match: {scope: Namespaced}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: not-in}, spec: {enforcementAction: warn, match: {excludedNamespaces: [gk-a, '*new']}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: original}, spec: {enforcementAction: warn, match: {source: Original}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: stars}, spec: {enforcementAction: warn, match: {kinds: [{apiGroups: ['*'], kinds: ['*']}]}}}
  - {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: AlwaysFails, metadata: {name: wrong-group}, spec: {enforcementAction: warn, match: {kinds: [{apiGroups: [apps], kinds: [ConfigMap]}]}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: all}, spec: {location: metadata.annotations.seen-all, match: {}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: by-label}, spec: {location: metadata.annotations.seen-by-label, match: {labelSelector: {matchLabels: {tier: front}}}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: by-name}, spec: {location: metadata.annotations.seen-by-name, match: {name: web}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: by-namespace-label}, spec: {location: metadata.annotations.seen-by-namespace-label, match: {namespaceSelector: {matchLabels: {env: prod2}}}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: by-no-label}, spec: {location: metadata.annotations.seen-by-no-label, match: {labelSelector: {matchExpressions: [{key: tier, operator: DoesNotExist}]}}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: by-prefix}, spec: {location: metadata.annotations.seen-by-prefix, match: {name: we*}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: cluster}, spec: {location: metadata.annotations.seen-cluster, match: {scope: Cluster}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: core}, spec: {location: metadata.annotations.seen-core, match: {kinds: [{apiGroups: ['']}]}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: in-one}, spec: {location: metadata.annotations.seen-in-one, match: {namespaces: [gk-a]}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: in-prefix}, spec: {location: metadata.annotations.seen-in-prefix, match: {namespaces: [gk-*]}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: in-suffix}, spec: {location: metadata.annotations.seen-in-suffix, match: {namespaces: ['*-b']}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: kind-only}, spec: {location: metadata.annotations.seen-kind-only, match: {kinds: [{kinds: [Role, Namespace]}]}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: namespaced}, spec: {location: metadata.annotations.seen-namespaced, match: {scope: Namespaced}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: not-in}, spec: {location: metadata.annotations.seen-not-in, match: {excludedNamespaces: [gk-a, '*new']}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: original}, spec: {location: metadata.annotations.seen-original, match: {source: Original}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: stars}, spec: {location: metadata.annotations.seen-stars, match: {kinds: [{apiGroups: ['*'], kinds: ['*']}]}, parameters: {assign: {value: x}}}}
  - {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: wrong-group}, spec: {location: metadata.annotations.seen-wrong-group, match: {kinds: [{apiGroups: [apps], kinds: [ConfigMap]}]}, parameters: {assign: {value: x}}}}
  - {apiVersion: config.gatekeeper.sh/v1alpha1, kind: Config, metadata: {name: config, namespace: gatekeeper-system}, spec: {match: [{excludedNamespaces: [sand*], processes: [webhook]}]}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: gk-a, labels: {env: prod2, kubernetes.io/metadata.name: gk-a}}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: gk-b, labels: {kubernetes.io/metadata.name: gk-b}}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: sandbox, labels: {kubernetes.io/metadata.name: sandbox}}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: legacy, labels: {admission.gatekeeper.sh/ignore: 'yes', kubernetes.io/metadata.name: legacy}}}
  - {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: gatekeeper-validating-webhook-configuration}, webhooks: [{name: validation.gatekeeper.sh, namespaceSelector: {matchExpressions: [{key: admission.gatekeeper.sh/ignore, operator: DoesNotExist}, {key: kubernetes.io/metadata.name, operator: NotIn, values: [gatekeeper-system]}]}, rules: [{resources: ['*']}]}]}
  - {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: gatekeeper-mutating-webhook-configuration}, webhooks: [{name: mutation.gatekeeper.sh, namespaceSelector: {matchExpressions: [{key: admission.gatekeeper.sh/ignore, operator: DoesNotExist}, {key: kubernetes.io/metadata.name, operator: NotIn, values: [gatekeeper-system]}]}, rules: [{resources: ['*']}]}]}
requests:
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: gk-a, labels: {tier: front}}}
    warned: [all, at-all, at-webhook, by-label, by-name, by-namespace-label, by-prefix, core, in-one, in-prefix, namespaced, original, stars]
    mutated: [all, by-label, by-name, by-namespace-label, by-prefix, core, in-one, in-prefix, namespaced, original, stars]
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: webby, namespace: gk-b}}
    warned: [all, at-all, at-webhook, by-no-label, by-prefix, core, in-prefix, in-suffix, namespaced, not-in, original, stars]
    mutated: [all, by-no-label, by-prefix, core, in-prefix, in-suffix, namespaced, not-in, original, stars]
  - object: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: api, namespace: gk-a}}
    warned: [all, at-all, at-webhook, by-namespace-label, by-no-label, in-one, in-prefix, kind-only, namespaced, original, stars]
    mutated: [all, by-namespace-label, by-no-label, in-one, in-prefix, kind-only, namespaced, original, stars]
  - object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: web-reader, labels: {tier: back}}}
    warned: [all, at-all, at-webhook, by-namespace-label, by-prefix, cluster, in-one, in-prefix, in-suffix, not-in, original, stars]
    mutated: [all, by-namespace-label, by-prefix, cluster, in-one, in-prefix, in-suffix, not-in, original, stars]
  - object: {apiVersion: v1, kind: Namespace, metadata: {name: gk-new, labels: {env: prod2, tier: front}}}
    warned: [all, at-all, at-webhook, by-label, by-namespace-label, cluster, core, in-prefix, kind-only, original, stars]
    mutated: [all, by-label, by-namespace-label, cluster, core, in-prefix, kind-only, original, stars]
  - object: {apiVersion: v1, kind: Namespace, metadata: {name: other}}
    warned: [all, at-all, at-webhook, by-no-label, cluster, core, kind-only, not-in, original, stars]
    mutated: [all, by-no-label, cluster, core, kind-only, not-in, original, stars]
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: boxed, namespace: sandbox}}
    warned: []
    mutated: [all, by-no-label, core, namespaced, not-in, original, stars]
  - object: {apiVersion: v1, kind: ConfigMap, metadata: {name: old, namespace: legacy}}
    warned: []
    mutated: []
