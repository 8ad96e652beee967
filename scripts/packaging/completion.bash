# Completes sightline's commands, flags and their choices. It reads them from --help, so it suits every version.
_sightline() {
  local program=$1 word=$2 previous=$3 commands help choices
  help=$("$program" --help 2> /dev/null)
  commands=$(sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p' <<< "$help")
  if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<< "$commands"; then
    help=$("$program" "${COMP_WORDS[1]}" --help 2> /dev/null)
  fi

  if [[ $word == -* ]]; then
    choices=$(sed -n 's/^  \(-[a-z],\)\{0,1\}\(--[a-z-]*\).*/\2/p' <<< "$help")
  elif [[ $previous =~ ^--[a-z-]+$ ]]; then
    choices=$(sed -n "s/^  $previous [A-Z]*:\{0,1\}{\([^}]*\)}.*/\1/p" <<< "$help" | tr , ' ')
  elif ((COMP_CWORD == 1)); then
    choices=$commands
  fi
  # If nothing matches, bash offers files.
  mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}
complete -o default -F _sightline sightline
