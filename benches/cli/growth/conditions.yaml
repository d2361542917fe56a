# Conditions of one object
# run: describe widgets
# run: describe widgets -o wide
apiVersion: v1
kind: List
items:
- apiVersion: example.com/v1
  kind: Widget
  metadata: {name: whole, namespace: lab, uid: whole}
  status:
    conditions:
# repeat:
    - {type: Step$NReady, status: "False", reason: Failed, message: step $N has failed, lastTransitionTime: "2026-01-01T00:00:00Z"}
