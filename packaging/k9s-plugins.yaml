# k9s plugins that open the summary and the tree of the selected object. See docs/install.md.
#
# k9s puts its values into `args`. They reach the shell only as "$@", so no name is read as code.
# The kubeconfig goes through the environment, since it may be a list of files.
plugins:
  precis-summary:
    shortCut: Shift-Y
    description: Summary
    scopes: [all]
    command: env
    args:
      - KUBECONFIG=$KUBECONFIG
      - sh
      - -c
      - 'kubectl precis describe "$@"; printf "\nPress Enter to go back. "; read -r line'
      - sh
      - --context=$CONTEXT
      - --namespace=$NAMESPACE
      - $RESOURCE_NAME.$RESOURCE_VERSION.$RESOURCE_GROUP/$NAME
  precis-tree:
    shortCut: Ctrl-Y
    description: Tree
    scopes: [all]
    command: env
    args:
      - KUBECONFIG=$KUBECONFIG
      - sh
      - -c
      - 'kubectl precis describe "$@"; printf "\nPress Enter to go back. "; read -r line'
      - sh
      - --output=tree
      - --context=$CONTEXT
      - --namespace=$NAMESPACE
      - $RESOURCE_NAME.$RESOURCE_VERSION.$RESOURCE_GROUP/$NAME
