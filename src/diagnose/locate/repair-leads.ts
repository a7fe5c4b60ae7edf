import { siteOfChange } from '../../judge/repair/candidates.js';
import type { Repair } from '../../judge/repair/proof.js';
import { count } from '../../shared/text.js';
import type { MutationKind } from '../../source/trace/sites.js';
import type { Lead } from './leads.js';

const MISSING = 'Something is missing after this line.';
const CONDITION = 'The mistake is in this condition, or in the code that it controls.';
const NEXT = 'The mistake is in what the program does after this line.';

/** These say what kind of thing to look for. None tells the change. */
const REASONS: Readonly<Partial<Record<MutationKind, string>>> = {
  'zeroed-block': 'The program reads this new memory before it puts values in it.',
  'larger-block': 'This memory is too small for what the program puts in it.',
  'compared-as-text': 'This compares two addresses, and not the letters of the strings.',
  'moved-into-loop': 'The mistake is at the end of this loop.',
  'result-kept': 'This call returns a value, and the value is lost.',
  'swapped-with-next': 'The mistake is in this line, or in the one after it.',
  unshared: 'After this line, two pointers point to the same string.',
  'copied-result': 'The string that this returns has no memory of its own.',
  'added-guard': CONDITION,
  'added-break': NEXT,
  'added-exit': NEXT,
  'added-reset': NEXT,
  'added-free': MISSING,
  'added-statement': NEXT,
};

const HINTS: Readonly<Partial<Record<MutationKind, string>>> = {
  'larger-block':
    'Work out how many bytes you need. A string needs room for its \\0, and a pointer is not the same size as the thing that it points to.',
  'zeroed-block': 'New memory from malloc can hold any values. Set each part of it before you read it.',
  unshared: 'Copying a pointer does not copy the string. If you free it through one pointer, it is gone for both.',
};

export function repairLead(repair: Repair): Lead {
  const { site, mutation, mended } = repair;
  const { file, line, inFunction } = siteOfChange(repair);
  const unset = mutation.name && `${mutation.name} is made here with no value, and is used before it gets one.`;
  const hint = HINTS[mutation.change];
  return {
    file,
    line,
    inFunction,
    basis: 'repair',
    message: unset || (REASONS[mutation.change] ?? (site.kind === 'test' ? CONDITION : 'The mistake is on this line.')),
    evidence: `On a copy, one small change here put ${count(mended.size, 'case')} right, and broke none.`,
    cause: hint === undefined ? undefined : { hint },
  };
}
