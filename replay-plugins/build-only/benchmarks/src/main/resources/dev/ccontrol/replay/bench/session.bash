# Usage: session.bash (ccontrol LAUNCHER | tmux) (keys | screen) COUNT
# Opens vim, and prints the mean microseconds of a command, from the first one on.
set -euo pipefail
rm -f notes.txt
if [ "$1" = ccontrol ]; then
  cc=$2
  shift
  "$cc" open --name bench -- vim --clean -n notes.txt >/dev/null
  trap '"$cc" close bench' EXIT
  screen() { "$cc" screen bench; }
  keys() { "$cc" keys bench "${1-x}"; }
else
  tmux -S tmux.socket -f /dev/null new-session -d -x 80 -y 24 vim --clean -n notes.txt
  trap 'tmux -S tmux.socket kill-server' EXIT
  screen() { tmux -S tmux.socket capture-pane -p; }
  keys() { tmux -S tmux.socket send-keys "${1-x}" && screen; }
fi
await() {
  until screen | grep "$1" >/dev/null; do
    ((SECONDS < 30)) || { echo "vim did not show $1" >&2 && exit 1; }
    sleep 0.05
  done
}
await New
keys i >/dev/null
await INSERT

start=${EPOCHREALTIME/./}
for ((i = 0; i < $3; i++)); do "$2" >screen.txt; done
echo $(((${EPOCHREALTIME/./} - start) / $3))

# tmux does not wait for the answer, so only ccontrol's last screen must have every key.
grep -q INSERT screen.txt
[ "$2" != keys ] || [ -z "${cc-}" ] || [ "$(tr -cd x <screen.txt | wc -c)" = "$3" ]
