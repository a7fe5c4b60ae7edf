import { execa } from 'execa';
import { expect, test } from 'vitest';
import { atoi, glibcRandom } from '../../reference/random.js';
import { cProgram } from '../helpers.js';

const program = cProgram('srand(atoi(argv[1])); for (int i = 0; i < 80; i++) printf("%d ", rand());');

test.each(['0', '1', '42', '-1', 'abc', ' 12abc', '2147483647', '-2147483648', '4294967296', '99999999999999999999'])(
  "seed %j draws what this machine's glibc draws",
  async (seed) => {
    const random = glibcRandom(atoi(seed));
    expect((await execa(program, [seed])).stdout).toBe(Array.from({ length: 80 }, () => `${random()} `).join(''));
  },
);
