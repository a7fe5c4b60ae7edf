"""Runs tests through pytest, and tells the grader of each. src/project/events.ts has the events.

Arguments: the folder of tests, the student's folder, the names of the solution's modules, and one test's limits on
processor time and on time, in milliseconds. Standard input holds a token, and then the ids of the tests to run; with none,
it runs all.
"""

import ast
import builtins
import importlib.machinery
import json
import os
import sys
import threading
import time
import traceback
import types
import unittest

TICK = 0.05
MOST_TEXT = 2000
MOST_FRAMES = 80
SETTINGS = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")

TESTS, CODE, MODULES, CPU_MS, WALL_MS = sys.argv[1:]
ROOTS = [CODE, os.path.join(CODE, "src")]
# The global names of each file of tests that was given an Unwritten.
IMPORTERS = []


def open_channel():
    """Each event starts with a token that only the grader knows, so printed text is never one."""
    token, *orders = sys.stdin.read().splitlines()
    channel = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    encode, write = json.JSONEncoder().encode, os.write
    return lambda event, **fields: write(channel, f"\n{token}{encode(dict(fields, event=event))}\n".encode()), orders


def frames_of(entries):
    """The innermost first, and only those of the tests and the student."""
    places = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in entries]
    own = [place for place in dict.fromkeys(places) if place[0].startswith((TESTS, CODE)) and place[1]]
    return [dict(file=file, line=line, inFunction=name) for file, line, name in own[:MOST_FRAMES]]


def failure_of(error, printed):
    # pytest wraps what goes wrong while it imports a file.
    while type(error).__name__ in ("CollectError", "ConftestImportFailure") and error.__context__:
        error = error.__context__
    stack = []
    cause = error
    while cause is not None and len(stack) < MOST_FRAMES:
        stack = frames_of(reversed(list(traceback.walk_tb(cause.__traceback__)))) + stack
        cause = cause.__cause__
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        stack.insert(0, dict(file=error.filename, line=error.lineno, inFunction=""))
        message = error.msg
    name = type(error).__name__
    is_assertion = isinstance(error, AssertionError) or name == "Failed"
    return dict(name=name, message=message[:MOST_TEXT], isAssertion=is_assertion, stack=stack, printed=printed[:MOST_TEXT])


class SolutionFirst:
    """The student's folder comes last on the path, so it can stand in for no library. The task's own modules come first."""

    def find_spec(self, name, path=None, target=None):
        return importlib.machinery.PathFinder.find_spec(name, ROOTS) if name in MODULES.split(",") else None


class Unwritten:
    """Stands for a name that the student's module lacks, until the file of tests that imports it has loaded."""

    def __init__(self, name):
        self._error = NameError(f"name {name!r} is not defined")

    def __call__(self, *args, **named):
        raise self._error

    def __getattr__(self, name):
        raise AttributeError(name) if name.startswith(("_", "pytest")) else self._error


def import_what_there_is(name, globals=None, locals=None, fromlist=(), level=0, plain_import=builtins.__import__):
    """`from task import a, b` in a file of tests must not cost the tests of a, where only b is missing."""
    module = plain_import(name, globals, locals, fromlist, level)
    path = (globals or {}).get("__file__") or ""
    if not (fromlist and path.startswith(TESTS) and name.split(".")[0] in MODULES.split(",")):
        return module
    if all(one == "*" or hasattr(module, one) for one in fromlist):
        return module
    with open(path, "rb") as file:
        # Inside a `try` or a function, the tests deal with the error themselves.
        plain_lines = [one.lineno for one in ast.parse(file.read()).body if isinstance(one, ast.ImportFrom)]
    if sys._getframe(1).f_lineno not in plain_lines:
        return module
    IMPORTERS.append(globals)
    return types.SimpleNamespace(**{one: getattr(module, one, Unwritten(one)) for one in fromlist})


def forget_unwritten():
    for names in IMPORTERS:
        for name in [name for name, value in names.items() if isinstance(value, Unwritten)]:
            del names[name]


class Reporter:
    def __init__(self, send, orders):
        self.send, self.orders = send, orders
        self.step, self.is_timing = 0, False
        self.status, self.failure = "passed", None
        self.checks = self.present_checks()

    def present_checks(self):
        return [value for name, value in vars(unittest.TestCase).items() if name.startswith(("assert", "fail", "run"))] + [
            unittest.TestCase, pytest.raises, pytest.approx, pytest.fail]

    def begin(self, node_id):
        self.send("begin", id=node_id)
        self.status, self.failure = "passed", None
        self.step, self.is_timing = self.step + 1, True

    def end(self, node_id):
        self.is_timing = False
        if self.present_checks() != self.checks:
            self.status, self.failure = "failed", failure_of(RuntimeError("the code changes how tests check results"), "")
        self.send("end", id=node_id, status=self.status, **({"failure": self.failure} if self.failure else {}))

    def watch(self, tested):
        """Time spent queueing for a processor is not counted."""
        sleep, clock = time.sleep, time.process_time
        timed, before, used, asleep = None, 0, 0, 0
        while True:
            sleep(TICK)
            now = clock()
            if timed == self.step and self.is_timing:
                used, asleep = used + now - before, asleep + (TICK if now - before < 0.002 else 0)
            else:
                used, asleep = 0, 0
            timed, before = self.step, now
            limit = "cpu" if used * 1000 > int(CPU_MS) else "wall" if (used + asleep) * 1000 > int(WALL_MS) else None
            if limit:
                self.send("stop", cause=limit, stack=frames_of(traceback.walk_stack(sys._current_frames()[tested])))
                os._exit(1)

    def pytest_load_initial_conftests(self):
        """A conftest.py may import the student's code, and every test depends on it."""
        threading.Thread(target=self.watch, args=(threading.get_ident(),), daemon=True).start()
        self.begin("")
        outcome = yield
        if outcome.excinfo is not None:
            self.status, self.failure = "failed", failure_of(outcome.excinfo[1], "")
        self.end("")

    pytest_load_initial_conftests.pytest_impl = dict(hookwrapper=True)

    def pytest_make_collect_report(self, collector):
        if not isinstance(collector, pytest.Module):
            yield
            return
        self.begin(collector.nodeid)
        outcome = yield
        if outcome.excinfo is not None:
            self.status, self.failure = "failed", failure_of(outcome.excinfo[1], "")
        elif not outcome.get_result().passed:
            report = outcome.get_result()
            self.status, self.failure = report.outcome, failure_of(report.call.excinfo.value, report.capstdout)
        self.end(collector.nodeid)

    pytest_make_collect_report.pytest_impl = dict(hookwrapper=True)

    def pytest_collection_modifyitems(self, items):
        forget_unwritten()
        items[:] = [item for item in items if not self.orders or item.nodeid in self.orders]
        for item in items:
            holder = item.parent.nodeid
            method = getattr(item, "originalname", None) or item.name
            self.send("found", id=item.nodeid, title=item.name, holder=holder, method=method, definedIn=item.location[0])

    def pytest_runtest_logstart(self, nodeid):
        self.begin(nodeid)

    def pytest_exception_interact(self, call, report):
        self.failure = self.failure or failure_of(call.excinfo.value, report.capstdout + report.capstderr)

    def pytest_runtest_logreport(self, report):
        if not report.passed and self.status != "failed":
            self.status = report.outcome

    def pytest_runtest_logfinish(self, nodeid):
        self.end(nodeid)


def main():
    global pytest
    send, orders = open_channel()
    try:
        import pytest
    except ImportError:
        return
    send("ready")
    sys.path[:] = [TESTS, *sys.path[1:], *ROOTS]
    sys.meta_path.insert(0, SolutionFirst())
    builtins.__import__ = import_what_there_is
    settings = [path for path in (os.path.join(TESTS, name) for name in SETTINGS) if os.path.exists(path)]
    files = dict.fromkeys(os.path.join(TESTS, order.split("::")[0]) for order in orders)
    options = ["-c", (settings + [os.devnull])[0], "--rootdir", TESTS, "--confcutdir", TESTS, "--capture=sys", "--tb=no"]
    options += ["-p", "no:cacheprovider", "--continue-on-collection-errors", "--maxfail=0", "-vv"]
    code = pytest.main(options + (list(files) or [TESTS]), plugins=[Reporter(send, set(orders))])
    if code in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED):
        send("done")


main()
sys.stderr.flush()
# A thread that the student's code left running must not hold up the end.
os._exit(0)
