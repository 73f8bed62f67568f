# What a shim needs beyond a call that is answered at once: see shim.sh, which loads this file.
# Streams go through FIFOs that an order names by number, and that ccontrol has opened already.

cc_load() { :; }

cc_tidy() {
  [ -z "$cc_out$cc_err$cc_reader" ] || kill -s KILL $cc_out $cc_err $cc_reader
  [ -z "$cc_terminal" ] || "$cc_stty" "$cc_terminal" <&"$cc_stdin"
} 2>/dev/null

# Tells ccontrol that all slots are taken, and waits for the line that says to look again.
cc_await_slot() {
  cc_tries=$((cc_tries + 1)) cc_number=0
  [ $cc_tries -le 1000 ] && {
    command exec >|"$cc_folder/full" <"$cc_folder/retry" && printf '\0' && read -r cc_value
  } 2>/dev/null 1<>"$cc_folder/full" <>"$cc_folder/retry" || cc_lost
}

# Dies of a signal, or exits with a code if the signal is ignored or unknown here.
cc_die() {
  cc_tidy
  ulimit -c 0
  [ "$1" = KILL ] || trap - "$1"
  kill -s "$1" $$
  exit "$2"
} 2>/dev/null

cc_unwritable() {
  [ -p /dev/fd/1 ] || [ -S /dev/fd/1 ] ||
    cc_fail "cannot write the output of $cc_program: its stdout is closed or full."
  cc_tidy
  trap - PIPE
  kill -s PIPE $$ # If the caller ignores this signal, the call ends as its program did.
}

# Runs a tool in place of this subshell, whatever signals the caller's process group gets.
cc_become() {
  trap '' HUP INT QUIT TERM USR1 USR2 ALRM
  export LC_ALL=C
  exec "$@" 2>/dev/null 3<&- 4<&- 5<&- 6<&- 7<&- 8<&- 9<&-
}

# Runs a tool with one of the caller's descriptors as its stdout, and reports its status. Only bash
# is sure to reach those above 9.
cc_onto() {
  if [ "$1" -le 9 ]; then
    (cc_value=$1 && shift && cc_become "$@" >&"$cc_value")
  else
    (PATH=/usr/bin:/bin && cc_become bash -p -c '"$@" >&"$0"' "$@")
  fi </dev/null
  cc_report "answer $?"
}

# Prints each variable and a NUL. Older releases of macOS and BusyBox have no env -0, and their awk
# cannot print a NUL. There the variables make one field, with the order's separator between them.
cc_variables() {
  "$cc_env" -0 || {
    /usr/bin/awk 'BEGIN { for (name in ENVIRON) printf "%s=%s%s", name, ENVIRON[name], ARGV[1] }' "$cc_value" &&
      printf '%s\0' "$cc_value"
  }
}

# Waits until the caller has all the output.
cc_drain() {
  trap '' WINCH
  trap 'cc_die HUP 129' HUP
  trap 'cc_die INT 130' INT
  trap 'cc_die QUIT 131' QUIT
  trap 'cc_die TERM 143' TERM
  [ -z "$cc_err" ] || wait "$cc_err" 2>/dev/null
  cc_err=''
  if [ -n "$cc_out" ] && ! wait "$cc_out" 2>/dev/null; then
    cc_out=''
    cc_unwritable
  fi
  cc_out=''
}

# Obeys the order that has been read, and all that follow.
# shellcheck disable=SC2094
cc_obey() {
  cc_out='' cc_err='' cc_reader='' cc_terminal=''
  while :; do
    cc_value=${cc_order#* }
    cc_fifo=$cc_folder/streams/${cc_value%% *}
    case ${cc_order%% *} in
      '') cc_lost ;;
      environment)
        (cc_report environment && cc_variables 2>/dev/null 1<>"$cc_slot.reports" && cc_report '') ||
          cc_fail "cannot list the environment for $cc_program: $cc_env has no option -0, and /usr/bin/awk failed."
        ;;
      out)
        { cc_become "$cc_cat" -u <&3 & } 3<>"$cc_fifo" 3<"$cc_fifo" || cc_lost
        cc_out=$!
        cc_report 'answer open'
        ;;
      err)
        { cc_become "$cc_cat" -u <&3 >&2 & } 3<>"$cc_fifo" 3<"$cc_fifo" || cc_lost
        cc_err=$!
        cc_report 'answer open'
        ;;
      read)
        { cc_become "$cc_dd" "bs=${cc_value#* }" count=1 <&"$cc_stdin" & } 1<>"$cc_fifo" || cc_lost
        cc_reader=$!
        cc_report "answer $cc_reader"
        ;;
      unread)
        {
          [ "$cc_value" = done ] || kill -s KILL "$cc_reader"
          wait "$cc_reader"
        } 2>/dev/null
        cc_reader=''
        ;;
      skip) "$cc_dd" bs=1 "skip=$cc_value" count=0 <&"$cc_stdin" 2>/dev/null ;;
      seek) cc_onto "${cc_value% *}" "$cc_dd" bs=1 "seek=${cc_value#* }" count=0 conv=notrunc ;;
      copy) cc_onto "${cc_value#* }" "$cc_cat" "$cc_fifo" ;;
      tty) cc_report "answer $("$cc_tty" <&"$cc_stdin")" ;;
      wake) cc_report "answer ${BASH_VERSION:+again}" ;;
      raw) cc_terminal=$cc_value ;;
      drain)
        cc_drain
        cc_report 'answer drained'
        ;;
      cooked) cc_terminal='' ;;
      abort) cc_die "${cc_value% *}" "${cc_value#* }" ;;
      group) kill -s "$cc_value" 0 ;;
      suspend)
        kill -s TSTP 0
        cc_report 'answer resumed'
        ;;
      fail) cc_fail "$cc_value" ;;
      end)
        command . "$cc_slot.sh"
        cc_lost
        ;;
    esac
    cc_woken=
    IFS= read -r cc_order || cc_order=${cc_woken:+wait}
  done
}
