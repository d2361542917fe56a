# shellcheck shell=bash
# Load with: source <(kubectl-precis completion bash)
_kubectl_precis() {
  local line=${COMP_LINE:0:COMP_POINT} words typed answer value directions=0
  # shellcheck disable=SC2162 # a backslash joins two words here, as it does on the command line
  read -a words <<<"$line"
  if [[ $line == *[^\\]" " ]]; then words+=(""); fi
  typed=${words[${#words[@]} - 1]}
  words=("${words[@]:1:${#words[@]}-2}")

  answer=$(kubectl-precis __complete "${words[@]/#\~\//$HOME/}" "$typed" 2>/dev/null </dev/null)
  if [[ $typed == -*=* ]]; then typed=${typed#*=}; fi
  COMPREPLY=()
  while IFS=$'\t' read -r value _; do
    if [[ $value =~ ^:[0-9]+$ ]]; then
      directions=${value#:}
    elif [[ -n $value && $value == "$typed"* ]]; then
      # Bash replaces only what follows the last colon.
      printf -v value %q "${value#"${typed%"${typed##*:}"}"}"
      value=${value//\\,/,}
      COMPREPLY+=("${value/#\\\~/\~}")
    fi
  done <<<"$answer"
  if ((directions & 2)); then compopt -o nospace 2>/dev/null; fi
}
complete -F _kubectl_precis kubectl-precis
