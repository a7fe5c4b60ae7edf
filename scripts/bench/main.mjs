// npm run bench [-- SECTION...]. Each figure is a ratio to a baseline that is measured in the same run.
import { availableParallelism, cpus } from 'node:os';
import { course } from './course.mjs';
import { functions, generating, stages } from './labs.mjs';
import { baseline, beginners, cases, faults, load, sources, wholeClass, wholeSuite } from './marking.mjs';
import { evidence, unitTests } from './projects.mjs';
import { review, similar } from './reading.mjs';

const USUAL = {
  cases,
  functions,
  generating,
  stages,
  suite: wholeSuite,
  faults,
  beginners,
  load,
  class: wholeClass,
  review,
  similar,
};
const SECTIONS = { ...USUAL, course, sources, tests: unitTests, evidence, baseline };
const asked = process.argv.slice(2);
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const name of asked.length > 0 ? asked : Object.keys(USUAL)) {
  if (!(name in SECTIONS)) throw new Error(`Choose from: ${Object.keys(SECTIONS).join(', ')}`);
  console.log(`\n${name}`);
  await SECTIONS[name]();
}
