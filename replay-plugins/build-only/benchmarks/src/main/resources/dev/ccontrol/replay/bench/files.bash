# Calls sqlite3 21 times to export a file. Prints the microseconds that the first call took, and the mean of the others.
set -e
start=${EPOCHREALTIME/./}
for i in {0..20}; do
  sqlite3 :memory: ".output export-$i.csv" "select $i"
  read -r answer <"export-$i.csv"
  [ "$answer" = "$i" ]
  [ "$i" != 0 ] || first=${EPOCHREALTIME/./}
done
printf '%s\n' $((first - start)) $(((${EPOCHREALTIME/./} - first) / 20))
rm export-*.csv
