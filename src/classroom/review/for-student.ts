import { join } from 'node:path';
import { sum } from 'es-toolkit';
import { linesOf } from '../../marking/sources.js';
import type { TutorFeedback } from '../../report/statement.js';
import { type Choice, type Component, EVIDENCE_FILE, markOf, type Review } from '../../shapes/review.js';
import { byCodePoint, oneLine, roundMark, visible } from '../../shared/text.js';
import type { Work } from '../work.js';

/** The part of a finished review that its student reads: never the notes, nor who wrote it. */
export function forStudent(review: Review, components: readonly Component[], work: Work | undefined): TutorFeedback {
  const comments = review.comments
    .filter(({ text }) => text.trim() !== '')
    .sort((left, right) => byCodePoint(left.file, right.file) || left.line - right.line);
  const commented = work?.files.filter((file) => comments.some((one) => one.file === file && one.line > 0)) ?? [];
  return {
    items: components.flatMap((component) => itemLines(component, review.components[component.name])),
    summary: visible(review.summary.trim()),
    comments: comments.map(({ file, line, code, text }) => ({
      file: file === EVIDENCE_FILE ? 'The whole project' : oneLine(file),
      line,
      code: oneLine(code),
      message: visible(text.trim()),
    })),
    sources: commented.map((file) => ({ file: oneLine(file), lines: linesOf(join(work?.folder ?? '', file)) })),
  };
}

/** With where they start from and where they stop, so that the student can add them up. */
function itemLines(component: Component, choice: Choice | undefined): string[] {
  const { name, marks, rubric = [], start } = component;
  const ticked = rubric.filter(({ id }) => choice?.items.includes(id));
  const named = (lines: readonly string[]): string[] => lines.map((line) => oneLine(`${name}: ${line}`));
  if (ticked.length === 0) return [];
  // A typed mark replaces the items' worth, which would then not add up.
  if (choice?.mark !== undefined)
    return named([...ticked.map(({ title }) => title), `your tutor chose ${choice.mark} for ${name} as a whole`]);
  const first = start === 'full' ? marks : 0;
  const total = roundMark(first + sum(ticked.map((item) => item.marks)));
  const mark = markOf(component, choice);
  return named([
    `starts from ${first}`,
    ...ticked.map((item) => `${item.title} (${item.marks > 0 ? '+' : ''}${item.marks})`),
    ...(total === mark ? [] : [`that makes ${total}, but the mark stops at ${mark}`]),
  ]);
}
