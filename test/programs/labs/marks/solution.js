const fs = require('node:fs');

function bestOf(marks) {
  let best = 0;
  for (let i = 1; i < marks.length; i++) {
    if (marks[i] > marks[best]) {
      best = i;
    }
  }
  return best;
}

function main() {
  const lines = fs.readFileSync(0, 'utf8').split('\n');
  const count = Number(lines[0]);
  const marks = lines[1].split(' ').map(Number);
  let total = 0;
  let passes = 0;
  for (const mark of marks) {
    total += mark;
    if (mark >= 50 && mark < 85) {
      passes++;
    }
  }
  const best = bestOf(marks);
  console.log(`Best: student ${best + 1} with ${marks[best]}`);
  console.log(`Passes: ${passes}`);
  console.log(`Mean: ${Math.floor(total / count)}`);
}

main();
