import type { Result } from '../shapes/result.js';

/** For a platform that records whatever score it is given: why it must get none. Nothing if the score may stand. */
export function whyNoScore({ withheld = [] }: Result): string | undefined {
  const doubt = withheld.find(({ cause }) => cause === 'tampering');
  return doubt && `There is no mark until a teacher has looked, as ${doubt.reason}. Tell the course staff.`;
}
