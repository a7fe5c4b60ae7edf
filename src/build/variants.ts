import { join } from 'node:path';
import { once, uniq } from 'es-toolkit';
import type { Mount } from '../run/bubblewrap.js';
import type { Host } from '../run/host.js';
import { prepareSource } from './prepare.js';
import type { Program } from './program.js';
import { buildSeamed, hasSeams, type Seamed } from './seams.js';
import { buildTraced, type Traced } from './traced.js';

/** The builds of one submission. Each but the first is made when it is first wanted, and is absent where it cannot be. */
export interface Variants {
  asWritten: Program;
  /** Its functions can be replaced by stand-ins. */
  withSeams(): Promise<Seamed | undefined>;
  /** It tells what runs, and takes mutations. */
  traced(): Promise<Traced | undefined>;
  /** It takes these mutations, and has the memory checks of the first. */
  tracedWithChecks(mutations: readonly number[]): Promise<Program | undefined>;
  /** It can go on past a misuse of memory. */
  lenient(): Promise<Program | undefined>;
}

/** Each is built in its own folder of `place`. */
export function variantsOf(asWritten: Program, host: Host, place: Mount): Variants {
  const { source, allocator } = asWritten;
  const folder = (name: string): Mount => ({ source: join(place.source, name), target: join(place.target, name) });
  const withSeams = once(async () => {
    const seamed = source && hasSeams(source) ? await buildSeamed(source, host, folder('seamed')) : undefined;
    return seamed?.program.buildFailure ? undefined : seamed;
  });
  const traced = once(async () => source && buildTraced(source, host, folder('traced')));
  const checked = new Map<string, Promise<Program | undefined>>();
  const tracedWithChecks: Variants['tracedWithChecks'] = async (mutations) => {
    const build = await traced();
    if (build === undefined) return undefined;
    const holders = build.sites.filter((site) => site.mutations.some(({ id }) => mutations.includes(id)));
    const functions = uniq(holders.map(({ inFunction }) => inFunction));
    const program = checked.get(`${functions}`) ?? build.withChecks(folder(`checked-${checked.size}`), functions);
    checked.set(`${functions}`, program);
    return program;
  };
  const lenient = once(async () => {
    if (source === undefined || hasSeams(source) || allocator.kind !== 'sanitizer') return (await withSeams())?.program;
    // With no seams, the sanitizer itself can still be told to go on.
    const built = await prepareSource(source, host, folder('lenient'), () => []);
    return built.buildFailure ? undefined : built;
  });
  return { asWritten, withSeams, traced, tracedWithChecks, lenient };
}
