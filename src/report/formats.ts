import type { Result } from '../shapes/result.js';
import { classroom } from './classroom.js';
import { classroom50 } from './classroom50.js';
import type { ReportFormat, TerminalOptions } from './format.js';
import { gradescope } from './gradescope.js';
import { html } from './html/student-page.js';
import { json } from './json.js';
import { junit } from './junit.js';
import { markdown } from './markdown.js';
import { text } from './text.js';

/** By what `--format` calls each. */
const TABLE = { text, json, junit, gradescope, classroom, markdown, html, classroom50 };

export type Format = keyof typeof TABLE;
export const FORMATS = Object.keys(TABLE) as readonly Format[];

export function reportFormat(name: Format): ReportFormat {
  return TABLE[name];
}

export function isReport(content: string): boolean {
  return Object.values(TABLE).some(({ recognisedBy }) => recognisedBy.test(content));
}

export function render(result: Result, format: Format, options: TerminalOptions = {}): string {
  return TABLE[format].render(result, options);
}
