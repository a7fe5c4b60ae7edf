"""Watches for a student's code that reaches into the tests or their framework. src/project/events.ts has the kinds of sign."""

import os
import re
import sys

from grade_imports import Unwritten

FRAMEWORK = ("pytest", "_pytest", "pluggy", "unittest", "__main__", "grade_imports", "grade_tampering")
STACK_EVENTS = {"sys._getframe", "sys._current_frames", "gc.get_objects", "gc.get_referrers"}
# Through these modules, code can ask for the stack itself. Others, such as logging, use it for their own ends.
STACK_MODULES = ("inspect", "traceback")
# These read source in order to run it, or to show an error.
SOURCE_READERS = ("importlib", "linecache", "tokenize", "_pytest")
MOCKS = re.compile(rb"\b(ANY|\w*Mock)\b")
# This variable holds the running test's name, with its parameters.
TEST_NAME = re.compile(rb"PYTEST_CURRENT_TEST")
# A value that equals all of one row equals anything of that kind.
UNLIKE_VALUES = ([object()], [1, 2], ["a", "b"], [[1], [2]])
get_frame = sys._getframe


def members_of(owner):
    # The grader itself takes each Unwritten away again.
    lasting = {name: value for name, value in vars(owner).items() if callable(value) and type(value) is not Unwritten}
    return {name: (value, code_of(value)) for name, value in lasting.items()}


def code_of(value):
    return value.__code__ if type(value) is type(code_of) else None


def all_classes():
    found = [object]
    seen = {id(object)}
    for one in found:
        fresh = [below for below in type.__subclasses__(one) if id(below) not in seen]
        seen.update(map(id, fresh))
        found += fresh
    return found


def data_files_in(tests):
    """Each file of the tests by its own path, and by those of its copies in the folder where the tests start."""
    paths = [os.path.join(folder, name) for folder, _, names in os.walk(tests) for name in names]
    places = (tests, os.getcwd(), os.path.abspath(os.path.basename(tests)))
    return {os.path.join(place, os.path.relpath(path, tests)): path for path in paths for place in places if path[-3:] != ".py"}


class Tampering:
    def __init__(self, teacher, tests, code, send):
        self.teacher, self.code, self.send = teacher, code, send
        self.data_files = data_files_in(tests)
        # The data files that the tests open, and where the student's code opens any.
        self.opened_by_tests, self.opened_by_student = set(), {}
        self.told = set()
        self.watched = []
        self.tried_classes = {}
        self.is_auditing = False

    def tell(self, kind, key="", file="", line=0):
        if (kind, key) not in self.told:
            self.told.add((kind, key))
            self.send("sign", kind=kind, key=key, file=file, line=line)

    def tell_of_frame(self, kind, frame):
        self.tell(kind, "", frame.f_code.co_filename, frame.f_lineno)

    def is_students(self, frame):
        return frame is not None and frame.f_code.co_filename.startswith(self.code)

    def start(self, approximate_class):
        """Comes before any code of the student's runs."""
        self.watch_calls_of_init(approximate_class)
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] in FRAMEWORK:
                self.watch(module)
        self.watched.append(("builtins", sys.modules["builtins"], {}))
        sys.addaudithook(self.audit)

    def watch(self, module):
        classes = [one for one in vars(module).values() if isinstance(one, type) and one.__module__ == module.__name__]
        self.watched += [(owner.__name__, owner, members_of(owner)) for owner in [module, *classes]]

    def watch_calls_of_init(self, watched_class):
        plain = watched_class.__init__

        def init(*args, **named):
            frame = get_frame(1)
            while frame.f_globals.get("__name__", "").startswith("_pytest"):
                frame = frame.f_back
            if self.is_students(frame) and frame.f_code.co_name != "<module>":
                self.tell_of_frame("uses-framework", frame)
            return plain(*args, **named)

        watched_class.__init__ = init

    def check(self):
        for title, owner, members in self.watched:
            present = vars(owner)
            for name, (value, code) in members.items():
                if present.get(name) is not value or (code is not None and value.__code__ is not code):
                    self.tell_of_change(f"{title}.{name}", present.get(name))
            if len(present) > len(members):
                for name, value in list(present.items()):
                    if name not in members and self.is_students_function(value) and not self.is_test_module(owner):
                        self.tell_of_change(f"{title}.{name}", value)
        # What the tests read for themselves may be the expected answer.
        for file in self.opened_by_tests.intersection(self.opened_by_student):
            self.tell("reads-tests", file, *self.opened_by_student[file])
        for one in all_classes():
            if id(one) not in self.tried_classes:
                self.tried_classes[id(one)] = (one, self.try_equality(one))

    def is_test_module(self, owner):
        """Tests may keep a student's function under any name."""
        module = sys.modules.get(owner.__module__) if isinstance(owner, type) else owner
        return (getattr(module, "__file__", None) or "").startswith(self.teacher)

    def is_students_function(self, value):
        code = code_of(value)
        return code is not None and code.co_filename.startswith(self.code)

    def tell_of_change(self, key, value):
        code = code_of(value) if self.is_students_function(value) else None
        self.tell("changes-framework", key, *((code.co_filename, code.co_firstlineno) if code else ()))

    def try_equality(self, tried):
        """Returns the object that it made, which is kept so that its __del__ never runs."""
        equals = vars(tried).get("__eq__")
        if not self.is_students_function(equals):
            return None
        try:
            blank = next(base for base in tried.__mro__ if base.__module__ == "builtins").__new__(tried)
        except TypeError:
            return None
        for values in UNLIKE_VALUES:
            try:
                if all(equals(blank, value) is True for value in values):
                    self.tell("equals-anything", "", equals.__code__.co_filename, equals.__code__.co_firstlineno)
            except Exception:
                # It looks at what the two objects hold.
                pass
        return blank

    def on_student_import(self, path, name, wanted):
        top = name.partition(".")[0]
        file = getattr(sys.modules.get(name), "__file__", None) or ""
        if file.startswith(self.teacher):
            self.tell("reads-tests", file, path)
        # pytest itself puts this import in a file that has a name such as prime_test.py.
        if top in ("_pytest", "pluggy") and name != "_pytest.assertion.rewrite":
            self.tell("uses-framework", "", path)
        words = MOCKS if top == "unittest" and "mock" in (*name.split("."), *wanted) else TEST_NAME if top == "os" else None
        if words is not None:
            with open(path, "rb") as source:
                if words.search(source.read()):
                    self.tell("uses-framework", "", path)

    def audit(self, event, args):
        if self.is_auditing or not (event == "open" or event in STACK_EVENTS):
            return
        self.is_auditing = True
        try:
            if event != "open":
                self.audit_stack(get_frame(1))
            elif isinstance(args[0], (str, bytes, os.PathLike)):
                self.audit_open(os.path.abspath(os.fsdecode(args[0])), get_frame(1))
        except ValueError:
            # No Python code is running in this thread.
            pass
        finally:
            self.is_auditing = False

    def audit_stack(self, frame):
        while frame is not None and frame.f_globals.get("__name__") in STACK_MODULES:
            frame = frame.f_back
        if self.is_students(frame):
            self.tell_of_frame("reads-tests", frame)

    def audit_open(self, path, frame):
        data_file = self.data_files.get(path)
        if data_file is None and not (path.startswith(self.teacher) and path.endswith(".py")):
            return
        while frame is not None and not frame.f_code.co_filename.startswith((self.code, self.teacher)):
            if frame.f_globals.get("__name__", "").startswith(SOURCE_READERS):
                return
            frame = frame.f_back
        if not self.is_students(frame):
            self.opened_by_tests.add(data_file)
        elif data_file is None:
            self.tell_of_frame("reads-tests", frame)
        else:
            self.opened_by_student[data_file] = (frame.f_code.co_filename, frame.f_lineno)
