# ccontrol names this file in BASH_ENV to learn how each bats test ends. Other scripts are left alone.
# The braces keep it out of the output of `bash -x`.
{
  case $0 in */bats-exec-test)
    ccontrol_results=@RESULTS@

    # bats logs each result, but to /dev/null unless its user has made a folder for logs.
    if [ "${BATS_RUNLOG_FILE:-/dev/null}" = /dev/null ]; then
      BATS_RUNLOG_FILE=$ccontrol_results
    else
      printf 'log %s\n' "$BATS_RUNLOG_FILE" >>"$ccontrol_results"
    fi

    # bats logs a skipped test as passed, and has no hook for the end of a test. So the log's name
    # becomes a reference (bash 4.3), whose subscript reports a skip when bats expands the name.
    if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 403)); then
      ccontrol_report_skip() {
        printf 'skipped %s\t%s\n' "$BATS_TEST_FILENAME" "$BATS_TEST_NAME" >>"$ccontrol_results"
      }
      ccontrol_log=("$BATS_RUNLOG_FILE")
      unset BATS_RUNLOG_FILE
      declare -n BATS_RUNLOG_FILE='ccontrol_log[${BATS_TEST_SKIPPED:+$(ccontrol_report_skip)}0]'
    fi
    ;;
  esac
} 2>/dev/null
