import type { Warning } from '../../shapes/result.js';
import { isAt, isNear } from '../../source/lines.js';
import type { Site } from '../../source/trace/sites.js';
import { type Lead, seenAt } from './leads.js';

interface Meaning {
  /** What gcc and clang say. */
  sign: RegExp;
  message: string;
  cause?: Lead['cause'];
  /** Code with this warning is often right all the same, so it takes a repair there to make it a lead. */
  isDoubtful?: boolean;
  /** It is about the end of the statement that it names. */
  isAtEnd?: boolean;
}

const MEANINGS: readonly Meaning[] = [
  {
    sign: /(expects argument of|specifies) type '[\w ]+\*'.* has type '[^*']+'/,
    message: 'This call needs an address, and it is given a value.',
    cause: {
      hint: 'scanf must know where to put what it reads. Compare this line with an example of scanf in your notes.',
    },
  },
  {
    sign: /(expects argument of|specifies) type|expects a matching|more '%' conversions/,
    message: 'A % in this format does not match the value that goes with it.',
    cause: { hint: 'Each % needs one value of its own type: %d for an int, %c for a char, %f for a float.' },
  },
  {
    sign: /-Wimplicit-fallthrough/,
    message: 'From the end of this case, the program runs on into the next case.',
    cause: {
      fault: 'runs-into-next-case',
      message: 'After one case of a switch, the program also runs the next case.',
      hint: 'A case does not end by itself. Compare the end of this case with the ends of the others.',
    },
    isDoubtful: true,
    isAtEnd: true,
  },
  {
    sign: /assignment (used )?as (truth value|a condition)/,
    message: 'This condition changes a variable. It does not compare it.',
  },
  { sign: /-Wuninitialized/, message: 'It uses a variable that has not been given a value.' },
  { sign: /-Wempty-body/, message: 'The ; on this line ends the statement, so the lines below always run.' },
  {
    sign: /comparison with string literal|-Wstring-compare/,
    message: 'This compares two addresses, and not the letters of the strings.',
  },
  {
    sign: /-Wreturn-(local-addr|stack-address)/,
    message: 'This returns the address of a local variable, which is gone when the function ends.',
  },
  {
    sign: /-Wsizeof-(pointer|array)/,
    message: 'This sizeof gives the size of a pointer, and not of what it points to.',
  },
  {
    sign: /-Wunused-but-set-parameter/,
    message: 'This function changes its own copy of a parameter. The caller does not see the change.',
  },
  { sign: /-Wunused-(value|comparison)/, message: 'This line calculates a value, and then does nothing with it.' },
  {
    sign: /-W(type-limits|tautological|bool-compare)|comparisons like/,
    message: 'This comparison does not do what it seems to do.',
  },
  { sign: /-Wdiv(ision)?-by-zero/, message: 'This divides by 0.' },
  { sign: /-Wmultichar/, message: 'Single quotes hold one character, and these hold more.' },
  {
    sign: /-Wmisleading-indentation/,
    message: 'The indenting shows one thing, and the { } say another.',
    isDoubtful: true,
  },
  {
    sign: /-Wshadow/,
    message: 'This makes a new variable, which hides another one of the same name.',
    isDoubtful: true,
  },
];

/** The warnings that could explain a failure, and that are about these sites. A doubtful one needs a repair beside it. */
export function warningLeads(warnings: readonly Warning[], sites: readonly Site[], repairs: readonly Lead[]): Lead[] {
  return warnings.flatMap((warning) => {
    const covers = (one: Site): boolean =>
      isAt(warning, one) ||
      (warning.file === one.file && one.calls.length > 0 && warning.line > one.line && warning.line <= one.lastLine);
    const site = sites.find(covers);
    const meaning = MEANINGS.find(({ sign }) => sign.test(warning.message));
    if (site === undefined || meaning === undefined) return [];
    const lead = seenAt({ ...site, line: meaning.isAtEnd ? site.lastLine : site.line }, meaning.message);
    const repair = repairs.find((one) => isNear(one, lead));
    if (repair !== undefined)
      return [{ ...repair, line: lead.line, message: lead.message, warning, cause: meaning.cause ?? repair.cause }];
    // With a repair elsewhere, the warning is not about this failure.
    if (meaning.isDoubtful || repairs.length > 0) return [];
    return [{ ...lead, message: `The compiler warns about this line. ${lead.message}`, warning, cause: meaning.cause }];
  });
}
