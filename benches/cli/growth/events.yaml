# Distinct Events of one object
# run: describe widgets
# run: describe widgets -o wide
# run: describe widgets -o snapshot
apiVersion: v1
kind: List
items:
- apiVersion: example.com/v1
  kind: Widget
  metadata: {name: whole, namespace: lab, uid: whole}
# repeat:
- apiVersion: v1
  kind: Event
  metadata: {name: whole.$N, namespace: lab}
  involvedObject: {kind: Widget, name: whole, namespace: lab, uid: whole}
  type: Warning
  reason: Step$N
  message: step $N has failed
  lastTimestamp: "2026-01-01T00:00:00Z"
