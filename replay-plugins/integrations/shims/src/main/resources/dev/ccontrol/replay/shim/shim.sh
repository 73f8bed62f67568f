# The shim for one program. ccontrol prepends lines that name the program, its folder and the tools,
# and leaves out the comments.
#
# The script takes a free slot, which is a pair of FIFOs that ccontrol made ahead of time. It
# describes the call on one, "reports", and obeys the orders that come on the other, one a line. It
# does all reading and writing of the caller's streams itself, so they may be of any kind.
#
# A call that is answered at once needs only this file, and starts no process. Every line here is
# paid for by each call, so all other orders are in orders.sh.
#
# The caller's descriptors stay where they are, for ccontrol to pass on. Only stdin moves, to a free
# one. Opening a FIFO blocks until its other end is open, for ever if ccontrol has died, so each is
# first opened for both reading and writing. Only exec is sure to let go of that again.

set +aeux -C
cc_tidy() { :; }

cc_fail() {
  trap '' PIPE
  cc_tidy
  printf 'E_IO: %s\n' "$1" >&2
  exit 10
}

cc_lost() { cc_fail "$cc_unreachable"; }

cc_report() { printf '%s\0' "$1" 1<>"$cc_slot.reports"; }

cc_load() {
  { command . "$cc_folder/orders.sh"; } 2>/dev/null || cc_lost
}

# What the streams are: input, output, and whether stderr is stdout.
cc_streams=other
[ /dev/fd/0 -ef /dev/null ] && cc_streams=null
if [ ! -c /dev/fd/1 ]; then
  cc_streams="$cc_streams other"
elif [ -t 0 ] && [ -t 1 ] && [ -t 2 ]; then
  cc_streams="$cc_streams terminal"
else
  cc_streams="$cc_streams device"
fi
[ /dev/fd/1 -ef /dev/fd/2 ] && cc_streams="$cc_streams same"

for cc_stdin in 9 8 7 6 5 4 3 9; do
  [ -e "/dev/fd/$cc_stdin" ] || break
done

trap : PIPE

# With set -C, only one script can create a slot's ".taken" file. ccontrol deletes it again.
cc_number=0 cc_tries=0
while :; do
  cc_slot=$cc_folder/slots/$cc_number
  if [ ! -p "$cc_slot.orders" ]; then
    cc_load
    cc_await_slot
  elif true 2>/dev/null >"$cc_slot.taken"; then
    break
  else
    cc_number=$((cc_number + 1))
  fi
done
set +C

# The reports stay open until the script ends, which is how ccontrol learns of its end.
{
  eval "command exec $cc_stdin<&0 || exec $cc_stdin</dev/null"
  command exec 0<>"$cc_slot.reports" 0>"$cc_slot.reports"
} 2>/dev/null || cc_lost

for cc_value in HUP INT QUIT TERM USR1 USR2 ALRM WINCH; do
  # shellcheck disable=SC2064
  trap "cc_woken=1; cc_report 'signal $cc_value'" $cc_value
done

{
  {
    command exec <"$cc_slot.orders" >"$cc_slot.reports" &&
      printf '%s\0' call $$ "$cc_stdin" "$cc_program" "$PWD" "$cc_streams" $# "$@" 2>&-
  } 1<>"$cc_slot.reports" || cc_lost
  cc_woken=
  IFS= read -r cc_order || cc_order=${cc_woken:+wait}

  # The slot's script prints the answer and exits.
  if [ "$cc_order" = end ]; then
    command . "$cc_slot.sh"
    cc_lost
  fi
  cc_load
  cc_obey
} <>"$cc_slot.orders"
cc_lost
