# Load with: kubectl-precis completion fish | source
function __kubectl_precis
    set -l words (commandline --current-process --tokenize --cut-at-cursor | string replace --regex '^~/' "$HOME/")
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l lines (kubectl-precis __complete $words[2..] "$typed" 2>/dev/null </dev/null)
    set -l directions (string match --regex --groups-only '^:(\d+)$' -- $lines[-1]); or return
    set -e lines[-1]

    if test (math "bitand($directions, 24)") -ne 0; or test (math "bitand($directions, 4)") -eq 0 -a -z "$lines"
        __fish_complete_path "$typed"
    else
        set -l flag (string match --regex -- '^-[^=]*=' "$typed")
        string join \n -- "$flag"$lines
    end
end
complete --command kubectl-precis --no-files --arguments '(__kubectl_precis)'
