import { expect, test } from 'vitest';
import { forPython } from '../../src/languages/python/encoding.js';
import { pythonImports } from '../../src/languages/python/imports.js';
import { includedFiles } from '../../src/shared/source-text.js';

test('only an import statement of Python names a module', () => {
  const text =
    '# import notes\n"""\nimport doc\n"""\nimport a, b as solution\nfrom c.d import (e,\n f)\nif x: import g\nprint("import h", inputs)\n';
  const names = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'notes', 'doc', 'solution', 'inputs'];
  expect(names.filter((name) => pythonImports(text).has(name)).join('')).toBe('abcdefg');
});

test('an include in a comment is none', () => {
  expect(includedFiles('#include <a.h>\n/*\n#include "b.h"\n*/\n// #include "c.h"\n # include "d.h" // /*\n')).toEqual([
    'a.h',
    'd.h',
  ]);
});

test('a Python file that declares its encoding stays as it is, and any other becomes UTF-8', () => {
  const declared = Buffer.from('#!/usr/bin/python3\n# -*- coding: cp1252 -*-\nprint("25\xb0C")\n', 'latin1');
  expect(forPython(declared)).toEqual(declared);
  expect(forPython(Buffer.from('\ufeff# coding: utf-16\nx = "°"\n', 'utf16le')).toString()).toBe(
    '# coding: utf-8\nx = "°"\n',
  );
});
