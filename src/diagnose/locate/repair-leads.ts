import type { MutationKind, Site } from '../../source/trace/sites.js';
import { isNear, type Lead, leadAt } from './leads.js';
import { COUNT_THE_BYTES } from './memory.js';
import type { Repair } from './repairs.js';

/** How often a change is the very one that was needed, and not one that only hides the mistake. */
const LIKELIHOOD: Readonly<Record<MutationKind, number>> = {
  'off-by-one': 1,
  'other-variable': 0.9,
  'other-operator': 1,
  'swapped-names': 1,
  'always-false': 0.7,
  'always-true': 0.7,
  negated: 0.9,
  'zeroed-block': 1.1,
  'larger-block': 1.3,
  'compared-as-text': 1.3,
  'moved-into-loop': 1,
  'result-kept': 1.2,
  removed: 0.75,
  'swapped-with-next': 0.85,
  'reversed-loop': 1.1,
  repeated: 0.9,
  initialised: 1.3,
  unshared: 1.3,
  'added-break': 0.9,
  'added-exit': 0.9,
  'added-reset': 0.85,
  'added-free': 0.9,
  'added-statement': 0.8,
};
/** What each other repair close by adds. One mistake can mostly be undone in several ways. */
const SUPPORT = 0.15;
const MISSING = 'A statement seems to be missing near here. Which variable should change now?';

/** These say where to look and what kind of thing to look for. None tells the change. */
const REASONS: Readonly<Partial<Record<MutationKind, string>>> = {
  'zeroed-block': 'The program reads this new memory before it puts values in it.',
  'larger-block': 'This memory is too small for what the program puts in it.',
  'compared-as-text': 'This compares two addresses, and not the letters of the strings.',
  'moved-into-loop': 'A loop ends here. Check which lines are inside it, and which come after it.',
  'result-kept': 'This call returns a value, and the value is lost.',
  removed: 'This line seems to run when it should not.',
  'swapped-with-next': 'The lines around here seem to be in the wrong order.',
  'reversed-loop': 'This loop seems to do its work in the wrong order.',
  repeated: 'This code seems to stop before its work is finished.',
  unshared: 'After this line, two pointers point to the same string.',
  'added-break': 'The program goes on after this line. Check what runs next.',
  'added-exit': 'The program goes on after this line. Check what runs next.',
  'added-reset': MISSING,
  'added-free': MISSING,
  'added-statement': MISSING,
};

const CAUSES: Readonly<Partial<Record<MutationKind, Lead['cause']>>> = {
  'larger-block': { hint: COUNT_THE_BYTES },
  'zeroed-block': { hint: 'New memory from malloc can hold any values. Set each part of it before you read it.' },
  unshared: {
    hint: 'Copying a pointer does not copy the string. If you free it through one pointer, it is gone for both.',
  },
};

export function likeliest(repairs: readonly Repair[]): Repair | undefined {
  const weighed = repairs.map((repair) => {
    const neighbours = repairs.filter((other) => isNear(placeOf(other), placeOf(repair)));
    return { repair, weight: weightOf(repair) * (1 + SUPPORT * Math.log(neighbours.length)) };
  });
  return weighed.sort((left, right) => right.weight - left.weight)[0]?.repair;
}

export function weightOf({ suspect, mutation, fixed, tried, broken }: Repair): number {
  const quality = (fixed / tried) ** 2 * (1 - broken) ** 3;
  return LIKELIHOOD[mutation.change] * quality * suspect.prior * (0.6 + 0.4 * suspect.contrast.weight);
}

export function repairLead(repair: Repair): Lead {
  const { suspect, mutation, fixed, tried } = repair;
  const unset = mutation.name && `${mutation.name} is made here with no value, and is used before it gets one.`;
  const reason = unset || (REASONS[mutation.change] ?? reasonAt(suspect.site));
  const evidence = `On a copy, one small change here made ${fixed} of ${tried} failing runs pass.`;
  return { ...leadAt(placeOf(repair), reason, evidence), cause: CAUSES[mutation.change] };
}

/** What is missing after a loop or an `if` is missing at its end. */
export function placeOf({ suspect: { site }, mutation }: Pick<Repair, 'suspect' | 'mutation'>): Site {
  return /^(added|moved)/.test(mutation.change) ? { ...site, line: site.lastLine } : site;
}

function reasonAt({ kind, code }: Site): string {
  if (kind === 'loop test' || code === 'for') return 'This loop seems to start or stop at the wrong place.';
  return kind === 'test' ? 'This condition seems to give the wrong answer.' : 'This line seems to use a wrong value.';
}
