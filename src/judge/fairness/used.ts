import type { Candidate } from '../candidate.js';
import { MAIN } from './owner.js';

/** Those of the parts' functions that the program has and makes use of. One that it only defines holds none of its work. */
export async function usedFunctions(candidate: Candidate): Promise<readonly string[]> {
  const [{ functions }, code] = await Promise.all([candidate.seams(), candidate.code?.()]);
  if (code === undefined) return functions;
  const isUsed = (name: string): boolean =>
    code.sites.some((site) => site.inFunction !== name && site.code.split(/\W+/).includes(name));
  return functions.filter((name) => name === MAIN || isUsed(name));
}
