# Calls sqlite3 $1 times, $2 at once, checks each answer, and prints the microseconds for each call.
set -eu
count=$1 lanes=$2

# $3 is a shell that runs the shim as it would as the system's sh.
if (($# > 2)); then
  ln -sf "$3" sh
  sed -i.old "1s|.*|#!$PWD/sh|" "$(command -v sqlite3 | grep /ccontrol-shims-)"
fi

lane() {
  for ((i = $1; i < count; i += lanes)); do
    [ "$(sqlite3 :memory: "select $i * 2 + 1")" = $((i * 2 + 1)) ]
  done
}

start=${EPOCHREALTIME//[!0-9]/}
pids=()
for ((first = 0; first < lanes; first++)); do
  lane "$first" &
  pids+=($!)
done
for pid in "${pids[@]}"; do wait "$pid"; done
echo $(((${EPOCHREALTIME//[!0-9]/} - start) / count))
