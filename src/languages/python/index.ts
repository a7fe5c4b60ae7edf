import type { Language } from '../language.js';
import { forPython } from './encoding.js';
import { errors } from './errors.js';
import { grammar } from './grammar.js';
import { imports } from './imports.js';
import { mutants } from './mutants.js';
import { PYTEST } from './pytest/pytest.js';
import { withQuickStart } from './quick-start.js';
import { toolchain } from './toolchain.js';

const LONG_STRING = /("""|'{3})[\s\S]*?\1/g;
/** A line at the top level that is no definition, import or constant. */
const ACTION = /^(?!(def|class|import|from)\b|\w+\s*=[^(\n]*$)[A-Za-z_]/m;

export const python: Language = {
  name: 'Python',
  endings: ['.py'],
  recipe: () => ({ entry: '__main__', command: [], run: ['python3', '-B', '{entry}'] }),
  probe: () => 'if __name__ == "__main__":\n    print("right")\n',
  startCost: 2,
  files: {
    imports,
    stagedAs: ({ bytes }) => forPython(bytes),
    areModules: true,
    actsWhenRun: (text) => ACTION.test(text.replace(LONG_STRING, '')),
  },
  toolchain,
  quickRun: withQuickStart,
  errors,
  printsError: 'print(..., file=sys.stderr)',
  calls: {
    runtime: ['src/languages/python/native/call.py'],
    launcher: 'grade-call.py',
    definesAny: (text, functions) => functions.some((name) => new RegExp(`^def\\s+${name}\\s*\\(`, 'm').test(text)),
    whereMainGoes: 'Put your main program under: if __name__ == "__main__":',
  },
  grammar,
  mutants,
  tests: PYTEST,
};
