import type { Warning } from '../../shapes/result.js';
import { isAt, type Lead, leadAt } from './leads.js';
import type { Suspect } from './suspects.js';

interface Meaning {
  /** What gcc and clang say. */
  sign: RegExp;
  message: string;
  cause?: Lead['cause'];
  /** Code with this warning is often right all the same, so it takes other evidence to make it a lead. */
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

export interface WarningLead extends Lead {
  isDoubtful: boolean;
}

/** The warnings that could explain a failure, and that are about code which ran in the example. The likeliest come first. */
export function warningLeads(warnings: readonly Warning[], suspects: readonly Suspect[]): WarningLead[] {
  return suspects.flatMap(({ site }) => {
    const covers = (warning: Warning): boolean =>
      isAt(warning, site) ||
      (warning.file === site.file &&
        site.calls.length > 0 &&
        warning.line > site.line &&
        warning.line <= site.lastLine);
    return warnings.filter(covers).flatMap((warning) => {
      const meaning = MEANINGS.find(({ sign }) => sign.test(warning.message));
      if (meaning === undefined) return [];
      const { message, cause, isDoubtful = false } = meaning;
      const line = meaning.isAtEnd ? site.lastLine : site.line;
      return [{ ...leadAt({ ...site, line }, message), warning, cause, isDoubtful }];
    });
  });
}
