# `tdad --complete` knows the commands, the options and the project's features.

function __tdad_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l answer (tdad --complete $words[2..] (string unescape -- "$typed") 2>/dev/null)

    switch "$answer[1]"
        case files
            __fish_complete_path "$typed"
        case folders
            __fish_complete_directories "$typed"
        case words
            string join \n -- $answer[2..]
    end
end

complete -c tdad -f -a '(__tdad_complete)'
