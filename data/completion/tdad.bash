# shellcheck shell=bash
# `tdad --complete` knows the commands, the options and the project's features.

_tdad() {
  local word words=() answer match
  # Bash splits `--agent=claude` at the sign.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == = ]] || words+=("${word//\\/}")
  done
  mapfile -t answer < <("${1/#\~/$HOME}" --complete "${words[@]}" "${2//\\/}" 2> /dev/null)

  COMPREPLY=()
  case ${answer[0]-} in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
  esac
  for match in "${answer[@]:1}"; do
    printf -v match %q "${match%%$'\t'*}"
    COMPREPLY+=("$match")
  done
}

complete -F _tdad tdad
