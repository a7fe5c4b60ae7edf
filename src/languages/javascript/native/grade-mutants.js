// The runtime that source/mutate/placer.ts describes. It is put at the end of each file, so it declares only functions.
// biome-ignore-all lint/correctness/noUnusedVariables: the code above it calls them.

function gradeReach(point) {
  const run = gradeRun();
  run.reached[point] = 2 * ++run.steps > run.mostSteps ? 2 : 1;
  if (run.steps <= run.mostSteps) return;
  globalThis.process.stdout.write('endless\n');
  globalThis.process.exit(1);
}

function gradeBranch(point, outcome) {
  gradeReach(outcome ? point : point + 1);
  return outcome;
}

function gradeIs(mutant) {
  const run = gradeRun();
  run.reached[mutant] = 1;
  return run.chosen.includes(mutant);
}

function gradePick(mutant, own, other) {
  return own !== other && gradeIs(mutant) ? other : own;
}

// All the files share one. The program may have a `process` of its own.
function gradeRun() {
  if (globalThis.gradeMutants !== undefined) return globalThis.gradeMutants;
  const { process } = globalThis;
  const MOST_POINTS = 4000;
  const [limit, ...chosen] = process.env.GRADE_MUTANT.split(' ').map(Number);
  const run = { chosen, mostSteps: limit || Infinity, steps: 0, reached: new Uint8Array(MOST_POINTS) };
  process.on('exit', () => {
    if (chosen.includes(0) || run.steps > run.mostSteps)
      process.stderr.write(`\ngrade-reached ${run.steps} ${run.reached.join('')}\n`);
  });
  globalThis.gradeMutants = run;
  return run;
}
