import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { stringify } from 'yaml';
import * as z from 'zod';
import type { Review } from '../../shapes/review.js';
import { reasonOf } from '../../shared/errors.js';
import { isSystemClutter, removeDrafts, statOf, writeAtomically } from '../../shared/files.js';
import { readYaml } from '../../suite/yaml.js';
import { withLockSync } from '../locks.js';

export const REVIEWS = 'reviews';

const words = z
  .string()
  .nullish()
  .transform((text) => text ?? '');
// A file gives every value as text, and the page as what it is.
const number = z
  .union([z.number(), z.string()], { error: 'must be a number' })
  .transform((value) => String(value).trim().replace(',', '.'))
  .refine((typed) => typed !== '', { error: 'is empty. Give a number, or remove it', abort: true })
  .refine((typed) => !typed.includes('/'), { error: 'must be the number alone, such as 18 for 18/25', abort: true })
  .refine((typed) => /^\+?(\d+\.?\d*|\.\d+)$/.test(typed), 'must be a number that is not negative')
  .transform(Number);
const yesOrNo = z.union([z.boolean(), z.stringbool()], { error: 'must be true or false' });
const known = { error: 'Remove it, or correct its name' };

export const reviewSchema: z.ZodType<Review> = z.strictObject(
  {
    version: z.literal([1, '1']).transform(() => 1 as const),
    student: words,
    submission: z.string(),
    tutor: words,
    done: yesOrNo.default(false),
    components: z
      .record(
        z.string(),
        z.strictObject(
          {
            items: z.array(z.string()).default([]),
            mark: number.optional(),
          },
          known,
        ),
      )
      .default({}),
    comments: z
      .array(
        z.strictObject(
          {
            file: z.string(),
            line: number,
            code: words,
            text: words,
            component: z.string().optional(),
            item: z.string().optional(),
            by_hand: yesOrNo.optional(),
          },
          known,
        ),
      )
      .default([]),
    summary: words,
    notes: words,
  },
  known,
);

export type StoredReview = { review: Review; unreadable?: undefined } | { review?: undefined; unreadable: string };

export function readReview(out: string, key: string): StoredReview | undefined {
  const path = pathOf(out, key);
  if (statOf(path) === undefined) return undefined;
  try {
    return { review: readYaml(path, reviewSchema).value };
  } catch (error) {
    return { unreadable: reasonOf(error).replace(path, join(REVIEWS, basename(path))) };
  }
}

/** Differs whenever the file does, whoever changed it. */
export function revisionOf(out: string, key: string): string {
  const path = pathOf(out, key);
  return statOf(path)?.isFile() ? hashOf(readFileSync(path)) : '';
}

/** Writes only over the revision that the writer saw, under the lock. Returns the new one, or nothing when it refuses. */
export function saveReview(out: string, key: string, review: Review, seen: string): string | undefined {
  const said = Object.entries(review).filter(
    ([, value]) => value !== '' && !(Array.isArray(value) && value.length === 0),
  );
  const text = stringify(Object.fromEntries(said), { lineWidth: 0, aliasDuplicateObjects: false });
  const [before, after] = [revisionOf(out, key), hashOf(text)];
  // A save whose answer was lost comes again.
  if (before === after) return after;
  if (before !== seen) return undefined;
  writeAtomically(pathOf(out, key), text, { outlastsPowerCut: true });
  removeDrafts(join(out, REVIEWS));
  return after;
}

/** Files among the reviews that are no present student's, such as a shared folder's conflicted copy. */
export function strayReviews(out: string, keys: ReadonlySet<string>): string[] {
  const used = new Set([...keys].map((key) => basename(pathOf(out, key))));
  return reviewFiles(out).filter((name) => !used.has(name));
}

/** Brings a shard's reviews along. Returns the names of those that differ from one that is already there. */
export function copyReviews(from: string, to: string): string[] {
  const isClash = (name: string): boolean => {
    const bytes = readFileSync(join(from, REVIEWS, name));
    const present = pathOf(to, name.replace(/\.ya?ml$/, ''));
    if (statOf(present)) return !readFileSync(present).equals(bytes);
    writeAtomically(join(to, REVIEWS, name), bytes);
    return false;
  };
  return withLockSync({ out: to, of: 'reviews' }, () => reviewFiles(from).filter(isClash));
}

/** An editor may have given it the ending .yml. */
export function pathOf(out: string, key: string): string {
  const [usual, short] = [join(out, REVIEWS, `${key}.yaml`), join(out, REVIEWS, `${key}.yml`)];
  return statOf(usual) === undefined && statOf(short) !== undefined ? short : usual;
}

function reviewFiles(out: string): string[] {
  const names = statOf(join(out, REVIEWS))?.isDirectory() ? readdirSync(join(out, REVIEWS)) : [];
  return names.filter((name) => /\.ya?ml(\.txt)?$/i.test(name) && !isSystemClutter(name)).sort();
}

function hashOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}
