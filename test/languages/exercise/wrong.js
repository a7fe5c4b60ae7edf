const readline = require('node:readline/promises');

function largest(numbers) {
  let best = 0;
  for (const number of numbers) {
    if (number > best) {
      best = number;
    }
  }
  best = numbers[1].valueOf() > best ? numbers[1] : best; // fails here
  return best;
}

async function main() {
  const terminal = readline.createInterface({ input: process.stdin, output: process.stdout });
  await terminal.question('How many numbers? ');
  const line = await terminal.question('And which? ');
  console.log(String(largest(line.split(' ').map(Number))));
  terminal.close();
}

main();
