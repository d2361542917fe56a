# Length of one value that is not ASCII
# run: describe widgets -o wide
apiVersion: v1
kind: List
items:
- apiVersion: example.com/v1
  kind: Widget
  metadata: {name: whole, namespace: lab, uid: whole}
  status:
    phase: Failed
    message: "\
# repeat:
      长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长größegrößegrößegröße\
# end:
      "
