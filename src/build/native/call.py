"""Makes the call in GRADE_CALL to a function of the file that is named, and tells what came of it as call.c does."""

# It starts once for each case, so it imports only what Python has built in.
import io
import posix
import sys

ESCAPES = {**{code: "\\x%02x" % code for code in range(32)}, 9: "\\t", 10: "\\n", 34: '\\"', 92: "\\\\"}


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
    if run_quietly(whole, module) is not None:
        load_piecemeal(source, path, module)
    sys.stdin, sys.stdout = streams
    return module


def load_piecemeal(source, path, module):
    """Goes on past a trial that fails, to the functions below it."""
    import __future__
    import ast

    for statement in ast.parse(source, path).body:
        code = compile(ast.Module([statement], []), path, "exec", __future__.annotations.compiler_flag)
        error = run_quietly(code, module)
        if error is not None and isinstance(statement, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)):
            raise error


def run_quietly(code, module):
    """Returns the error that stopped it, if any."""
    sys.stdin, sys.stdout = io.StringIO(), io.StringIO()
    try:
        exec(code, module.__dict__)
    except (Exception, SystemExit) as error:
        return error


def written(value):
    """As repr does, but on one line and in an order that is always the same."""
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
report = call(getattr(load(sys.argv[1]), name, None), given)
sys.stdout.flush()
sys.__stdout__.buffer.write(("\0call\0%s\nend\n" % "\n".join(report)).encode(errors="replace"))
