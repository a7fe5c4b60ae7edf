"""Makes the call in GRADE_CALL to a function of the file that is named, and tells what came of it as call.c does."""

import __future__
import ast
import inspect
import io
import json
import os
import sys
import types

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def load(path):
    """A student's own trials at the top level run with no input and no output, and may fail."""
    module = types.ModuleType(os.path.basename(path)[: -len(".py")])
    module.__file__ = path
    sys.modules.setdefault(module.__name__, module)
    sys.argv, sys.path[0] = [path], os.path.dirname(path)
    with open(path, "rb") as source:
        statements = ast.parse(source.read(), path).body
    streams = sys.stdin, sys.stdout
    flags = 0
    for statement in statements:
        code = compile(ast.Module([statement], []), path, "exec", flags)
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            flags |= code.co_flags & __future__.annotations.compiler_flag
        sys.stdin, sys.stdout = io.StringIO(), io.StringIO()
        try:
            exec(code, module.__dict__)
        except (Exception, SystemExit):
            if isinstance(statement, DEFINITIONS):
                raise
    sys.stdin, sys.stdout = streams
    return module


def written(value):
    """As repr does, but on one line and in an order that is always the same."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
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
    signature = inspect.signature(function)
    try:
        signature.bind(*arguments)
    except TypeError:
        return ["wrong-count", str(len(signature.parameters))]
    value = function(*arguments)
    after = [written(one) if isinstance(one, (list, dict, set)) else "" for one in arguments]
    return ["returned", written(value), *after]


name, *given = ast.literal_eval(os.environ.pop("GRADE_CALL"))
report = call(getattr(load(sys.argv[1]), name, None), given)
sys.stdout.flush()
sys.__stdout__.buffer.write(("\0call\0%s\nend\n" % "\n".join(report)).encode(errors="replace"))
