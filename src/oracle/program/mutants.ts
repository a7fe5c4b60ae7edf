import { costOfRun } from '../../build/cost.js';
import { buildMutated, type UnmutatedRun } from '../../build/mutated.js';
import { endingOf, languageOf, languagesWith } from '../../languages/index.js';
import type { Host } from '../../run/host.js';
import type { Transcript } from '../../run/types.js';
import { GradeError } from '../../shared/errors.js';
import { memoised } from '../../shared/memo.js';
import { usesMake } from '../../shared/recipe.js';
import { fixedLimits } from '../../suite/assignment.js';
import { plainRecipes } from '../../suite/recipes.js';
import type { ProgramInput, ProgramScenario } from '../../suite/scenario.js';
import type { Mutants } from '../capabilities.js';
import type { Answers } from './answers.js';
import { slipsAgainst } from './mismatch.js';
import { toRequest } from './requests.js';
import { shownInput } from './samples.js';
import { nameOfInput, shapeOfInput } from './shapes.js';
import { troubleIn } from './teacher-program.js';

/** A mutant that takes this many times the reference's steps is taken never to end. */
const STEPS = { least: 20000, factor: 20 };
/** Counting slows the reference down. */
const SLOWDOWN = 10;

export async function openMutants(answers: Answers, host: Host): Promise<Mutants<ProgramScenario>> {
  const { assignment, sampler } = answers;
  const { program } = sampler.reference;
  const listed = program.isAtHand ? program.list() : undefined;
  const language = listed && languageOf(listed.entry);
  if (listed?.recipe === undefined || language?.mutants === undefined) {
    const other = language && !language.mutants ? ` It has none for ${language.name}.` : '';
    throw new GradeError(
      `${assignment.locate(['rules', 'reference'])}: to try mistakes in it, grade needs the source of a reference in ${languagesWith(({ mutants }) => mutants)}.${other}`,
    );
  }
  const plain = plainRecipes().find(({ source }) => endingOf(source) === endingOf(listed.entry));
  const recipe = usesMake(listed.recipe) && plain ? { ...plain, always_add: listed.recipe.always_add } : listed.recipe;
  const [mutated, { asWritten }] = await Promise.all([
    buildMutated({ ...listed, recipe }, language.mutants, fixedLimits(assignment), { ...host, hidden: [] }),
    program.open(host),
  ]);
  const requestFor = (scenario: ProgramScenario): ReturnType<typeof toRequest> => {
    const request = toRequest(assignment, scenario[0], answers.answerTo(scenario));
    const { cpuMs, wallMs } = request.allowance;
    return { ...request, allowance: { ...request.allowance, cpuMs: SLOWDOWN * cpuMs, wallMs: SLOWDOWN * wallMs } };
  };
  const isWrong = async (scenario: ProgramScenario, run: Transcript | undefined): Promise<boolean> => {
    // A mutant prints anything at all, and a checker that cannot read that has not accepted it.
    const [checked] = await answers.withVerdicts({ scenario, transcripts: run ? [run] : [] }, true).catch(() => []);
    return slipsAgainst(answers.expectationFor(scenario), checked).length > 0;
  };
  const reachOf = memoised(async (scenario: ProgramScenario): Promise<UnmutatedRun> => {
    const { transcript, ...reach } = await mutated.reach(requestFor(scenario));
    // Otherwise every mistake would seem to be caught.
    if (await isWrong(scenario, transcript)) throw notAsExpected(scenario[0], listed.entry, transcript);
    return reach;
  });
  return {
    points: mutated.points,
    costOfRun: costOfRun(asWritten),
    hasGenerator: sampler.generator !== undefined,
    samples: (amount, cases, onStep) => sampler.take(amount, cases, host, { onStep }),
    reached: async (scenario) => (await reachOf(scenario)).points,
    async fails(mutant, scenario) {
      const { steps } = await reachOf(scenario);
      return isWrong(scenario, await mutated.run(requestFor(scenario), mutant, STEPS.least + STEPS.factor * steps));
    },
    show: ([input]) => shownInput(input),
    nameOf: nameOfInput,
    shapeOf: shapeOfInput,
    close: mutated.close,
  };
}

function notAsExpected(input: ProgramInput, reference: string, transcript: Transcript | undefined): GradeError {
  const trouble = transcript && troubleIn(transcript);
  if (trouble === undefined && input.caseName !== '')
    return new GradeError(
      `The reference ${reference} does not pass the case "${input.caseName}". See why with: grade expect --check`,
    );
  return new GradeError(
    `grade cannot put mistakes into ${reference}: its copy goes wrong on the input ${shownInput(input)}. ${trouble ?? ''}`.trim(),
  );
}
