"""Makes the call in GRADE_CALL to a function of the file that is named, and tells what came of it as call.c does."""

# It starts once for each case, so it imports only what Python has built in.
import io
import posix
import sys

ESCAPES = {**{code: "\\x%02x" % code for code in range(32)}, 9: "\\t", 10: "\\n", 34: '\\"', 92: "\\\\"}
# The compiler's flag for `from __future__ import annotations`.
LATER_ANNOTATIONS = 0x1000000
# A loop that asks again after an error would never end. This many tries at the end of the input show one.
MOST_READS = 20
# For each top-level statement that asks for input without end: its line, and the line that reads.
SKIPPED = posix.environ.get(b"GRADE_SKIPPED", b"").decode()


class NoInput(io.StringIO):
    """What a student's own trials read. One that will not stop asking is left out, by starting again without it."""

    def __init__(self, path):
        super().__init__()
        self.path, self.reads = path, 0

    def readline(self, *size):
        self.reads += 1
        frames, frame = [], sys._getframe(1)
        while frame is not None and self.reads > MOST_READS:
            frames += [frame] if frame.f_code.co_filename == self.path else []
            frame = frame.f_back
        if frames and sys.stdin is self:
            skipped = "%s %d:%d" % (SKIPPED, frames[-1].f_lineno, frames[0].f_lineno)
            posix.execve(sys.executable, [sys.executable, "-B", __file__, self.path], {**posix.environ, b"GRADE_SKIPPED": skipped})
        return ""

    read = readline


def load(path):
    """A student's own trials at the top level run with no input and no output, and may fail."""
    folder, _, name = path.rpartition("/")
    module = type(sys)(name[: -len(".py")])
    module.__file__ = path
    sys.modules.setdefault(module.__name__, module)
    sys.argv, sys.path[0] = [path], folder
    with open(path, "rb") as file:
        source = file.read()
    whole = compile(source, path, "exec")
    streams = sys.stdin, sys.stdout
    if SKIPPED or run_quietly(whole, module) is not None:
        load_piecemeal(source, path, module)
    sys.stdin, sys.stdout = streams
    return module


def load_piecemeal(source, path, module):
    """Goes on past a trial that fails, to the functions below it."""
    import _ast

    skipped_lines = [int(pair.split(":")[0]) for pair in SKIPPED.split()]
    for statement in compile(source, path, "exec", _ast.PyCF_ONLY_AST).body:
        if any(statement.lineno <= line <= statement.end_lineno for line in skipped_lines):
            continue
        code = compile(_ast.Module([statement], []), path, "exec", LATER_ANNOTATIONS)
        error = run_quietly(code, module)
        if error is not None and isinstance(statement, (_ast.FunctionDef, _ast.ClassDef, _ast.Import, _ast.ImportFrom)):
            raise error


def run_quietly(code, module):
    """Returns the error that stopped it, if any."""
    sys.stdin, sys.stdout = NoInput(module.__file__), io.StringIO()
    try:
        exec(code, module.__dict__)
    except (Exception, SystemExit) as error:
        return error


def written(value):
    """As repr does, but on one line and in an order that is always the same."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (int, float)) and not isinstance(value, bool):
        return (int if isinstance(value, int) else float).__repr__(value)
    if isinstance(value, str):
        return '"%s"' % value.translate(ESCAPES)
    if isinstance(value, dict):
        return "{%s}" % ", ".join(sorted("%s: %s" % (written(key), written(value[key])) for key in value))
    if isinstance(value, (set, frozenset)) and value:
        return "{%s}" % ", ".join(sorted(map(written, value)))
    if isinstance(value, list):
        return "[%s]" % ", ".join(map(written, value))
    if isinstance(value, tuple):
        return "(%s%s)" % (", ".join(map(written, value)), "," if len(value) == 1 else "")
    return " ".join(repr(value).splitlines())


def call(function, arguments):
    if not callable(function):
        return ["missing"]
    try:
        value = function(*arguments)
    except TypeError as error:
        code = getattr(function, "__code__", None)
        if code is None or error.__traceback__.tb_next is not None:
            raise
        return ["wrong-count", str(code.co_argcount)]
    after = [written(one) if isinstance(one, (list, dict, set)) else "" for one in arguments]
    return ["returned", written(value), *after]


name, *given = eval(posix.environ[b"GRADE_CALL"], {"inf": float("inf"), "nan": float("nan")})
if not SKIPPED:
    posix.write(1, b"\0loading ")
function = getattr(load(sys.argv[1]), name, None)
posix.write(1, ("\0loaded%s\0" % "".join(" " + pair.split(":")[1] for pair in SKIPPED.split())).encode())
report = call(function, given)
sys.stdout.flush()
sys.__stdout__.buffer.write(("\0call\0%s\nend\n" % "\n".join(report)).encode(errors="replace"))
