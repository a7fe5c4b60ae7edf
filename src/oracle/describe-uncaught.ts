import { compact } from 'es-toolkit';
import { LANGUAGES } from '../languages/index.js';
import type { UncaughtError } from '../run/types.js';
import { oneLine, showBytes } from '../shared/text.js';
import { written } from './describe-ending.js';
import type { Description } from './explainer.js';

const DETAIL_SHOWN = 200;

export function describeUncaught({ language, name, detail, at, needsWindow, hasNoStart }: UncaughtError): Description {
  if (needsWindow)
    return {
      fault: 'opens-window',
      message: 'The program tries to open a window, but the grader can only read text.',
      hint: 'The program must read from standard input and print to standard output, as the handout describes.',
    };
  const { hints = [], syntaxErrors } = LANGUAGES.find((known) => known.name === language)?.errors ?? {};
  const hint = hints.find(([sign]) => sign.test(`${name}: ${detail}`))?.[1];
  const error = oneLine(showBytes(hasNoStart ? detail : compact([name, detail]).join(': '), DETAIL_SHOWN));
  if (hasNoStart)
    return { fault: 'uncaught-error', message: `${language} cannot start the program. It says "${error}".`, hint };
  const where = at === undefined ? '' : ` at ${written(at)}`;
  // A syntax error may be in text that the program evaluates, so the words do not say that it is in the source.
  const fault = syntaxErrors?.test(`${name}: ${detail}`) ? 'syntax-error' : 'uncaught-error';
  return { fault, message: `The program stops with an error${where}. The error is "${error}".`, hint };
}
