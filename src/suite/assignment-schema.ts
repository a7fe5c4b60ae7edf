import { mapValues } from 'es-toolkit';
import * as z from 'zod';
import { TOPICS } from '../../reference/game.js';
import { ENGINES } from '../../reference/index.js';
import type { Setting, SettingsForm } from '../../reference/settings.js';
import { EVIDENCE_KINDS } from '../shapes/project-evidence.js';
import { amount, fields, flag, formatVersion, name, pattern, text, whole } from './fields.js';
import { keysSchema } from './keyboard.js';
import { leniencyFields } from './leniency-schema.js';
import { rubricSchema, styleSchema } from './style-schema.js';

const list = (about: string) => z.array(text('')).describe(about);
const topics = (about: string) => z.array(z.enum(TOPICS)).describe(about);

const part = fields({
  id: name('What --part calls it.'),
  title: name('Shown in reports.'),
  marks: amount('What the part is worth.', 0, 1000),
  judges: topics('What the part is about, in a game.').default([]),
  carries: topics("Other parts' topics: a mistake in them is carried forward here at no cost.").default([]),
  functions: z
    .array(text('').regex(/^[A-Za-z_]\w{0,99}$/, 'must be the name of a function'))
    .describe('The functions that the student writes for it, with all that they call.')
    .optional(),
  inputs: name('Your program that prints one input for this part, in place of the one under rules.').optional(),
  cpu_seconds: amount('Processor time for one run of its cases.', 0.05, 600).optional(),
  tests: z.array(name('')).describe('Patterns for the unit tests that it takes. * matches anything.').optional(),
});

const limits = fields({
  cpu_seconds: amount('Processor time for one run.', 0.05, 600).default(2),
  cpu_seconds_per_key: amount('Added for each key.', 0, 10).default(0.01),
  wall_seconds: amount(
    'Time for one run, without time spent queueing for a processor. The default is 4, or twice cpu_seconds.',
    0.05,
    600,
  ).optional(),
  wall_seconds_per_key: amount('Added for each key.', 0, 10).default(0.12),
  memory_mb: whole('Resident memory of all the processes of a run.', 8, 16384).default(256),
  output_kb: whole('Standard output of one run, on top of 256 bytes for each key.', 1, 256).default(16),
  files_kb: whole('All that a run writes to its folder.', 64, 65536).default(1024),
  processes: whole('Processes at one time.', 1, 128).default(32),
}).transform((typed) => ({ ...typed, wall_seconds: typed.wall_seconds ?? Math.max(4, 2 * typed.cpu_seconds) }));

const build = fields({
  source: name('The name of the file to look for, or * and an ending. Other files with its ending are accepted too.'),
  entry: pattern('Tells the file that starts the program from the others.').default('\\bmain\\s*\\('),
  always_add: list('Our files, which replace any of the same name.').default([]),
  add_if_missing: list('Our files, for a submission that has none of that name.').default([]),
  stand_ins: name("A source file that watches and replaces the parts' functions.").optional(),
  defines: z.record(z.string().regex(/^\w+$/), text('')).describe('Macros to force to a value.').default({}),
  command: list('The compiler and its arguments. May hold {cc}, {cxx}, {dialect}, {sanitize} and {sources}.').default(
    [],
  ),
  run: list('Starts the result. May hold {folder}, {entry} and {main}.').min(1, 'must name a program'),
});

const hint = fields({
  output: pattern('Matches what a program prints in place of its first frame.'),
  fault: name('The id of the finding.'),
  message: text('What is wrong.'),
  hint: text('What to do next.'),
});

const rounding = z.enum(['completed', 'started', 'exact']);

const late = fields({
  percent_per_hour: amount('What each hour costs, as a percentage of the highest mark.', 0, 100).default(0),
  part_hours: rounding.describe('How part of an hour counts.').default('completed'),
  percent_per_day: amount('What each day costs, in place of percent_per_hour.', 0, 100).optional(),
  part_days: rounding.describe('How part of a day counts. The default is started.').optional(),
  grace_minutes: amount('Work that is no later than this is on time.', 0, 100000).optional(),
  penalty: z
    .enum(['ceiling', 'deduction'])
    .describe('Lowers the highest possible mark (the default), or comes off the mark.')
    .optional(),
});

export const assignmentSchema = fields({
  version: formatVersion,
  name: name('Shown in reports.'),
  rules: z
    .looseObject({ engine: z.enum([...Object.keys(ENGINES), 'program', 'tests', 'none']) })
    .default({ engine: 'none' }),
  arguments: z
    .array(z.enum(['size', 'populate', 'seed']))
    .describe("The order of a game's arguments.")
    .default([]),
  parts: z.array(part).describe('What is marked automatically.').default([]),
  stages: flag(
    "Whether the parts of a teacher's program build on each other, so that one mistake costs one part.",
  ).optional(),
  form_share: amount(
    "What a mistake of form, such as a stray line, costs, as a share of one part. In a game the default is 0.1. Without it, a teacher's program fails the case.",
    0,
    1,
  ).optional(),
  memory_share: amount(
    'What a case keeps when its output is right but it misuses memory, as a share of its marks. The default is 0.',
    0,
    1,
  ).optional(),
  banned: z
    .array(name(''))
    .describe('Functions, headers, modules and constructs that students must not use.')
    .optional(),
  ban_share: amount(
    'What using any of them costs, as a share of the marks. The default is 1, which is all.',
    0,
    1,
  ).optional(),
  limits: limits.prefault({}),
  builds: z.array(build).describe('How to build source. The first that fits is used.').default([]),
  no_frames: z.array(hint).describe('Advice for a program that prints no frame.').default([]),
  kit: fields({
    student: list('Files that `grade init` writes once and never replaces.').default([]),
    refreshed: list('Files that `grade init` keeps up to date.').default([]),
  }).prefault({}),
  manual: z
    .array(
      fields({
        name: name('The column in the roster.'),
        marks: amount('What it is worth.', 0, 1000),
        rubric: rubricSchema.optional(),
        start: z
          .enum(['full', 'zero', '0'])
          .transform((start) => (start === 'full' ? start : ('zero' as const)))
          .describe(
            'Where its rubric starts: at full marks if it has deductions, unless its additions could reach them.',
          )
          .optional(),
      }),
    )
    .describe('Components that a person marks.')
    .default([]),
  evidence: z
    .array(z.enum(EVIDENCE_KINDS))
    .describe('What `grade mark` finds out about each project, for a tutor.')
    .optional(),
  libraries: list('Your jar files, or folders of them, which every project is built with.').optional(),
  style: styleSchema.optional(),
  similarity: flag('Whether `grade mark` compares the submissions. It does by default.').optional(),
  required_files: list('Names that a submission must hold. * matches anything; a last / means a folder.').default([]),
  due: text('The due time, such as 2027-04-23 20:00.').optional(),
  time_zone: text('The zone of times that have no offset, such as Australia/Sydney.').optional(),
  late: late.prefault({}),
});

export type AssignmentFile = z.output<typeof assignmentSchema>;

export const programRulesSchema = fields({
  engine: z.literal('program'),
  reference: name('Your solution: a source file, its folder, or an executable.').default(''),
  file: name('What students call the file that starts the program. Only its language is then accepted.').optional(),
  driver: name("Your file with a main, which calls the student's code.").optional(),
  provided: list("Your headers and helpers, which are built with every student's code.").optional(),
  make: name("Builds with the student's Makefile, which must make the program of this name.")
    .regex(/^\w[\w.-]*(\/\w[\w.-]*)*$/, 'must be the name of a program')
    .optional(),
  inputs: name('Your program that prints one input, given a seed and a size from 1 to 100.').optional(),
  changes: flag('Whether a function that returns a value must also change its arguments as yours does.').optional(),
  checker: name('Your program that says whether an output is right.').optional(),
  ...leniencyFields,
  ignore: leniencyFields.ignore.unwrap().default([]),
  tolerance: amount('How far a number may be from the right one.', 0, 1e9).optional(),
  tolerance_for_whole_numbers: flag(
    'Lets the tolerance apply to whole numbers too, which are otherwise exact.',
  ).optional(),
  exact: flag('Forgives nothing, not even trailing space.').default(false),
});

export const testRulesSchema = fields({
  engine: z.literal('tests'),
  tests: name('The folder of your unit tests.'),
  reference: name('The folder of your solution, which must pass them all.'),
  provided: list('Helpers and data, or folders of them, that students may have.').optional(),
});

export const noRulesSchema = fields({ engine: z.literal('none') });

export function rulesSchema(engine: string, form: SettingsForm): z.ZodObject {
  return fields({ engine: z.literal(engine), ...mapValues(form, settingSchema), keys: keysSchema });
}

function settingSchema(setting: Setting): z.ZodType {
  switch (setting.kind) {
    case 'choice':
      return z.enum(setting.options).describe(setting.about).default(setting.fallback);
    case 'choices':
      return z.array(z.enum(setting.options)).describe(setting.about).default([]);
    case 'text':
      return name(setting.about)
        .regex(/^[ -~]*$/, 'must be one line of plain ASCII')
        .regex(/[a-z]{2}/, 'must hold a word in lower case, so that it cannot be taken for a frame')
        .default(setting.fallback);
    case 'table':
      return z.record(z.string(), whole('', 1, 2 ** 30)).describe(setting.about);
    case 'limit':
      return text(setting.about)
        .refine((typed) => /^(\d+|unlimited)$/.test(typed), 'must be a whole number, or "unlimited"')
        .transform((typed) => (typed === 'unlimited' ? Number.POSITIVE_INFINITY : Number(typed)))
        .default(setting.fallback);
  }
}
