import { type CaseResult, isFailure, type Result } from '../shapes/result.js';
import type { ReportFormat } from './format.js';
import { type Markup, markup } from './markup.js';
import { caseLines, findingLines } from './plain.js';
import { warningList } from './text.js';

export const junit: ReportFormat = { render: toJunit, recognisedBy: /^<\?xml .*\n<testsuites name=/, ending: '.xml' };

function toJunit(result: Result): string {
  const counts = (cases: readonly CaseResult[]): Markup => {
    const failures = cases.filter(({ verdict }) => isFailure(verdict)).length;
    const skipped = cases.filter(({ verdict }) => verdict !== 'passed').length - failures;
    return markup`tests="${cases.length}" failures="${failures}" errors="0" skipped="${skipped}" time="0"`;
  };
  const findings = [...result.findings.map((finding) => findingLines(finding, result)), warningList(result, true)]
    .map((lines) => lines.join('\n'))
    .join('\n\n')
    .trim();
  const suites = result.parts.map((part, index) => {
    const cases = result.cases.filter((one) => one.part === part.id);
    // Jenkins splits a class name at its last dot.
    const className = [result.assignment, `part${part.id}`].map((piece) => piece.replaceAll('.', '_')).join('.');
    // GitLab ignores a suite's system-out, and shows only the text of a failure.
    const firstFailure = cases.find(({ verdict }) => isFailure(verdict));
    const marks = { score: part.score, max: part.max };
    return markup`  <testsuite name="Part ${part.id}: ${part.title}" ${counts(cases)}>
    <properties>${Object.entries(marks).map(([name, value]) => markup`<property name="${name}" value="${value}"/>`)}</properties>
${cases.map((one) => markup`    <testcase classname="${className}" name="${one.name}" time="0">${outcome(one, result, one === firstFailure ? findings : '')}</testcase>\n`)}${
  index === 0 && findings !== '' && markup`    <system-out>${findings}</system-out>\n`
}  </testsuite>\n`;
  });
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${result.assignment}: ${result.score}/${result.max}" ${counts(result.cases)}>
${suites}</testsuites>
`.source;
}

function outcome(one: CaseResult, { display }: Result, findings: string): Markup | undefined {
  if (one.verdict === 'passed') return undefined;
  if (!isFailure(one.verdict)) return markup`<skipped message="${one.message}"/>`;
  const lines = [...caseLines(one, display), ...(findings === '' ? [] : ['', 'What to fix in the program:', findings])];
  return markup`<failure type="${one.verdict}" message="${one.message}">${lines.join('\n')}</failure>`;
}
