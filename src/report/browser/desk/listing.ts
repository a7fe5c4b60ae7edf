import type { Listing, Span } from '../../../shapes/review.js';
import { element } from '../dom.js';
import type { Sitting } from './sitting.js';

/** A row for each line, with the grader's remarks below it. Row 0 is for comments on the whole file. */
export function rowsOf({ student, mask }: Sitting, file: string, listing: Listing | undefined): HTMLElement[] {
  const lines = listing?.kind === 'text' ? listing.lines : [];
  const starter = new Set(listing?.kind === 'text' ? listing.starter : []);
  const isProse = ([, kind]: Span): boolean => kind === 'comment' || kind === 'string';
  // The server colours only source that it could parse. With no colours, it is not known what is a comment.
  const isColoured = lines.some((spans) => spans.some(([, kind]) => kind === 'keyword'));
  const codeIn = (spans: readonly Span[]): string => spans.map((span) => (isProse(span) ? '' : span[0])).join('');
  const identifiers = new Set(isColoured ? lines.flatMap((spans) => codeIn(spans).match(/\w+/g) ?? []) : []);
  const firstCode = isColoured ? lines.findIndex((spans) => /^\s*(?!#|import |package )\S/.test(codeIn(spans))) : 10;
  const rows = [[], ...lines].map((spans, line) => {
    const shown = spans.map((span) => {
      const [text, kind] = span;
      const masked = mask(text, { isCode: isColoured && !isProse(span), identifiers, isHeader: line <= firstCode });
      return kind ? element('span', { className: `t-${kind}` }, masked) : masked;
    });
    const row = element('div', { className: starter.has(line) ? 'line starter' : 'line' }, ...shown);
    row.dataset.line = String(line || '');
    return row;
  });
  for (const { kind, rule, file: where, line, message } of student.remarks) {
    const label = kind !== 'finding' && element('b', {}, `${rule ?? kind}: `);
    if (where === file) rows[line]?.append(element('div', { className: `remark ${kind}` }, label, mask(message)));
  }
  return rows;
}
