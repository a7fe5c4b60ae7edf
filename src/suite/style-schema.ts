import * as z from 'zod';
import { SIGN_IDS } from '../shapes/project-evidence.js';
import { RULE_IDS, STYLE_DEFAULTS } from '../source/style/settings.js';
import { fields, flag, name, text } from './fields.js';

const limitOrFlag = (limit: number) =>
  text(`A limit (${limit}), or off.`)
    .regex(/^([1-9]\d{0,3}|true|false|yes|no|on|off)$/i, 'must be a whole number, on or off')
    .transform((typed) => (/\d/.test(typed) ? Number(typed) : /^(true|yes|on)$/i.test(typed)));

const tuning = fields(
  Object.fromEntries(
    Object.entries(STYLE_DEFAULTS).map(([id, usual]) => [
      id,
      (typeof usual === 'number' ? limitOrFlag(usual) : flag(`It is ${usual ? 'on' : 'off'} by default.`)).optional(),
    ]),
  ),
);

export const styleSchema = z
  .union([flag('').transform((isOn) => (isOn ? {} : (false as const))), tuning])
  .describe('Tunes the rules of `grade style`, or is off.');

export const rubricSchema = z
  .array(
    fields({
      id: name('What reviews call it. Give one if you may change the title.').optional(),
      title: name('What the tutor ticks, and the student reads.'),
      marks: text('What it adds, or with a minus sign what it takes off.')
        .trim()
        .regex(/^[-+]?\d{1,4}(\.\d+)?$/, 'must be a number, such as 5 or -1.5')
        .transform(Number),
      rules: z.array(z.enum(RULE_IDS)).describe('The style rules that suggest it.').default([]),
      evidence: z.array(z.enum(SIGN_IDS)).describe('The signs in the evidence that suggest it.').optional(),
    }).transform(({ id, ...item }) => ({ id: id ?? item.title, ...item })),
  )
  .refine((items) => new Set(items.map(({ id }) => id)).size === items.length, 'must not list an item twice')
  .describe('The items of `grade review`.');
