import { expect, test } from 'vitest';
import { edited, run } from '../helpers.js';
import { lab, markAll } from '../labs/lab.js';

const PRICE = `function price(age) {
  let years = 0
  // A mutant of this loop runs a billion times.
  for (let turn = 0; turn < 1e9; turn++) if (years++ >= age) break
  return years > 65 ? 5 : 10
}
`;
const AGES = 'console.log([0, 1, 30, 63, 64, 65, 66, 99][process.argv[2] % 8])\n';
const READ = "Number(fs.readFileSync(0, 'utf8'))";
const KINDS = {
  'a CommonJS program': {
    'main.js': `#!/usr/bin/env node\n'use strict'\nconst fs = require('fs')\nconst { price } = require('./lib/price.js')
console.log(price(${READ}), (function () { return this })())\n`,
    'lib/price.js': `${PRICE}module.exports = { price }\n`,
  },
  'an ES module': {
    'main.mjs': `import fs from 'node:fs'\nimport { price } from './lib/price.mjs'\nconsole.log(price(${READ}))\n`,
    'lib/price.mjs': `export ${PRICE}`,
  },
  'a CommonJS function': { 'price.js': `${PRICE}if (require.main === module) console.log(price(1))\n` },
  'a function of an ES module': { 'price.js': `export ${PRICE}` },
};

test.each(Object.keys(KINDS))('for %s, audit finds a gap at its line, and generate closes it', async (kind) => {
  const solution = KINDS[kind];
  const isCalled = kind.includes('function');
  const priceFile = Object.keys(solution).at(-1);
  const files = Object.fromEntries(Object.entries(solution).map(([name, text]) => [`solution/${name}`, text]));
  const home = lab({
    rules: 'reference: solution, inputs: inputs.js',
    cases: [isCalled ? 'call: price(30)' : '{ name: an adult, stdin: "30\\n" }'],
    files: { ...files, 'inputs.js': isCalled ? AGES.replace(/\((.*)\)/, "('price(' + $1 + ')')") : AGES },
  });
  const weak = await run(['audit', '-a', home]);
  expect(weak.stdout).toContain(`${priceFile}:5: \`years > 65\` becomes \`years >= 65\``);
  expect(weak.exitCode).toBe(1);

  expect((await run(['generate', home])).exitCode).toBe(0);
  expect((await run(['audit', '-a', home, '--visible-only'])).exitCode).toBe(0);
  const wrong = { ...solution, [priceFile]: edited(solution[priceFile], '> 65', '>= 65') };
  expect((await markAll(home, solution)).score).toBe(10);
  expect((await markAll(home, wrong)).score).toBeLessThan(10);
});

test('a language with no mutants is refused by name', async () => {
  const files = { 'one.cpp': '#include <cstdio>\nint main() { puts("1"); }\n' };
  const home = lab({ rules: 'reference: one.cpp', cases: ['{ name: one, stdin: "" }'], files });
  expect(await run(['audit', '-a', home])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/in C, Java, Python or JavaScript\. It has none for C\+\+\./),
  });
});
