import { join, resolve } from 'node:path';
import { Desk, type DeskOptions } from '../classroom/review/desk.js';
import { serve } from '../classroom/review/server.js';
import { Updater, updateMarks } from '../classroom/review/updater.js';
import { toClassSummary } from '../report/class-summary.js';
import { reasonOf } from '../shared/errors.js';
import { shellQuote } from '../shared/text.js';
import { notify, print } from './terminal.js';

export async function reviewCommand(
  out: string,
  flags: DeskOptions & { port?: number; update?: boolean },
): Promise<void> {
  if (flags.update) return print(toClassSummary((await updateMarks(out, notify)).report));
  const updater = new Updater(resolve(out));
  const desk = new Desk(out, flags, () => updater.request());
  print(`${await serve(desk, updater, flags.port)}\n`);
  notify(`Open that address in a browser. Each change is saved at once in ${join(out, 'reviews')}. Ctrl-C stops.`);
  // Reviews may have been copied in, or an earlier desk killed.
  updater.request();
  process.on('exit', () => {
    try {
      updater.catchUp();
    } catch (error) {
      notify(
        `grade: The reviews are saved, but marks.csv is behind them. ${reasonOf(error)} To catch up, run: grade review ${shellQuote(out)} --update`,
      );
    }
  });
}
