import { setImmediate } from 'node:timers/promises';

/** A frame of a report that has no symbols. The ledger calls the program's own file `program`. */
const BARE_FRAME = /^( *#\d+ 0x\w+) +\(([^\n()]+)\+(0x[\da-f]+)\).*$/gm;
const SYSTEM_FILE = /^\/(usr\/)?lib/;
/** A program can print any number of lines that look like frames. */
const MOST_ADDRESSES = 2000;

/** Runs addr2line beside the program, and gives what it prints. */
export type LookUp = (args: readonly string[]) => Promise<string>;

/** Puts functions and lines into reports. Each address is looked up once, however many runs report it. */
export class Symbols {
  readonly #known = new Map<string, Promise<string | undefined>>();
  readonly #waiting = new Map<string, { offsets: string[]; places: Promise<string[]> }>();

  constructor(readonly lookUp: LookUp) {}

  async fillIn(report: string, program: string): Promise<string> {
    // Only the sanitizer's own frames tell a free of a literal from any other bad pointer, and they are slow to look up.
    const needsRuntime = /SEGV/.test(report) && !/zero page/.test(report);
    const places = await Promise.all(
      [...report.matchAll(BARE_FRAME)].map(([, , file = '', offset = '']) => {
        if (!SYSTEM_FILE.test(file)) return this.#place(program, offset);
        return needsRuntime && file.includes('libasan') ? this.#place(file, offset) : undefined;
      }),
    );
    return report.replace(BARE_FRAME, (line, start: string) => {
      const place = places.shift();
      return place === undefined ? line : `${start} in ${place}`;
    });
  }

  #place(file: string, offset: string): Promise<string | undefined> | undefined {
    const key = `${file}+${offset}`;
    if (this.#known.has(key) || this.#known.size >= MOST_ADDRESSES) return this.#known.get(key);
    const offsets: string[] = [];
    const batch = this.#waiting.get(file) ?? { offsets, places: this.#lookUpSoon(file, offsets) };
    this.#waiting.set(file, batch);
    const index = batch.offsets.push(offset) - 1;
    const place = batch.places.then((places) => places[index]);
    this.#known.set(key, place);
    return place;
  }

  async #lookUpSoon(file: string, offsets: readonly string[]): Promise<string[]> {
    await setImmediate();
    this.#waiting.delete(file);
    const printed = await this.lookUp(['-f', '-C', '-e', file, ...offsets]);
    return [...printed.matchAll(/(.*)\n(.*)\n/g)].map(([, name, place]) => `${shortName(name ?? '')} ${place}`);
  }
}

/** `int total<int>(std::vector<int> const&)` is `total`. */
function shortName(name: string): string {
  return (
    name
      .replace(/[<([].*/, '')
      .split(' ')
      .at(-1) || '??'
  );
}
