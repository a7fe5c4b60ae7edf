import type { Result } from '../shapes/result.js';
import { toClassroom } from './classroom.js';
import { toClassroom50 } from './classroom50.js';
import { toGradescope } from './gradescope.js';
import { toStudentPage } from './html/student-page.js';
import { toJson } from './json.js';
import { toJunit } from './junit.js';
import { toMarkdown } from './markdown.js';
import { type TextOptions, toText } from './text.js';

export const FORMATS = ['text', 'json', 'junit', 'gradescope', 'classroom', 'markdown', 'html', 'classroom50'] as const;
export type Format = (typeof FORMATS)[number];

const RENDERERS: Readonly<Record<Format, (result: Result, options: TextOptions) => string>> = {
  text: toText,
  json: (result) => toJson(result),
  junit: toJunit,
  gradescope: (result) => toGradescope(result),
  classroom: toClassroom,
  classroom50: (result) => toClassroom50(result, process.env),
  markdown: toMarkdown,
  html: (result) => toStudentPage(result),
};

/** Text that each format always has. */
const SIGNS: Readonly<Record<Format, RegExp>> = {
  text: /^Total for .* [\d.]+\/[\d.]+$/m,
  json: /^\{\s*"version": 1,\s*"assignment": /,
  junit: /^<\?xml .*\n<testsuites name=/,
  gradescope: /"stdout_visibility": "hidden"/,
  classroom: /^eyJ2ZXJzaW9uIjox[\w+/=]+\n$/,
  classroom50: /"schema": "classroom50\/result\//,
  markdown: /^\| Part \| Mark \| Cases \|$/m,
  html: /--ink: #\w+; --faint: /,
};

export function isReport(text: string): boolean {
  return FORMATS.some((format) => SIGNS[format].test(text));
}

/** The options affect the text format only. */
export function render(result: Result, format: Format, options: TextOptions = {}): string {
  return RENDERERS[format](result, options);
}
