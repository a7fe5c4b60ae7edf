import { ROOT, read } from '../helpers.js';
import { lab } from './lab.js';

export const referenceText = (name) => read(ROOT, 'test/labs/references', name);

export const INPUTS = `import random, sys
random.seed(int(sys.argv[1]))
count = random.randint(1, 1 + int(sys.argv[2]) // 10)
print(count)
for _ in range(count):
    print(random.choice([4, 5, 17, 18, 64, 65, random.randint(0, 99)]), random.randint(0, 2 * int(sys.argv[2])))
`;

export const WEAK_CASES = [
  '{ name: an adult, stdin: "1\\n30 10\\n" }',
  '{ name: two adults, stdin: "2\\n40 7\\n50 9\\n" }',
];

/** `inputs` is the text of a generator, or null for none. */
export function tickets(name, { inputs = INPUTS, cases = WEAK_CASES, text = referenceText(name) } = {}) {
  const files = { [name]: text, ...(inputs && { 'inputs.py': inputs }) };
  return lab({ rules: `reference: ${name}${inputs ? ', inputs: inputs.py' : ''}`, cases, files });
}
