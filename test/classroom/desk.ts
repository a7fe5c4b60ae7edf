import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { edited, folder, marksOf, read, run } from '../helpers.js';

export const ASSIGNMENT = `version: 1
name: essay
rules: { engine: none }
kit: { student: [main.c] }
manual:
  - name: style
    marks: 25
    rubric:
      - { id: globals, title: Globals are used, marks: -5, rules: [global-variable] }
      - { id: names, title: Names are unclear, marks: -2.5 }
`;
const STARTER = '#include <stdio.h>\n\n// Says hello to whoever runs it.\nint main(void) {\n    return 0;\n}\n';
const MORE = Array.from({ length: 60 }, (_, n) => `// Step ${n}.\n`).join('');
export const workOf = (name) =>
  `// Written for ${name} </div><img src=x onerror=alert(1)>\nint total;\n${edited(STARTER, '0;', 'total++;')}${MORE}`;
export const NAMES = ['ada', 'bea', 'cy', 'dee', 'eli'];
export const POLL = { timeout: 30000 };

/** A class that is marked wholly by hand. */
export async function marked(names = NAMES, { roster, files = {}, assignment = ASSIGNMENT } = {}) {
  const course = folder({ 'assignment.yaml': assignment, 'main.c': STARTER, 'roster.csv': roster ?? '' });
  const source = folder({
    ...Object.fromEntries(names.map((name) => [`${name}/main.c`, workOf(name)])),
    [`${names[0]}/page.html`]: '<script>alert(1)</script>',
    ...files,
  });
  const out = join(folder({ 'secret.txt': 'secret' }), 'marks');
  const rosterFlags = roster ? ['--roster', join(course, 'roster.csv')] : [];
  const command = ['mark', source, '-a', course, '--out', out, '--no-similarity', ...rosterFlags];
  const again = (...flags) => run([...command, ...flags]);
  expect((await again()).exitCode).toBe(0);
  return { course, source, out, again, command };
}

export async function startDesk(out, ...flags) {
  const process = run(['review', out, ...flags], { timeout: 1000000 });
  const desk = { process };
  onTestFinished(() => stop(desk, 'SIGTERM'));
  const [printed] = await once(process.stdout, 'data');
  return Object.assign(desk, { address: printed.toString().trim() });
}

export function stop({ process }, signal) {
  process.kill(signal);
  return process;
}

/** Asks a desk as its page does. */
export async function askDesk({ address }, path, student, put) {
  const url = new URL(address);
  url.pathname = path;
  url.searchParams.set('student', student);
  const response = await fetch(url, put && { method: 'PUT', body: JSON.stringify(put) });
  return { status: response.status, body: response.ok ? await response.json() : await response.text() };
}

export const finals = (out) => Object.fromEntries(Object.values(marksOf(out)).map((row) => [row.student, row.final]));

export function reviewFor(out, name, body, ending = 'yaml') {
  const { submission } = JSON.parse(read(out, 'students', name, 'result.json')).marking;
  mkdirSync(join(out, 'reviews'), { recursive: true });
  const text = `version: 1\nsubmission: ${submission}\ndone: true\n${body}\n`;
  writeFileSync(join(out, 'reviews', `${name}.${ending}`), text);
}
