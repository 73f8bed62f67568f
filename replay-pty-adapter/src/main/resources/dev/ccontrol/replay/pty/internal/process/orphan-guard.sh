# Ends the programs that ccontrol leaves behind when it is killed.
#
# ccontrol writes "start PID" and "end PID" to descriptor 3. That input ends when ccontrol does,
# for whatever reason. The script runs in the background, so that it is not ccontrol's child.

# Prints each process's id, parent and session; on macOS, its group in place of the session.
table() {
  if [ ! -d /proc/self ]; then
    ps -A -o pid= -o ppid= -o pgid=
    return
  fi
  for file in /proc/[0-9]*/stat; do
    read -r line <"$file" || continue
    # shellcheck disable=SC2086
    set -- ${line##*) }
    echo "${line%% *} $2 $4"
  done
}

# Adds the children of the listed processes, and the members of their sessions, to the list.
gather() {
  before=
  while [ "$before" != "$pids" ]; do
    before=$pids
    # shellcheck disable=SC2046
    set -- $(table)
    while [ $# -ge 3 ]; do
      case $pids in
        *" $1 "*) ;;
        *" $2 "* | *" $3 "*) pids="$pids$1 " ;;
      esac
      shift 3
    done
  done
}

# shellcheck disable=SC2086
{
  pids=' '
  while read -r event pid; do
    case $event$pids in
      start*) pids="$pids$pid " ;;
      *" $pid "*) pids="${pids%% "$pid" *} ${pids#* "$pid" }" ;;
    esac
  done <&3
  [ "$pids" != ' ' ] || exit 0
  gather
  kill -s TERM $pids
  kill -s CONT $pids
  sleep 0.2
  gather
  kill -s KILL $pids
} &
