#compdef tdad
# `tdad --complete` knows the commands, the options and the project's features.

local line
local -a answer matches
answer=("${(@f)$(${(Q)~words[1]} --complete "${(@Q)words[2,CURRENT]}" 2> /dev/null)}")

case $answer[1] in
  files) compset -P '--*='; _files ;;
  folders) _files -/ ;;
  words)
    for line in "${(@)answer[2,-1]}"; do
      matches+=("${${${${line%%$'\t'*}//\\/\\\\}//:/\\:}}${${line#*$'\t'}:+:}${line#*$'\t'}")
    done
    _describe tdad matches
    ;;
esac
