# Failed parts of one custom object
# run: describe widgets
# run: describe widgets -o tree
# run: describe gadgets
# run: triage -A
apiVersion: v1
kind: List
items:
- apiVersion: example.com/v1
  kind: Widget
  metadata: {name: whole, namespace: lab, uid: whole}
  status: {conditions: [{type: Ready, status: "False"}]}
# repeat:
- apiVersion: example.com/v1
  kind: Gadget
  metadata:
    name: part-$N
    namespace: lab
    uid: part-$N
    ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: whole, uid: whole, controller: true}]
  status: {phase: Failed, message: fault $N}
