import { join } from 'node:path';
import { expect, test } from 'vitest';
import { style } from '../../src/index.js';
import { file, folder, lineOf, ROOT, read, run } from '../helpers.js';

test("the starter and the sample get no remark, and only a student's own lines get one", async () => {
  const kit = folder();
  await run(['init', kit]);
  expect(await style([join(kit, '0x800.c'), join(kit, '0x800.h'), join(ROOT, 'scripts/sample/0x800.c')])).toEqual([]);
  const source = `${read(kit, '0x800.c')}int lives;\n`;
  expect(await style([file('0x800.c', source)])).toMatchObject([
    { rule: 'global-variable', line: lineOf(source, 'int lives') },
  ]);
});

test('the command groups like remarks, gives JSON, and reads a file however it was saved', async () => {
  const source = `// A test.\n\nint main(int n) {\n${[31, 32, 33, 34, 35].map((n) => `    n *= ${n};\n    n++;\n`).join('')}}\n`;
  const { stdout, exitCode } = await run(['style', file('main.c', source)]);
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringMatching(/^magic-number: Give it[\s\S]*and 2 more, on lines 10, 12\n\n5 remarks/),
  ]);
  const path = file('main.c', Buffer.from(`\ufeff${source.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const { remarks } = JSON.parse((await run(['style', path, '--format', 'json'])).stdout);
  expect([remarks.length, remarks[0]]).toEqual([
    5,
    { rule: 'magic-number', file: path, line: 4, message: expect.stringContaining('31') },
  ]);
  expect(await run(['style', file('notes.txt', '')])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('is not C, C++, Java, Python or JavaScript source'),
  });
});
