#compdef kubectl-precis
# Load with: source <(kubectl-precis completion zsh)
_kubectl-precis() {
  local -a before lines candidates options
  local line directions
  before=("${(@Q)words[2,CURRENT-1]}")
  lines=("${(@f)$(kubectl-precis __complete "${before[@]/#\~\//$HOME/}" "${(Q)PREFIX}" 2>/dev/null </dev/null)}")
  [[ ${lines[-1]} == :<-> ]] || return 1
  directions=${lines[-1]#:}
  [[ $PREFIX == -*=* ]] && compset -P 1 '*='

  for line in "${(@)lines[1,-2]}"; do
    candidates+=("${${line//:/\\:}/$'\t'/:}")
  done
  (( directions & 2 )) && options=(-S '')
  # A tilde among the candidates would be quoted.
  if [[ $PREFIX == \~* ]] || (( directions & 24 || ! (directions & 4 || $#candidates) )); then
    _files
  else
    _describe candidates candidates "${options[@]}"
  fi
}

if [[ ${funcstack[1]} == _kubectl-precis ]]; then
  _kubectl-precis "$@"
else
  compdef _kubectl-precis kubectl-precis
fi
