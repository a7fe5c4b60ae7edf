"""Decides what each import means, so that a student's files and the teacher's can share a name with each other or with a library."""

import ast
import builtins
import importlib.machinery
import os
import sys
import types

# The package under which a student's own helpers are loaded.
OWN = "_student"
find_spec = importlib.machinery.PathFinder.find_spec


class Unwritten:
    """Stands for a name that the student's module lacks, until the file of tests that imports it has loaded."""

    def __init__(self, name):
        self._error = NameError(f"name {name!r} is not defined")

    def __call__(self, *args, **named):
        raise self._error

    def __getattr__(self, name):
        raise AttributeError(name) if name.startswith(("_", "pytest")) else self._error


class Imports:
    def __init__(self, teacher, tests, code, task_modules, preloaded, on_student_import):
        self.teacher, self.code, self.task_modules = teacher, code, task_modules
        self.on_student_import = on_student_import
        self.roots = [code, os.path.join(code, "src")]
        self.libraries = sys.path[1:]
        # No file can take the place of these in a program that is run by itself, either.
        self.fixed = {*preloaded, *sys.builtin_module_names, *task_modules}
        self.own = {}
        # The global names of each file of tests that was given an Unwritten.
        self.importers = []
        self.plain_import = builtins.__import__

        sys.modules[OWN] = types.ModuleType(OWN)
        sys.modules[OWN].__path__ = self.roots
        # The student's folder comes last, so that it stands in for no library that the tests use.
        sys.path[:] = [tests, *self.libraries, *self.roots]
        sys.meta_path.insert(0, self)
        builtins.__import__ = self.import_module

    def find_spec(self, name, path=None, target=None):
        return find_spec(name, self.roots) if name in self.task_modules else None

    def import_module(self, name, globals=None, locals=None, fromlist=(), level=0):
        path = str((globals or {}).get("__file__") or "")
        top = name.partition(".")[0]
        if path.startswith(self.code) and level == 0 and self.is_own_helper(top):
            module = self.plain_import(f"{OWN}.{name}", globals, locals, fromlist, 0)
            return module if fromlist else sys.modules[f"{OWN}.{top}"]
        module = self.plain_import(name, globals, locals, fromlist, level)
        if path.startswith(self.code) and level == 0:
            self.on_student_import(path, name, fromlist or ())
        if fromlist and path.startswith(self.teacher) and top in self.task_modules:
            return self.what_there_is(module, fromlist, globals, sys._getframe(1).f_lineno)
        return module

    def is_own_helper(self, name):
        if name not in self.own:
            spec = None if name in self.fixed else find_spec(name, self.roots)
            # A folder with no __init__.py gives way to a library.
            self.own[name] = spec is not None and (spec.origin is not None or find_spec(name, self.libraries) is None)
        return self.own[name]

    def what_there_is(self, module, wanted, names, line):
        """`from task import a, b` in a file of tests must not cost the tests of a, where only b is missing."""
        if all(one == "*" or hasattr(module, one) for one in wanted):
            return module
        with open(names["__file__"], "rb") as file:
            # Inside a `try` or a function, the tests deal with the error themselves.
            plain_lines = [one.lineno for one in ast.parse(file.read()).body if isinstance(one, ast.ImportFrom)]
        if line not in plain_lines:
            return module
        self.importers.append(names)
        return types.SimpleNamespace(**{one: getattr(module, one, Unwritten(one)) for one in wanted})

    def forget_unwritten(self):
        for names in self.importers:
            for name in [name for name, value in names.items() if isinstance(value, Unwritten)]:
                del names[name]
