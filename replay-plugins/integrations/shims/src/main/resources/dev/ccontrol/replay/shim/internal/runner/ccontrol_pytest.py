"""Tells ccontrol which test or shared fixture pytest is running, and how each one ended.

pytest finds this plugin through the PYTHONPATH that `ccontrol with` sets. Each pytest process
appends events to the file events/PID beside it: one a line, in percent-encoded fields.

    root FOLDER BATS_RUN        pytest's rootdir, and the run of bats that started pytest, if any
    enter ID KIND NODE NAME     calls now belong to this session, import, fixture or test
    outcome ID OUTCOME          passed, skipped or failed
    children NODE CHILD...      all that a file or a class holds
    fixtures NAME...            all the fixtures that are defined
    exit
"""

import contextlib
import itertools
import os

# These are bound now, since a test may replace what the os module holds.
from os import environ, getpid, write
from urllib.parse import quote

import pytest

_numbers = itertools.count()
_running = []


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    # A pytest that a test runs in its own process is part of that test.
    if _running:
        return
    folder = os.path.join(os.path.dirname(__file__), "events")
    try:
        os.makedirs(folder, exist_ok=True)
        events = os.open(os.path.join(folder, str(getpid())), os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    except OSError:
        return  # The run has ended, or belongs to another user. Its shims say so.
    reporter = Reporter(events, getattr(early_config, "rootpath", None) or early_config.rootdir)
    _running.append(reporter)
    early_config.add_cleanup(reporter.close)
    early_config.pluginmanager.register(reporter)


class Reporter:
    def __init__(self, events, root):
        self._events = events
        self._stack = []
        self._outcome = "passed"
        self._test = None
        # The name and parameters of each shared fixture that is set up, by its definition.
        self._active = {}
        self._send("root", root, environ.get("BATS_RUN_TMPDIR", ""))
        self._session = self._new("session", "")
        self._enter(self._session)

    def close(self):
        self._send("exit")
        os.close(self._events)
        _running.remove(self)

    def _send(self, *fields):
        line = " ".join(quote(str(field), errors="backslashreplace") for field in fields)
        write(self._events, (line + "\n").encode())

    def _new(self, kind, node, name=""):
        return ("%d.%d" % (getpid(), next(_numbers)), kind, node, name)

    def _enter(self, scope):
        self._stack.append(scope)
        self._send("enter", *scope)

    def _leave(self):
        self._stack.pop()
        self._send("enter", *self._stack[-1])

    @contextlib.contextmanager
    def _inside(self, scope):
        self._enter(scope)
        try:
            yield
        finally:
            self._leave()

    # This is the innermost wrapper, so that it sees the tests that --last-failed then removes.
    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_make_collect_report(self, collector):
        is_file = isinstance(collector, pytest.File) and not collector.nodeid.endswith("__init__.py")
        scope = self._new("import", collector.nodeid) if is_file else self._stack[-1]
        with self._inside(scope):
            result = yield
        if result.excinfo is None:
            report = result.get_result()
            if is_file:
                self._send("outcome", scope[0], report.outcome)
            if report.passed and report.result and (is_file or "::" in collector.nodeid):
                self._send("children", collector.nodeid, *(child.nodeid for child in report.result))

    # Plugins may change an id later, as xdist does when it appends "@GROUP" under --dist loadgroup.
    def pytest_itemcollected(self, item):
        item._ccontrol_id = item.nodeid

    def pytest_collection_finish(self, session):
        defined = getattr(getattr(session, "_fixturemanager", None), "_arg2fixturedefs", None)
        if defined:
            self._send("fixtures", *defined)

    def pytest_sessionfinish(self):
        self._send("outcome", self._session[0], "passed")

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item):
        self._test = self._new("test", getattr(item, "_ccontrol_id", item.nodeid))
        with self._inside(self._test):
            yield
        self._test = None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self):
        result = yield
        if result.excinfo is not None or self._test is None:
            return
        report = result.get_result()
        if report.when == "setup":
            self._outcome = "passed"
        if report.failed or (report.skipped and self._outcome == "passed" and not hasattr(report, "wasxfail")):
            self._outcome = report.outcome
        if report.when == "teardown":
            self._send("outcome", self._test[0], self._outcome)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef, request):
        if request.scope == "function":
            yield
            return
        scope = self._scope_of(fixturedef, request)

        def end_teardown():
            self._active.pop(fixturedef, None)
            self._leave()

        # Finalizers run last to first, so these two enclose those that the fixture adds.
        fixturedef.addfinalizer(end_teardown)
        with self._inside(scope):
            result = yield
        fixturedef.addfinalizer(lambda: self._enter(scope))
        if result.excinfo is None:
            self._send("outcome", scope[0], "passed")
        elif issubclass(result.excinfo[0], pytest.skip.Exception):
            self._send("outcome", scope[0], "skipped")

    def _scope_of(self, fixturedef, request):
        """Names a fixture after where it is shared, and after its parameters and those that it builds on."""
        node = max(request.node.nodeid, getattr(fixturedef, "baseid", ""), key=len)
        params = {}
        name = fixturedef.argname
        for other, (_, theirs) in self._active.items():
            if other.argname in fixturedef.argnames:
                params.update(theirs)
        if hasattr(request, "param"):
            simple = request.param is None or isinstance(request.param, (str, int, float))
            params[name] = request.param if simple else request.param_index
        overridden = [other for other, (at, _) in self._active.items() if at == node and other.argname == name]
        self._active[fixturedef] = (node, params)
        if overridden:
            name += "-%d" % (len(overridden) + 1)
        if params:
            name += "[%s]" % "-".join(str(params[key]) for key in sorted(params))
        return self._new("fixture", node, name)
