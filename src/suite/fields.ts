import * as z from 'zod';

// The YAML reader gives only text. `typedAs` tells an editor what it will see in its place, for the JSON Schemas.

export const text = (about: string): z.ZodString =>
  z.string().meta({ description: about, typedAs: ['string', 'number', 'boolean'] });

export const name = (about: string): z.ZodString =>
  text(about).trim().min(1, 'must not be empty').max(200, 'must be at most 200 characters');

export const amount = (about: string, least: number, most: number): z.ZodType<number, string> =>
  z
    .string()
    .trim()
    .refine(
      (typed) => /^(\d+(\.\d+)?|\.\d+)(e-?\d+)?$/i.test(typed) && Number(typed) >= least && Number(typed) <= most,
      `must be a number from ${least} to ${most}`,
    )
    .meta({ description: about, typedAs: ['number', 'string'] })
    .transform(Number);

export const whole = (about: string, least: number, most: number): z.ZodType<number, string> =>
  amount(about, least, most).refine(Number.isInteger, 'must be a whole number');

export const flag = (about: string): z.ZodType<boolean, string> =>
  z
    .string()
    .refine((typed) => /^(true|false|yes|no|on|off|y|n)$/i.test(typed), 'must be true or false')
    .meta({ description: about, typedAs: ['boolean', 'string'] })
    .transform((typed) => /^(true|yes|on|y)$/i.test(typed));

export const pattern = (about: string): z.ZodString =>
  text(about).refine((typed) => {
    try {
      return new RegExp(typed) instanceof RegExp;
    } catch {
      return false;
    }
  }, 'must be a regular expression');

/** Data that lies in a file of its own. `executable` overrides the file's run bit, which a copy can lose. */
export interface DataSource {
  from: string;
  executable?: boolean;
}

/** Text, `{ base64: ... }` for what is not text, or `{ from: PATH }`. The first two are read as one character for each byte. */
export const bytes = (about: string): z.ZodType<string | DataSource, unknown> =>
  z
    .union([
      text(''),
      fields({ base64: z.string().regex(/^[A-Za-z0-9+/\s]*=?=?\s*$/, 'must be in base64') }),
      fields({
        from: name('The path of a file, from the folder of this one.'),
        executable: flag('Whether the program can run it. The default is as the file has it.').optional(),
      }),
    ])
    .describe(about)
    .transform((typed) => {
      if (typeof typed === 'string') return Buffer.from(typed).toString('latin1');
      return 'base64' in typed ? Buffer.from(typed.base64, 'base64').toString('latin1') : typed;
    });

export const formatVersion: z.ZodOptional<z.ZodString> = text('The version of this file format.')
  .refine((typed) => typed === '1', 'is newer than this grader can read. Update grade')
  .optional();

/** Refuses unknown names, so that a misspelt field cannot silently change a mark. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? `Use one of: ${Object.keys(shape).join(', ')}` : undefined),
  });
}
