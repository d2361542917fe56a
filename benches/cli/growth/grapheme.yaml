# Length of a value that is one grapheme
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
      \u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\u1100\
# end:
      "
