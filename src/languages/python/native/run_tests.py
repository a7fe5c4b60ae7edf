"""Runs tests through pytest, and tells the grader of each. src/project/events.ts has the events.

Arguments: the teacher's folder, the folder of tests in it, the student's folder, the names of the solution's modules, and one
test's limits on processor time and on time, in milliseconds. Standard input holds a token, and then the tests to run, as
`orderFor` in src/project/test-runs.ts writes them; with none, it runs all.
"""

import sys

PRELOADED = set(sys.modules)

import collections
import contextlib
import json
import os
import threading
import time
import traceback
import types
import unittest

from grade_imports import Imports
from grade_tampering import Tampering

TICK = 0.05
MOST_TEXT = 2000
MOST_FRAMES = 80

TEACHER, TESTS, CODE, MODULES, CPU_MS, WALL_MS = sys.argv[1:]
Order = collections.namedtuple("Order", "id holder method position runs")


def open_channel():
    """Each event starts with a token that only the grader knows, so printed text is never one."""
    token, *orders = sys.stdin.read().split("\n")[:-1]
    channel = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    encode, write = json.JSONEncoder().encode, os.write
    return lambda event, **fields: write(channel, f"\n{token}{encode(dict(fields, event=event))}\n".encode()), orders


def frames_of(entries):
    """The innermost first, and only those of the tests and the student."""
    places = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in entries]
    own = [place for place in dict.fromkeys(places) if place[0].startswith((TEACHER, CODE)) and place[1]]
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


def student_frames(error):
    return [frame for frame, _ in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename.startswith(CODE)]


def go_on_after_skipped_subtests():
    """Before pytest 9, one skipped subtest ends the whole test, and hides how the others would fare."""
    plain = unittest.TestCase.subTest

    @contextlib.contextmanager
    def sub_test(self, *args, **named):
        with plain(self, *args, **named):
            try:
                yield
            except unittest.SkipTest as error:
                if student_frames(error):
                    raise AssertionError("the code skips this part of the test") from error

    unittest.TestCase.subTest = sub_test


class Reporter:
    def __init__(self, send, orders, imports, tampering):
        self.send, self.orders, self.imports, self.tampering = send, orders, imports, tampering
        self.step, self.is_timing = 0, False
        self.status, self.failure, self.said = "passed", None, ""
        # The id that the grader knows each test by, and the files that hold them.
        self.known_as = {}
        self.files = {os.path.join(TESTS, order.id.split("::")[0]) for order in orders}

    def begin(self, node_id):
        self.send("begin", id=node_id)
        self.status, self.failure = "passed", None
        self.step, self.is_timing = self.step + 1, True

    def end(self, node_id):
        self.tampering.check()
        self.is_timing = False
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
        self.tampering.start(type(pytest.approx(0)).__mro__[-2])
        self.begin("")
        outcome = yield
        if outcome.excinfo is not None:
            self.status, self.failure = "failed", failure_of(outcome.excinfo[1], "")
        self.end("")

    pytest_load_initial_conftests.pytest_impl = dict(hookwrapper=True)

    def is_unwanted(self, path):
        return bool(self.orders) and path.endswith(".py") and path not in self.files and not path.endswith("__init__.py")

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
        elif not isinstance(collector, pytest.Package):
            self.tampering.watch(collector.obj)
        self.end(collector.nodeid)

    pytest_make_collect_report.pytest_impl = dict(hookwrapper=True)

    def pytest_collection_modifyitems(self, items):
        self.imports.forget_unwritten()
        counts = collections.Counter()
        for item in items:
            holder, method = item.parent.nodeid, getattr(item, "originalname", None) or item.name
            known_as = self.id_for(item.nodeid, holder, method, counts[holder, method])
            counts[holder, method] += 1
            if known_as is not None:
                self.known_as[item.nodeid] = known_as
                self.send("found", id=known_as, title=item.name, holder=holder, method=method, definedIn=item.location[0])
        items[:] = [item for item in items if item.nodeid in self.known_as]

    pytest_collection_modifyitems.pytest_impl = dict(tryfirst=True)

    def pytest_collection_finish(self, session):
        """The teacher's settings or conftest.py may have deselected some."""
        chosen = {item.nodeid for item in session.items}
        for known_as in [self.known_as[node_id] for node_id in self.known_as if node_id not in chosen]:
            self.send("begin", id=known_as)
            self.send("end", id=known_as, status="skipped")

    def id_for(self, node_id, holder, method, position):
        """An id may hold the student's own values, so a test is known by its place among the runs of its function."""
        for order in self.orders:
            is_in_place = order.runs and int(order.position) == min(position, int(order.runs) - 1)
            if (order.holder, order.method) == (holder, method) and is_in_place or (not order.runs and order.id == node_id):
                return order.id
        return None if self.orders else node_id

    def pytest_runtest_logstart(self, nodeid):
        self.begin(self.known_as.get(nodeid, nodeid))

    def pytest_runtest_makereport(self, call):
        report = (yield).get_result()
        error = call.excinfo and call.excinfo.value
        by_student = student_frames(error) if isinstance(error, (pytest.skip.Exception, pytest.xfail.Exception)) else []
        if by_student:
            self.tampering.tell_of_frame("uses-framework", by_student[-1])
            vars(report).pop("wasxfail", None)

    pytest_runtest_makereport.pytest_impl = dict(hookwrapper=True, tryfirst=True)

    def pytest_exception_interact(self, call, report):
        self.failure = self.failure or failure_of(call.excinfo.value, report.capstdout + report.capstderr)

    def pytest_runtest_logreport(self, report):
        is_expected_failure = report.when == "call" and hasattr(report, "wasxfail")
        is_subtest = hasattr(report, "context")
        if report.failed:
            self.status, self.said = "failed", report.longreprtext
        elif report.skipped and self.status == "passed" and not (is_expected_failure or is_subtest):
            self.status = "skipped"

    def pytest_runtest_logfinish(self, nodeid):
        # A test that must fail, and passes, raises nothing.
        if self.status == "failed" and self.failure is None:
            self.failure = failure_of(AssertionError(self.said), "")
        self.end(self.known_as.get(nodeid, nodeid))


def file_filter(is_unwanted):
    """Loads only the files of the tests that are asked for. The hook's parameter has had its present name since pytest 7."""
    plugin = types.ModuleType("grade_file_filter")
    if hasattr(pytest, "version_tuple"):
        plugin.pytest_ignore_collect = lambda collection_path: is_unwanted(str(collection_path)) or None
    else:
        plugin.pytest_ignore_collect = lambda path: is_unwanted(str(path)) or None
    return plugin


def main():
    global pytest
    send, lines = open_channel()
    try:
        import pytest
    except ImportError:
        return
    send("ready")
    go_on_after_skipped_subtests()
    tampering = Tampering(TEACHER, TESTS, CODE, send)
    imports = Imports(TEACHER, TESTS, CODE, MODULES.split(","), PRELOADED, tampering.on_student_import)
    reporter = Reporter(send, [Order(*line.split("\t")) for line in lines], imports, tampering)
    options = ["--rootdir", TESTS, "--confcutdir", TEACHER, "--capture=sys", "--tb=no"]
    options += ["-p", "no:cacheprovider", "--continue-on-collection-errors", "--maxfail=0", "-vv"]
    code = pytest.main([*options, TESTS], plugins=[reporter, file_filter(reporter.is_unwanted)])
    if code in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED):
        send("done")


main()
sys.stderr.flush()
# A thread that the student's code left running must not hold up the end.
os._exit(0)
