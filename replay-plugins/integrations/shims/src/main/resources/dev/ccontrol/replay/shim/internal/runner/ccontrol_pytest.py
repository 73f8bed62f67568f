"""Tells ccontrol which test or shared fixture pytest is running, and how each one ended.

pytest finds this plugin through the PYTHONPATH that `ccontrol with` sets. Each pytest process
appends events to the file events/PID beside it: one a line, in percent-encoded fields.

    root FOLDER BATS_RUN        pytest's rootdir, and the run of bats that started pytest, if any
    operands WORD...            the files, folders and tests that pytest was given
    enter ID KIND NODE NAME OLD calls now belong to this session, conftest, import, fixture or test;
                                OLD is the name under which older tapes may have the fixture
    outcome ID OUTCOME          passed, skipped or failed
    children NODE CHILD...      all that a file or a class holds
    fixtures NAME...            all the fixtures that are defined
    exit
"""

import contextlib
import itertools
import os
import re
import zlib

# These are bound now, since a test may replace what the os module holds.
from os import environ, getpid, write
from urllib.parse import quote

import pytest

_ABSOLUTE_PATH = re.compile(r"(^|[\s=,]|://)/")
_CREDENTIAL = re.compile("pass|pwd|secret|token|key|auth", re.IGNORECASE)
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
    reporter.follow_conftests(early_config.pluginmanager)


def _lasting_part(value):
    """Returns the data in a value, without the objects, paths and credentials that may differ in another run."""
    if type(value) is dict:
        return [_lasting_part(item) for item in value.items() if not _CREDENTIAL.search(str(item[0]))]
    if type(value) in (list, tuple):
        return [_lasting_part(each) for each in value]
    is_data = type(value) in (bool, int, float) or (type(value) is str and not _ABSOLUTE_PATH.search(value))
    return value if is_data else None


def _declared_parameters(fixturedef):
    """Returns the value and the id, or else None, of each parameter that a fixture declares."""
    ids = fixturedef.ids
    for index, param in enumerate(fixturedef.params or ()):
        value, given = (param.values[0], param.id) if type(param).__name__ == "ParameterSet" else (param, None)
        if given is None and ids:
            given = ids(value) if callable(ids) else ids[index]
        yield value, given


def _parameter_names(fixturedef, request):
    """Returns what stands for a fixture's parameter in its scope's name, and what does in older tapes."""
    value, index = request.param, request.param_index
    simple = value is None or isinstance(value, (str, int, float))
    old = value if simple else index
    declared = list(_declared_parameters(fixturedef))
    if index < len(declared) and declared[index][0] is value:
        # An id may be there to hide a value that is secret, or differs between machines.
        given = declared.pop(index)[1]
        if simple and isinstance(given, str) and all(given not in (str(v), str(i)) for v, i in declared):
            return given, old
    elif type(value) in (dict, list, tuple):
        # Each test numbers the values that it passes to a fixture from 0, so that number is not enough.
        return "%d-%08x" % (index, zlib.crc32(ascii(_lasting_part(value)).encode())), old
    return old, old


class Reporter:
    def __init__(self, events, root):
        self._events = events
        self._stack = []
        self._root = str(root)
        self._outcome = "skipped"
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

    def _new(self, kind, node, name="", old_name=""):
        return ("%d.%d" % (getpid(), next(_numbers)), kind, node, name, old_name)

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

    def follow_conftests(self, plugins):
        """Gives each conftest.py a scope, since the selection decides which are imported. pytest has no hook for that."""
        load, register = getattr(plugins, "_importconftest", None), plugins.consider_conftest
        seen = set()

        def load_in_scope(path, *args, **kwargs):
            node = os.path.relpath(str(path), self._root)
            if node in seen or node.startswith("../"):
                return load(path, *args, **kwargs)
            seen.add(node)
            scope = self._new("conftest", node)
            with self._inside(scope):
                module = load(path, *args, **kwargs)
            self._send("outcome", scope[0], "passed")
            return module

        # Its pytest_configure runs now or later, depending on the selection.
        def register_in_session(*args, **kwargs):
            with self._inside(self._session):
                return register(*args, **kwargs)

        if load:
            plugins._importconftest, plugins.consider_conftest = load_in_scope, register_in_session

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config):
        self._send("operands", *config.option.file_or_dir)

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
            self._outcome = "skipped"  # Its body may never run, as under --setup-only.
        if report.failed:
            self._outcome = "failed"
        elif report.when == "call" and self._outcome != "failed":
            self._outcome = "passed" if hasattr(report, "wasxfail") else report.outcome
        if report.when == "teardown":
            self._send("outcome", self._test[0], self._outcome)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef, request):
        if request.scope == "function" or request.config.getoption("setupplan", False):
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
            params[name] = _parameter_names(fixturedef, request)
        overridden = [other for other, (at, _) in self._active.items() if at == node and other.argname == name]
        self._active[fixturedef] = (node, params)
        if overridden:
            name += "-%d" % (len(overridden) + 1)
        if not params:
            return self._new("fixture", node, name, name)
        new, old = zip(*(params[key] for key in sorted(params)))
        return self._new("fixture", node, *("%s[%s]" % (name, "-".join(map(str, each))) for each in (new, old)))
