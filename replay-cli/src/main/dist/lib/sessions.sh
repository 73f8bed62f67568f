# The launcher's part in sessions that outlive a command. Only `open` starts Java: that process
# becomes the session's server, and this script hands the later commands to it.
#
# A session is a folder with two FIFOs that its server holds open. Nothing is ever written to
# "alive", so reading it ends when the server does. A command makes the FIFOs PID.in and PID.out,
# and writes its PID to "calls". The request is its working folder, the number of its words, and
# the words, each ended by a NUL. The reply is an empty line, at once; later a line with the exit
# status and the number of lines for stderr; those lines; and then stdout.
#
# Opening a FIFO blocks until its other end is open, for ever if the server has died. So each is
# first opened for both reading and writing.

# The launcher defines cc_fail and cc_tool.
# shellcheck shell=sh disable=SC2094

case ${XDG_STATE_HOME-} in
  /*) cc_sessions=$XDG_STATE_HOME/ccontrol/sessions ;;
  *) cc_sessions=${HOME:+$HOME/.local/state/ccontrol/sessions} ;;
esac

# Writes a line to a session's server, and fails if there is none. The server skips empty lines.
cc_ring() {
  { [ -p "$1/calls" ] && command exec 8<>"$1/calls" 9>"$1/calls" 8<&-; } 2>/dev/null || return
  trap '' PIPE
  printf '%s\n' "${2-}" 2>/dev/null >&9
  cc_status=$?
  trap - PIPE
  exec 9>&-
  return $cc_status
}

cc_list_sessions() {
  cc_list=
  for cc_session in "$cc_sessions"/*; do
    [ -p "$cc_session/calls" ] || continue
    if cc_ring "$cc_session"; then cc_value=true cc_name=alive; else cc_value=false cc_name=stale; fi
    cc_list=$cc_list,'{"session_id":"'${cc_session##*/}'","alive":'$cc_value'}'
    [ "$1" = --json ] || printf '%s  %s\n' "${cc_session##*/}" $cc_name
  done
  [ "$1" != --json ] || printf '[%s]\n' "${cc_list#,}"
  exit 0
}

# Sets cc_session to the folder of the session that a command line names: its first operand.
cc_find_session() {
  shift
  while [ $# -gt 0 ]; do
    case $1 in
      --absent | --at | --button | --contains | --count | --hold | --idle | --index | --matches | \
        --png | --svg | --timeout) [ $# -lt 2 ] || shift ;;
      -*) ;;
      '' | .* | */*) return 1 ;;
      *)
        cc_session=$cc_sessions/$1
        return
        ;;
    esac
    shift
  done
  return 1
}

# Has a session's server run the command, and exits. Returns if there is no such server.
cc_call_session() {
  cc_find_session "$@" && cc_ring "$cc_session" || return 0
  cc_call=$cc_session/$$
  [ ! -p "$cc_call.out" ] || (cc_tool rm -f "$cc_call.in" "$cc_call.out")
  cc_lost="the session ${cc_session##*/} ended during this command."
  (cc_tool mkfifo -m 600 "$cc_call.in" "$cc_call.out") 2>/dev/null ||
    cc_fail "cannot make a FIFO in $cc_session. The session has ended, or that folder is not writable."

  # Until the server has opened the reply, a subshell does, and lets go if the server dies.
  {
    command exec 8<>"$cc_session/alive" 5<"$cc_session/alive" 8<&- 6<>"$cc_call.out" 7<"$cc_call.out"
  } 2>/dev/null || cc_fail "$cc_lost"
  read -r _ <&5 >/dev/null 2>&1 &
  cc_helpers=$!
  exec 5<&- 6<&-
  { printf '%s\0' "$PWD" $# "$@" >"$cc_call.in"; } >/dev/null 2>&1 &
  cc_ring "$cc_session" $$
  read -r _ <&7 || cc_helpers="$cc_helpers $!"
  # shellcheck disable=SC2086
  { kill -s KILL $cc_helpers; wait $cc_helpers; } 2>/dev/null # The caller may ignore any other signal.

  read -r cc_status cc_lines <&7 || cc_fail "$cc_lost"
  while [ "$cc_lines" -gt 0 ] && IFS= read -r cc_value <&7; do
    printf '%s\n' "$cc_value" >&2
    cc_lines=$((cc_lines - 1))
  done
  [ "$cc_status" != 0 ] || cc_tool cat <&7
  (cc_tool cat <&7)
  exit "$cc_status"
}

# Runs Java apart from the caller's terminal and process group, and exits when that has printed the
# first screen, which it signals with USR1, or has failed.
cc_detach() {
  trap 'exit 0' USR1
  trap 'kill $! 2>/dev/null; exit 130' HUP INT TERM
  if cc_value=$(PATH=/usr/bin:/bin:$PATH command -v setsid); then set -- "$cc_value" "$@"; else set -m; fi
  "$@" </dev/null 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&- &
  wait $!
  exit
}

case $1 in
  open) ;;
  sessions) case "$#${2-}" in 1 | 2--json) cc_list_sessions "${2-}" ;; esac ;;
  *) cc_call_session "$@" ;;
esac
