import type { ReportFormat } from './format.js';

export const json: ReportFormat = {
  render: toJson,
  recognisedBy: /^\{\s*"version": 1,\s*"assignment": /,
  ending: '.json',
};

/** Still the same JSON, but with nothing in it that a terminal or a CI log would obey. */
export function toJson(value: unknown): string {
  const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\u2028\u2029]|#(?=#\[)/g, unicodeEscape)}\n`;
}
