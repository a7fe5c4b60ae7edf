import { inertInLog } from './github.js';
import { indent, wrap } from './plain.js';
import { type Feedback, hasWords, type TutorFeedback, titleOf } from './statement.js';
import { toText } from './text.js';

export function toFeedbackText(feedback: Feedback): string {
  const { result, statement, tutor, labs = [] } = feedback;
  const width = Math.max(0, ...(statement?.lines.map(([label]) => label.length) ?? []));
  const lines = statement?.lines.map(([label, value]) => `${label.padEnd(width)}  ${value}`);
  const sections = [
    lines && inertInLog(`${[titleOf(feedback), '', ...indent(lines)].join('\n')}\n`),
    hasWords(tutor) && inertInLog(tutorText(tutor)),
    result?.parts.length && toText(result, { total: statement && 'Automatic mark' }),
    ...labs.map((lab) => `${'='.repeat(72)}\n${toFeedbackText(lab)}`),
  ];
  return sections.filter((section) => section).join('\n');
}

function tutorText({ items, summary, comments }: TutorFeedback): string {
  const paragraphs = (text: string): string[] => text.split('\n').flatMap((line) => wrap(line));
  const blocks = [
    items,
    summary === '' ? [] : paragraphs(summary),
    ...comments.map(({ file, line, code, message }) => [
      `${file}${line > 0 ? `:${line}` : ''}: ${code}`.trimEnd(),
      ...indent(paragraphs(message)),
    ]),
  ];
  const shown = blocks.filter((block) => block.length > 0).map((block) => indent(block).join('\n'));
  return `${['From your tutor', ...shown].join('\n\n')}\n`;
}
