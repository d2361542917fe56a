# What Kyverno v1.19.0 did on a real API server, with exceptions turned on and one policy at a time.
#
# Each request was a server-side dry run, and violates the policy's first rule. One with no verb is a CREATE. UPDATE breaks an
# object that passed, and UPDATE-VIOLATOR touches one that already failed. Every ClusterPolicy also had `emitWarning: true` and
# `background: false`, so "warned" means that the rule failed and was only audited. `autogen` is from the policy's status.
# The objects are trimmed to their metadata. A policy that Kyverno would not accept is left out.
namespaces:
  plain: {kubernetes.io/metadata.name: plain}
  dev: {kubernetes.io/metadata.name: dev}
  lab: {tier: test, kubernetes.io/metadata.name: lab}
  dev-lab: {tier: test, kubernetes.io/metadata.name: dev-lab}
  prod: {kubernetes.io/metadata.name: prod}
objects:
  ConfigMap/plain/web: {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: plain}}
  ConfigMap/dev/web: {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: dev}}
  ConfigMap/lab/web: {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: lab}}
  ConfigMap/dev-lab/web: {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: dev-lab}}
  ConfigMap/prod/web: {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: prod}}
  ConfigMap/plain/legacy: {apiVersion: v1, kind: ConfigMap, metadata: {name: legacy, namespace: plain, labels: {app: shop}}}
  ConfigMap/lab/noted: {apiVersion: v1, kind: ConfigMap, metadata: {name: noted, namespace: lab, annotations: {example.com/note: 'yes'}}}
  Secret/plain/web: {apiVersion: v1, kind: Secret, metadata: {name: web, namespace: plain}}
  Namespace/dev-new: {apiVersion: v1, kind: Namespace, metadata: {name: dev-new, labels: {tier: test}}}
  ClusterRole/web: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: web}}
  Pod/plain/web: {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: plain, labels: {app: web}}}
  Deployment/plain/web: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: plain, labels: {app: web}}}
  StatefulSet/plain/web: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: web, namespace: plain, labels: {app: web}}}
  Job/plain/web: {apiVersion: batch/v1, kind: Job, metadata: {name: web, namespace: plain, labels: {app: web}}}
  CronJob/plain/web: {apiVersion: batch/v1, kind: CronJob, metadata: {name: web, namespace: plain, labels: {app: web}}}
  Pod/plain/good: {apiVersion: v1, kind: Pod, metadata: {name: good, namespace: plain, labels: {team: a}}}
  Pod/plain/bad: {apiVersion: v1, kind: Pod, metadata: {name: bad, namespace: plain}}
clusterPolicies:
  # Actions
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {tier: test}}}]}}]}}
    refused: [ConfigMap/lab/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Enforce, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}]}}]}}
    refused: [ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {tier: test}}}]}}]}}
    refused: [ConfigMap/lab/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}]}}]}}
    refused: [ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/prod/web]
    warned: [ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaceSelector: {matchLabels: {tier: test}}}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/prod/web]
    warned: [ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/prod/web]
    warned: [ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Audit, namespaceSelector: {matchLabels: {tier: test}}}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/prod/web]
    warned: [ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Audit, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {tier: test}}}]}}]}}
    refused: [ConfigMap/lab/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}]}}]}}
    refused: [ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/prod/web]
    warned: [ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaceSelector: {matchLabels: {tier: test}}}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/prod/web]
    warned: [ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Audit, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaces: [prod]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce, failureActionOverrides: [{action: Enforce, namespaces: [dev*]}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Enforce}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaces: [dev-lab]}, {action: Enforce, namespaces: [prod, lab]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}, exclude: {any: [{resources: {namespaceSelector: {matchLabels: {exempt: 'yes'}}}}]}}]}}
    refused: [ConfigMap/lab/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}, exclude: {any: [{resources: {namespaceSelector: {matchLabels: {exempt: 'yes'}}}}]}}]}}
    refused: [ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*]}], webhookConfiguration: {matchConditions: [{name: all, expression: 'true'}]}, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaceSelector: {matchLabels: {tier: test}}}], webhookConfiguration: {matchConditions: [{name: all, expression: 'true'}]}, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], webhookConfiguration: {matchConditions: [{name: all, expression: 'true'}]}, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev*]}], webhookConfiguration: {matchConditions: [{name: all, expression: 'true'}]}, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Audit}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureActionOverrides: [{action: Audit}]}}]}}
    warned: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Enforce, namespaces: [dev-lab]}, {action: Audit, namespaces: [prod, lab]}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/dev-lab/web]
    warned: [ConfigMap/lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}, exclude: {any: [{resources: {namespaceSelector: {matchLabels: {exempt: 'yes'}}}}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/prod/web]
    warned: [ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}, exclude: {any: [{resources: {namespaceSelector: {matchLabels: {exempt: 'yes'}}}}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*]}], webhookConfiguration: {matchConditions: [{name: all, expression: 'true'}]}, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/prod/web]
    warned: [ConfigMap/dev/web, ConfigMap/dev-lab/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaceSelector: {matchLabels: {tier: test}}}], webhookConfiguration: {matchConditions: [{name: all, expression: 'true'}]}, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*], namespaceSelector: {matchLabels: {tier: test}}}], webhookConfiguration: {matchConditions: [{name: all, expression: 'true'}]}, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Audit, validationFailureActionOverrides: [{action: Audit, namespaces: [dev*]}], webhookConfiguration: {matchConditions: [{name: all, expression: 'true'}]}, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, failureAction: Enforce}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/dev-lab/web, ConfigMap/prod/web]
  # Selectors
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted]
    admitted: [Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {resources: {kinds: [ConfigMap]}}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted]
    admitted: [Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [v1/ConfigMap, ClusterRole]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted, ClusterRole/web]
    admitted: [Secret/plain/web, Namespace/dev-new]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap], names: [leg*]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/legacy]
    admitted: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/lab/noted, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap, Namespace], namespaces: [dev*]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/dev/web, Namespace/dev-new]
    admitted: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted, Secret/plain/web, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap], selector: {matchLabels: {app: sh*}}}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/legacy]
    admitted: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/lab/noted, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap], selector: {matchExpressions: [{key: app, operator: DoesNotExist}]}}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/lab/noted]
    admitted: [ConfigMap/plain/legacy, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap], annotations: {example.com/*: y*}}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/lab/noted]
    admitted: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/plain/legacy, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap], namespaceSelector: {matchLabels: {tier: test}}}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/lab/web, ConfigMap/lab/noted]
    admitted: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/plain/legacy, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Namespace], namespaceSelector: {matchLabels: {tier: test}}}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    admitted: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Namespace], selector: {matchLabels: {tier: test}}}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [Namespace/dev-new]
    admitted: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted, Secret/plain/web, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap, Namespace, ClusterRole], namespaceSelector: {matchLabels: {tier: test}}}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/lab/web, ConfigMap/lab/noted]
    admitted: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/plain/legacy, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap, ClusterRole], namespaceSelector: {matchExpressions: [{key: tier, operator: DoesNotExist}]}}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/plain/legacy, ClusterRole/web]
    admitted: [ConfigMap/lab/web, ConfigMap/lab/noted, Secret/plain/web, Namespace/dev-new]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Secret]}}, {resources: {kinds: [ConfigMap], namespaces: [lab]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/lab/web, ConfigMap/lab/noted, Secret/plain/web]
    admitted: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/plain/legacy, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {all: [{resources: {kinds: [ConfigMap]}}, {resources: {kinds: [ConfigMap, Secret], namespaces: [plain]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/plain/legacy]
    admitted: [ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/lab/noted, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {all: [{resources: {kinds: [ConfigMap]}}, {resources: {kinds: [Secret]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    admitted: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}, exclude: {any: [{resources: {namespaces: [dev]}}, {resources: {names: [legacy]}}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/lab/noted]
    admitted: [ConfigMap/dev/web, ConfigMap/plain/legacy, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}, exclude: {all: [{resources: {namespaces: [plain]}}, {resources: {names: [web]}}]}}]}}
    refused: [ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted]
    admitted: [ConfigMap/plain/web, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap, Namespace]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}, exclude: {any: [{resources: {namespaceSelector: {matchLabels: {tier: test}}}}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/plain/legacy, Namespace/dev-new]
    admitted: [ConfigMap/lab/web, ConfigMap/lab/noted, Secret/plain/web, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap, Namespace]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}, exclude: {any: [{resources: {namespaces: [dev*]}}]}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted]
    admitted: [ConfigMap/dev/web, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: Policy, metadata: {name: p, namespace: plain}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [ConfigMap/plain/web, ConfigMap/plain/legacy]
    admitted: [ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/lab/noted, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  # Operations
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [Pod/plain/web, UPDATE Pod/plain/good]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [Pod/plain/web]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [UPDATE]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [UPDATE-VIOLATOR Pod/plain/bad, UPDATE Pod/plain/good]
    admitted: [Pod/plain/web, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [DELETE]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    admitted: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [CREATE, DELETE]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [Pod/plain/web]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}, allowExistingViolations: false}}]}}
    refused: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad, UPDATE Pod/plain/good]
    admitted: [DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureActionOverrides: [{action: Enforce, namespaces: [plain]}], rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad, UPDATE Pod/plain/good]
    admitted: [DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {deny: {conditions: {all: [{key: '{{ request.object.metadata.labels.team || '''' }}', operator: Equals, value: ''}]}}}}]}}
    refused: [Pod/plain/web, DELETE Pod/plain/bad, UPDATE Pod/plain/good]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}, validate: {deny: {conditions: {all: [{key: '{{ request.object.metadata.labels.team || '''' }}', operator: Equals, value: ''}]}}}}]}}
    refused: [Pod/plain/web]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [UPDATE]}}]}, validate: {deny: {conditions: {all: [{key: '{{ request.object.metadata.labels.team || '''' }}', operator: Equals, value: ''}]}}}}]}}
    refused: [UPDATE-VIOLATOR Pod/plain/bad, UPDATE Pod/plain/good]
    admitted: [Pod/plain/web, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [DELETE]}}]}, validate: {deny: {conditions: {all: [{key: '{{ request.object.metadata.labels.team || '''' }}', operator: Equals, value: ''}]}}}}]}}
    refused: [DELETE Pod/plain/bad]
    admitted: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [CREATE, DELETE]}}]}, validate: {deny: {conditions: {all: [{key: '{{ request.object.metadata.labels.team || '''' }}', operator: Equals, value: ''}]}}}}]}}
    refused: [Pod/plain/web, DELETE Pod/plain/bad]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {deny: {conditions: {all: [{key: '{{ request.object.metadata.labels.team || '''' }}', operator: Equals, value: ''}]}}, allowExistingViolations: false}}]}}
    refused: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureActionOverrides: [{action: Enforce, namespaces: [plain]}], rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {deny: {conditions: {all: [{key: '{{ request.object.metadata.labels.team || '''' }}', operator: Equals, value: ''}]}}}}]}}
    refused: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {cel: {expressions: [{expression: 'object != null && object.metadata.?labels.team.hasValue()'}]}}}]}}
    refused: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}, validate: {cel: {expressions: [{expression: 'object != null && object.metadata.?labels.team.hasValue()'}]}}}]}}
    refused: [Pod/plain/web]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [UPDATE]}}]}, validate: {cel: {expressions: [{expression: 'object != null && object.metadata.?labels.team.hasValue()'}]}}}]}}
    refused: [UPDATE-VIOLATOR Pod/plain/bad, UPDATE Pod/plain/good]
    admitted: [Pod/plain/web, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [DELETE]}}]}, validate: {cel: {expressions: [{expression: 'object != null && object.metadata.?labels.team.hasValue()'}]}}}]}}
    refused: [DELETE Pod/plain/bad]
    admitted: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [CREATE, DELETE]}}]}, validate: {cel: {expressions: [{expression: 'object != null && object.metadata.?labels.team.hasValue()'}]}}}]}}
    refused: [Pod/plain/web, DELETE Pod/plain/bad]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {cel: {expressions: [{expression: 'object != null && object.metadata.?labels.team.hasValue()'}]}, allowExistingViolations: false}}]}}
    refused: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureActionOverrides: [{action: Enforce, namespaces: [plain]}], rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {cel: {expressions: [{expression: 'object != null && object.metadata.?labels.team.hasValue()'}]}}}]}}
    refused: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad, UPDATE Pod/plain/good]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {foreach: [{list: request.object.spec.containers, pattern: {image: other/*}}]}}]}}
    refused: [Pod/plain/web]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}, validate: {foreach: [{list: request.object.spec.containers, pattern: {image: other/*}}]}}]}}
    refused: [Pod/plain/web]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [UPDATE]}}]}, validate: {foreach: [{list: request.object.spec.containers, pattern: {image: other/*}}]}}]}}
    refused: [UPDATE-VIOLATOR Pod/plain/bad]
    admitted: [Pod/plain/web, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [DELETE]}}]}, validate: {foreach: [{list: request.object.spec.containers, pattern: {image: other/*}}]}}]}}
    admitted: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [CREATE, DELETE]}}]}, validate: {foreach: [{list: request.object.spec.containers, pattern: {image: other/*}}]}}]}}
    refused: [Pod/plain/web]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {foreach: [{list: request.object.spec.containers, pattern: {image: other/*}}], allowExistingViolations: false}}]}}
    refused: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad]
    admitted: [DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureActionOverrides: [{action: Enforce, namespaces: [plain]}], rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {foreach: [{list: request.object.spec.containers, pattern: {image: other/*}}]}}]}}
    refused: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad]
    admitted: [DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {podSecurity: {level: baseline, version: latest}}}]}}
    refused: [Pod/plain/web]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}, validate: {podSecurity: {level: baseline, version: latest}}}]}}
    refused: [Pod/plain/web]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [UPDATE]}}]}, validate: {podSecurity: {level: baseline, version: latest}}}]}}
    refused: [UPDATE-VIOLATOR Pod/plain/bad]
    admitted: [Pod/plain/web, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [DELETE]}}]}, validate: {podSecurity: {level: baseline, version: latest}}}]}}
    admitted: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [CREATE, DELETE]}}]}, validate: {podSecurity: {level: baseline, version: latest}}}]}}
    refused: [Pod/plain/web]
    admitted: [UPDATE-VIOLATOR Pod/plain/bad, DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {podSecurity: {level: baseline, version: latest}, allowExistingViolations: false}}]}}
    refused: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad]
    admitted: [DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureActionOverrides: [{action: Enforce, namespaces: [plain]}], rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {podSecurity: {level: baseline, version: latest}}}]}}
    refused: [Pod/plain/web, UPDATE-VIOLATOR Pod/plain/bad]
    admitted: [DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [DELETE]}}]}, validate: {foreach: [{list: request.oldObject.spec.containers, pattern: {image: other/*}}]}}]}}
    refused: [DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [DELETE]}}]}, validate: {foreach: [{list: request.oldObject.spec.containers, deny: {}}]}}]}}
    refused: [DELETE Pod/plain/bad]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], operations: [DELETE]}}]}, validate: {foreach: [{list: request.object.spec.containers, deny: {}}]}}]}}
    admitted: [DELETE Pod/plain/bad]
  # Autogen
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: none}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: Deployment}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    autogen: {autogen-check: [apps/v1/Deployment]}
    refused: [Pod/plain/web, Deployment/plain/web]
    admitted: [StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: 'Deployment,CronJob'}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    autogen: {autogen-check: [apps/v1/Deployment], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, Deployment/plain/web, CronJob/plain/web]
    admitted: [StatefulSet/plain/web, Job/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: CronJob}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    autogen: {autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, CronJob/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: 'Job,StatefulSet'}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    autogen: {autogen-check: [batch/v1/Job, apps/v1/StatefulSet]}
    refused: [Pod/plain/web, StatefulSet/plain/web, Job/plain/web]
    admitted: [Deployment/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: 'Deployment, Job'}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    autogen: {autogen-check: [apps/v1/Deployment]}
    refused: [Pod/plain/web, Deployment/plain/web]
    admitted: [StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {resources: {kinds: [Pod]}}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [v1/Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], names: [web]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], selector: {matchLabels: {app: web}}}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], namespaces: [plain]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod, Job]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [Pod/plain/web, Job/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}, {resources: {kinds: [Job]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet, Job], autogen-cronjob-check: [batch/v1/CronJob, batch/v1/CronJob]}
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p, annotations: {pod-policies.kyverno.io/autogen-controllers: 'Deployment,StatefulSet'}}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod], selector: {matchLabels: {app: web}}}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}, exclude: {any: [{resources: {names: [x]}}]}}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}, exclude: {any: [{resources: {kinds: [Secret]}}]}}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}, exclude: {any: [{resources: {namespaces: [dev]}}]}}]}}
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}, {name: other, match: {any: [{resources: {kinds: [Secret], names: [x]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}, {name: other, match: {any: [{resources: {kinds: [Secret]}}]}, mutate: {patchesJson6902: '[{op: add, path: /type, value: Opaque}]'}}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}, {name: other, match: {any: [{resources: {kinds: [Secret]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {deny: {conditions: {all: [{key: '{{ request.object.metadata.labels.team || '''' }}', operator: Equals, value: ''}]}}}}]}}
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {cel: {expressions: [{expression: 'object != null && object.metadata.?labels.team.hasValue()'}]}}}]}}
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {foreach: [{list: request.object.spec.containers, pattern: {image: other/*}}]}}]}}
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {podSecurity: {level: baseline, version: latest}}}]}}
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  # Exceptions
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap, Namespace]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [check]}], match: {any: [{resources: {kinds: [ConfigMap], names: [legacy]}}]}}}]
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/lab/noted, Namespace/dev-new]
    admitted: [ConfigMap/plain/legacy, Secret/plain/web, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap, Namespace]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [ch*]}], match: {any: [{resources: {kinds: [ConfigMap], namespaces: [dev*]}}]}}}]
    refused: [ConfigMap/plain/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted, Namespace/dev-new]
    admitted: [ConfigMap/dev/web, Secret/plain/web, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap, Namespace]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [other]}], match: {any: [{resources: {kinds: [ConfigMap]}}]}}}]
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted, Namespace/dev-new]
    admitted: [Secret/plain/web, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap, Namespace]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [check]}], match: {any: [{resources: {kinds: [ConfigMap], names: [legacy], operations: [UPDATE]}}]}}}]
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/lab/noted, Namespace/dev-new]
    admitted: [ConfigMap/plain/legacy, Secret/plain/web, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap, Namespace]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [check]}], match: {any: [{resources: {kinds: [Secret]}}]}}}]
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted, Namespace/dev-new]
    admitted: [Secret/plain/web, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap, Namespace]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [check]}], match: {any: [{resources: {kinds: [ConfigMap], namespaceSelector: {matchLabels: {tier: test}}}}]}}}]
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/plain/legacy, Namespace/dev-new]
    admitted: [ConfigMap/lab/web, ConfigMap/lab/noted, Secret/plain/web, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap, Namespace]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [check]}], match: {any: [{resources: {kinds: [Namespace], namespaceSelector: {matchLabels: {tier: other}}}}]}}}]
    refused: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted]
    admitted: [Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: Policy, metadata: {name: p, namespace: plain}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [check]}], match: {any: [{resources: {kinds: [ConfigMap]}}]}}}]
    refused: [ConfigMap/plain/web, ConfigMap/plain/legacy]
    admitted: [ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/lab/noted, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: Policy, metadata: {name: p, namespace: plain}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [ConfigMap]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: plain/p, ruleNames: [check]}], match: {any: [{resources: {kinds: [ConfigMap]}}]}}}]
    admitted: [ConfigMap/plain/web, ConfigMap/dev/web, ConfigMap/lab/web, ConfigMap/plain/legacy, ConfigMap/lab/noted, Secret/plain/web, Namespace/dev-new, ClusterRole/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [check]}], match: {any: [{resources: {kinds: [Deployment]}}]}}}]
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [check]}], match: {any: [{resources: {kinds: [Pod, Deployment, CronJob]}}]}}}]
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
    admitted: [Pod/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [autogen-check]}], match: {any: [{resources: {kinds: [Deployment]}}]}}}]
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
    admitted: [Deployment/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [autogen-check]}], match: {any: [{resources: {kinds: [Pod, Deployment, CronJob]}}]}}}]
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
    admitted: [Deployment/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [check, autogen-*]}], match: {any: [{resources: {kinds: [Deployment]}}]}}}]
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
    admitted: [Deployment/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: [check, autogen-*]}], match: {any: [{resources: {kinds: [Pod, Deployment, CronJob]}}]}}}]
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [StatefulSet/plain/web, Job/plain/web]
    admitted: [Pod/plain/web, Deployment/plain/web, CronJob/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: ['*']}], match: {any: [{resources: {kinds: [Deployment]}}]}}}]
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [Pod/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
    admitted: [Deployment/plain/web]
  - policy: {kind: ClusterPolicy, metadata: {name: p}, spec: {validationFailureAction: Enforce, rules: [{name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {pattern: {metadata: {labels: {team: '?*'}}}}}]}}
    exceptions: [{metadata: {name: x, namespace: plain}, spec: {background: false, exceptions: [{policyName: p, ruleNames: ['*']}], match: {any: [{resources: {kinds: [Pod, Deployment, CronJob]}}]}}}]
    autogen: {autogen-check: [apps/v1/DaemonSet, apps/v1/Deployment, batch/v1/Job, apps/v1/ReplicaSet, v1/ReplicationController, apps/v1/StatefulSet], autogen-cronjob-check: [batch/v1/CronJob]}
    refused: [StatefulSet/plain/web, Job/plain/web]
    admitted: [Pod/plain/web, Deployment/plain/web, CronJob/plain/web]
celPolicies:
  - policy: {kind: ValidatingPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}, validations: [{expression: 'object.metadata.?labels.team.hasValue()'}]}}
    autogen: [cronjobs, daemonsets, deployments, jobs, replicasets, statefulsets]
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ValidatingPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}, validations: [{expression: 'object.metadata.?labels.team.hasValue()'}], validationActions: [Deny]}}
    autogen: [cronjobs, daemonsets, deployments, jobs, replicasets, statefulsets]
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ValidatingPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}, validations: [{expression: 'object.metadata.?labels.team.hasValue()'}], validationActions: [Warn]}}
    autogen: [cronjobs, daemonsets, deployments, jobs, replicasets, statefulsets]
    warned: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ValidatingPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}, validations: [{expression: 'object.metadata.?labels.team.hasValue()'}], validationActions: [Audit, Warn]}}
    autogen: [cronjobs, daemonsets, deployments, jobs, replicasets, statefulsets]
    warned: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ValidatingPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}, validations: [{expression: 'object.metadata.?labels.team.hasValue()'}], validationActions: [Audit]}}
    autogen: [cronjobs, daemonsets, deployments, jobs, replicasets, statefulsets]
    admitted: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ValidatingPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}, validations: [{expression: 'object.metadata.?labels.team.hasValue()'}], autogen: {podControllers: {controllers: [jobs, deployments]}}}}
    autogen: [deployments, jobs]
    refused: [Pod/plain/web, Deployment/plain/web, Job/plain/web]
    admitted: [StatefulSet/plain/web, CronJob/plain/web]
  - policy: {kind: ValidatingPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}, validations: [{expression: 'object.metadata.?labels.team.hasValue()'}], autogen: {podControllers: {controllers: []}}}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ValidatingPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}, validations: [{expression: 'object.metadata.?labels.team.hasValue()'}], autogen: {podControllers: {}}}}
    autogen: [cronjobs, daemonsets, deployments, jobs, replicasets, statefulsets]
    refused: [Pod/plain/web, Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ValidatingPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}], objectSelector: {matchLabels: {app: web}}}, validations: [{expression: 'object.metadata.?labels.team.hasValue()'}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ValidatingPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods], resourceNames: [web]}]}, validations: [{expression: 'object.metadata.?labels.team.hasValue()'}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ValidatingPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods, secrets]}]}, validations: [{expression: 'object.metadata.?labels.team.hasValue()'}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
  - policy: {kind: ValidatingPolicy, metadata: {name: p}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: ['*'], operations: [CREATE], resources: [pods]}]}, validations: [{expression: 'object.metadata.?labels.team.hasValue()'}]}}
    refused: [Pod/plain/web]
    admitted: [Deployment/plain/web, StatefulSet/plain/web, Job/plain/web, CronJob/plain/web]
