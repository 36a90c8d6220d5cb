set -g mochi_long 10
set -g mochi_skip 'n?vim?|hx|nano|less|man|h?top|ssh|tmux|fg|mochi|claude|codex|gemini|opencode'
function _mochi_tell -a news line
    string match -qr "^($mochi_skip)( |\$)" -- $line
    or timeout 1 mochi work $news --key sh:$fish_pid --pid $fish_pid 2>/dev/null
end
function _mochi_begin --on-event fish_preexec
    _mochi_tell busy $argv
end
function _mochi_end --on-event fish_postexec
    set -l code $status
    set -l news done
    test $code -ne 0; and set news failed
    test $code -gt 128 -o $CMD_DURATION -lt {$mochi_long}000; and set news clear
    _mochi_tell $news $argv
end
