// What must always hold. Each check is pure, and gives a sentence for each way in which it is broken.
import { sumBy } from 'es-toolkit';

const TALLY = /(\d+) cases? (?:fails? like this|go wrong|fail\.)/;
/** Its cases have one cause, and may fail in different ways. */
const OF_ONE_CAUSE = /This mistake makes \d+ cases fail/;
/** Words of a finding that must be true of every case that it counts. */
const CLAIMS = /prints nothing|\b[A-Z]\w*(?:Error|Exception)\b/g;
/** Where it says that an error happened. A later place is that of something else, such as the allocation. */
const PLACE = /\bat \S+\.\w+:\d+\b/;
const MEMORY_FAULTS = /^(memory-error|use-after-.*|.*-free|.*-overflow|.*-pointer)$/;

export const lostParts = ({ parts }) => parts.filter(({ score, max }) => score < max).map(({ id }) => id);
const failedCases = ({ cases }) =>
  cases.filter(({ verdict, rule }) => rule === 'form' || !['passed', 'unreached', 'skipped'].includes(verdict));

export function onePartPays(result) {
  const lost = lostParts(result);
  return lost.length > 1 ? [`one mistake costs parts ${lost.join(', ')}`] : [];
}

export function pairIsNoBetter(pair, singles) {
  const lowest = Math.min(...singles.map(({ score }) => score));
  return pair.score > lowest ? [`the pair gets ${pair.score}, and one of its mistakes alone gets ${lowest}`] : [];
}

export function disguiseChangesNothing(result, disguised) {
  const [before, after] = [result, disguised].map(({ parts }) => parts.map(({ score }) => score).join(' '));
  return before === after ? [] : [`unused code, new names and layout change the marks from ${before} to ${after}`];
}

/** `run` is the command on the faulty program. A plain command also has `rightRun`, on the right solution. */
export function exampleFails(command, run, rightRun) {
  if (rightRun === undefined) return run.status === 1 ? [] : [`\`${command}\` exits with ${run.status}, not 1`];
  if (rightRun.hangs) return [`\`${command}\` hangs with the right solution too`];
  const shown = ({ stdout, stderr, status, hangs }) =>
    JSON.stringify([stdout, status, hangs, /Sanitizer|runtime error/.test(stderr)]);
  return shown(run) === shown(rightRun) ? [`\`${command}\` shows just what the right solution gives`] : [];
}

export function talliesAgree({ findings }) {
  return findings.flatMap(({ message, explains }) => {
    const [said, counted] = TALLY.exec(message) ?? [];
    if (said === undefined || Number(counted) === explains) return [];
    return [`a finding says "${said}", but explains ${explains}`];
  });
}

export function countsFit(result) {
  const [counted, failed] = [sumBy(result.findings, ({ explains }) => explains), failedCases(result).length];
  return counted > failed ? [`the findings count ${counted} cases, but ${failed} failed`] : [];
}

/** A hidden case has no message, and a blocked one did not get so far, so neither can gainsay a finding. */
export function claimsHold(result) {
  const failed = failedCases(result);
  return result.findings.flatMap(({ message, explains, fault = '' }) => {
    if (OF_ONE_CAUSE.test(message)) return [];
    const counted = Number(TALLY.exec(message)?.[1] ?? explains);
    const said = new Set([...(message.match(CLAIMS) ?? []), ...(PLACE.exec(message) ?? [])]);
    const claims = [...said].map((words) => [words, (one) => one.message?.includes(words)]);
    if (MEMORY_FAULTS.test(fault)) claims.push([fault, (one) => one.verdict !== 'failed']);
    return claims.flatMap(([claim, isSaidBy]) => {
      const agreeing = failed.filter((one) => one.hidden || one.verdict === 'blocked' || isSaidBy(one)).length;
      return agreeing < counted ? [`a finding says "${claim}" of ${counted} cases, but ${agreeing} say so`] : [];
    });
  });
}

export const countsAreRight = (result) => [...talliesAgree(result), ...countsFit(result), ...claimsHold(result)];
