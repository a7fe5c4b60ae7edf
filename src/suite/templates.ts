// What `grade init --teacher` leaves to be edited. Until it is, grade takes no notice of it.
export const INPUTS_FILE = 'inputs.py';

export const INPUTS_TEMPLATE = `# Prints one valid input. Edit it, and then run: grade generate
# For a lab of functions, print one call instead, such as: count_vowels("APPLE")
import random
import sys

random.seed(int(sys.argv[1]))
size = int(sys.argv[2])  # from 1, for the smallest inputs, to 100, for the largest

count = random.randint(1, size)
print(count)
print(*(random.randint(-size, size) for _ in range(count)))
`;

export const FIRST_CASE_NAME = 'no input';

export const CASES_TEMPLATE = `cases:
  # Change this one and add more. Then store what the reference prints with: grade expect --write cases.yaml
  # To test one function, write a call in place of args and stdin, such as: call: count_vowels("APPLE")
  - name: ${FIRST_CASE_NAME}
    args: []
    stdin: ""
`;
