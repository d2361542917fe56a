# args: scaledobjects
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: never-down, namespace: shop, annotations: {autoscaling.keda.sh/paused-scale-in: "true"}}
spec: {scaleTargetRef: {name: web}, triggers: [{type: cron}]}
status: {conditions: [{type: Ready, status: "True"}, {type: Paused, status: "True"}]}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: annotation-removed, namespace: shop}
spec: {scaleTargetRef: {name: api}, triggers: [{type: cron}]}
status: {conditions: [{type: Ready, status: "True"}, {type: Paused, status: "True"}]}
