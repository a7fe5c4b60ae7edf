import type { Failure, Frame } from '../../../project/events.js';
import { LACKS_NAME_HINT, UNWRITTEN_HINT } from '../../../project/framework.js';

const MAIN_HINT =
  'This line runs as soon as a test imports your file. Put the main program under: if __name__ == "__main__":';

export function hintFor({ name, message }: Failure, own: readonly Frame[]): string | undefined {
  if (name === 'NotImplementedError') return UNWRITTEN_HINT;
  const isInImport = own.at(-1)?.inFunction === '<module>';
  if (isInImport && (name === 'SystemExit' || /reading from stdin/.test(message))) return MAIN_HINT;
  const lacksName =
    /^(Name|Import|ModuleNotFound)Error$/.test(name) ||
    (/ has no attribute /.test(message) && !/NoneType/.test(message));
  return own.length === 0 && lacksName ? LACKS_NAME_HINT : undefined;
}
