import * as z from 'zod';
import { text } from './fields.js';

/** An assignment's rules and a single case can both have these. */
export const leniencyFields = {
  ignore: z
    .array(z.enum(['case', 'blank_lines', 'white_space', 'order', 'exit_code', 'prompts', 'files']))
    .describe('What else to forgive, beside trailing space and line ends.')
    .optional(),
  ignore_characters: text('These characters are left out before outputs are compared.').optional(),
  only_characters: text('Only these characters, and line ends, are compared.').optional(),
};

export type Forgiven = z.output<z.ZodObject<typeof leniencyFields>>;
