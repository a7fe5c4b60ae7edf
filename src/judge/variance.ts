import { setTimeout } from 'node:timers/promises';
import { sameBehaviour } from '../oracle/endings.js';
import { letsRunGoOn } from '../oracle/slips.js';
import type { Attempt, JudgeContext } from './attempt.js';
import type { Judgement } from './judge.js';

const RERUNS = 6;
/** Games of about this length draw often enough to tell, and are still quick. */
const LENGTH = { best: 8, most: 30 };
/** A seed from the clock changes once a second. */
const TICK_MS = 1050;

/** Whether a program that lost marks plays differently each time, so that its mark may too. `ended` is when it last ran. */
export async function variesByRun(context: JudgeContext, { attempts }: Judgement, ended: number): Promise<boolean> {
  const { oracle, candidate } = context;
  const { chance } = oracle;
  const finished = attempts.filter(
    ({ substitute, comparison }) => !substitute?.meant && comparison.slips.every(letsRunGoOn),
  );
  const right = finished.filter(({ causes }) => causes.length === 0).map(({ evidence }) => evidence);
  if (chance === undefined || chance.sourceOfDraws(right) === 'reference') return false;

  const lengthOf = ({ evidence }: Attempt): number => oracle.describe(evidence.scenario).length;
  const sample = finished
    .filter((attempt) => attempt.testCase.check === undefined && lengthOf(attempt) <= LENGTH.most)
    .sort((left, other) => Math.min(LENGTH.best, lengthOf(other)) - Math.min(LENGTH.best, lengthOf(left)))
    .slice(0, RERUNS);
  if (sample.length > 0) await setTimeout(Math.max(0, ended + TICK_MS - Date.now()));
  const varied = sample.map(async ({ evidence, aids }) => {
    const { scenario } = evidence;
    const transcripts = oracle.abridge({ scenario, transcripts: await candidate.play(scenario, { aids }) }, 'report');
    if (sameBehaviour(transcripts, evidence.transcripts)) return false;
    return chance.sourceOfDraws([{ scenario, transcripts }, evidence]) === 'own';
  });
  return (await Promise.all(varied)).includes(true);
}
