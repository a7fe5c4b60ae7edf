// A lab that asks for the largest of some numbers.
import { grade } from '../../src/index.js';
import { file, folder } from '../helpers.js';

export const LARGEST = `#include <stdio.h>
int main(int argc, char **argv) {
    int best, next;
    if (scanf("%d", &best) != 1) return 3;
    while (scanf("%d", &next) == 1) if (next > best) best = next;
    if (argc < 2) printf("Largest: ");
    printf("%d\\n", best);
    return 0;
}
`;
export const PYTHON = `import sys
numbers = [int(word) for word in sys.stdin.read().split()]
if not numbers: sys.exit(3)
print(("" if sys.argv[1:] else "Largest: ") + str(max(numbers)), end="  \\r\\n")
`;
const LONG = Array.from({ length: 200 }, (_, n) => (n === 120 ? 5000 : n)).join(' ');
const CASES = `part: 1
cases:
  - { name: three numbers, args: [--quiet], stdin: "3 9 4\\n" }
  - { name: many numbers, stdin: "${LONG}\\n" }
  - { name: nothing }
  - { name: secret, hidden: true, stdin: "-777 -778\\n" }
`;

export const course = (reference, source, { rules = '', cases = CASES } = {}) =>
  folder({
    'assignment.yaml': `version: 1\nname: largest\nrules: { engine: program, reference: ${reference}${rules} }\nparts:\n  - { id: 1, title: Largest, marks: 10 }\n`,
    [reference]: source,
    'cases.yaml': cases,
  });
export const gradeIn = (home, name, source) => grade(file(name, source), { assignment: home });
