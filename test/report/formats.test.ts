import { join } from 'node:path';
import { sum } from 'es-toolkit';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { FORMATS, grade, render } from '../../src/index.js';
import { roundMark } from '../../src/shared/text.js';
import { compileWithKit, ECHO_CASE, edited, file, folder, KIT, read, run, SMALL_SUITE, sourceOf } from '../helpers.js';
import { hostileProgram } from './hostile.js';

const LISTS_ELEMENTS = `import json, sys, xml.etree.ElementTree as tree
root = tree.parse(sys.stdin.buffer)
print(json.dumps([dict(one.attrib, text="".join(one.itertext())) for one in root.iterfind(sys.argv[1])]))`;
const xpath = async (input, path) =>
  JSON.parse((await execa('python3', ['-c', LISTS_ELEMENTS, path], { input })).stdout);
const decoded = (value) => JSON.parse(Buffer.from(value, 'base64').toString());
const commandsIn = (log) => log.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));

describe('every format gives the same mark', async () => {
  const result = await grade(compileWithKit(sourceOf('real/two-faults.c')));

  test.each(['text', 'markdown', 'html'])('%s', (format) =>
    expect(render(result, format)).toContain(`${result.score}/75`),
  );

  test('junit, as a real XML parser reads it', async () => {
    const xml = render(result, 'junit');
    const scores = await xpath(xml, './/property[@name="score"]');
    expect(roundMark(sum(scores.map(({ value }) => Number(value))))).toBe(result.score);
    expect(await xpath(xml, './/testcase[failure]')).toHaveLength(
      result.cases.filter(({ verdict }) => verdict !== 'passed').length,
    );
    expect(await xpath(xml, './/testcase')).toHaveLength(result.cases.length);
  });

  test('gradescope, whose tests add up and keep hidden cases hidden', () => {
    const { score, tests, output_format } = JSON.parse(render(result, 'gradescope'));
    const total = (field) => roundMark(sum(tests.map((one) => one[field])));
    expect([score, total('score'), total('max_score'), output_format]).toEqual([
      result.score,
      result.score,
      75,
      'text',
    ]);
    expect(tests.map(({ visibility }) => visibility === 'after_published')).toEqual(
      result.cases.map(({ hidden }) => hidden),
    );
  });

  test('gradescope does not print the total that it withholds, and GitLab is shown the diagnosis', async () => {
    const outputOf = (one) => JSON.parse(render(one, 'gradescope')).output;
    expect(outputOf(result)).toContain('merges twice');
    expect(outputOf(result)).not.toMatch(/\d\/(75|30)|\(hidden/);
    expect(outputOf({ ...result, cases: result.cases.filter(({ hidden }) => !hidden) })).toContain(
      `${result.score}/75`,
    );
    expect((await xpath(render(result, 'junit'), './/failure'))[0].text).toContain('merges twice');
  });

  test('classroom', () => {
    const value = decoded(render(result, 'classroom'));
    expect(value).toMatchObject({ version: 1, status: 'fail', max_score: 75 });
    expect(roundMark(sum(value.tests.map(({ score }) => score)))).toBe(result.score);
  });
});

describe("a program's output stays text", async () => {
  const result = await grade(hostileProgram, { cases: file('cases.yaml', ECHO_CASE), exact: true });

  test.each(FORMATS)('in %s', (format) => {
    const rendered = render(result, format, { verbose: true });
    const text = format === 'classroom' ? decoded(rendered).tests[0].message : rendered;
    // Classroom 50 takes only the names and marks of the parts.
    expect(/\\xff/.test(text)).toBe(format !== 'classroom50');
    expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e\ufffd]/u);
    expect(commandsIn(text)).toEqual([]);
  });

  test('junit holds it as character data', async () => {
    const xml = render(result, 'junit');
    expect([await xpath(xml, './/img'), (await xpath(xml, './/failure'))[0].text]).toEqual([
      [],
      expect.stringContaining('<img src=x'),
    ]);
  });

  test('markdown holds markup only inside a fence that it cannot close', () => {
    const markdown = render(result, 'markdown');
    expect(markdown).toContain('````text');
    expect(markdown.replace(/^````text\n[\s\S]*?\n````$/gm, '')).not.toMatch(/<img|(?<!\\)\]\(/);
  });
});

describe('under GitHub Actions', () => {
  const inActions = async (files, ...args) => {
    const cwd = folder({ ...files, 'cases.yaml': SMALL_SUITE, summary: '' });
    const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(cwd, 'summary') };
    const { stdout, stderr } = await run([...args, '--cases', 'cases.yaml'], { cwd, env });
    return { stdout, commands: commandsIn(`${stdout}\n${stderr}`), summary: read(cwd, 'summary') };
  };

  test('a build error is annotated, and its text issues no command', async () => {
    const { commands, summary } = await inActions({ 'a,b/0x800.c': '\n#error 100% ##[warning]x\n' }, 'a,b');
    expect(commands).toEqual(['::error file=a%2Cb/0x800.c,line=2,title=build-failed::#error 100%25 ##\\[warning]x']);
    expect(summary).toContain('0x800: 0/75');
  });

  test('a memory error is annotated, and JSON stays clean', async () => {
    const source = edited(read(KIT, '0x800.c'), 'return NULL;', 'return *(Board *)0;');
    const { stdout, commands } = await inActions({ '0x800.c': source }, '0x800.c', '--format', 'json');
    const line = source.split('\n').findIndex((text) => text.includes('*(Board *)0')) + 1;
    expect([JSON.parse(stdout).score, commands]).toEqual([
      0,
      [expect.stringContaining(`::error file=0x800.c,line=${line},`)],
    ]);
  });

  test('a hostile program issues no command', async () => {
    expect((await inActions({}, hostileProgram, '--verbose')).commands).toEqual([]);
  });
});

test('when the grader fails, the hosted formats still say so', async () => {
  const out = folder();
  expect((await run(['./missing', '-f', `gradescope=${out}/g`, '-f', `classroom=${out}/c`])).exitCode).toBe(2);
  expect([JSON.parse(read(out, 'g')).output, decoded(read(out, 'c')).status]).toEqual([
    expect.stringContaining('this is not a mark'),
    'error',
  ]);
});
