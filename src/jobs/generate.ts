import { type GameAssignment, isRefused } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';
import { unusedName } from '../suite/write-cases.js';
import { formsToCatch, isCaught, passable, propose } from './propose.js';

const HIDDEN_EVERY = 6;

/** A suite for the rules, whose visible cases catch every known fault. Its names differ from those of the `kept` cases. */
export async function generateCases(assignment: GameAssignment, kept: readonly Case[]): Promise<Case[]> {
  const { game, parts, builds } = assignment;
  // Only where there is a kit does a handout say what must be freed.
  const checksLeaks = builds.some(({ always_add }) => always_add.length > 0);
  const cases: Case[] = [];
  for (const { topic, alsoOn, name, scenario, weight = 1, repeat = 1, check } of game.sketches()) {
    const part = parts.find(({ judges }) => judges.includes(topic));
    if (part === undefined || (check === 'leaks' && !checksLeaks)) continue;
    if (alsoOn !== undefined && !part.carries.includes(alsoOn)) continue;
    if (topic !== 'populate' && scenario.some(({ setup }) => isRefused(assignment, setup))) continue;
    const siblings = cases.filter((other) => other.part === part);
    const taken = new Set([...kept, ...siblings].flatMap((other) => (other.part === part ? [other.name] : [])));
    const hidden = siblings.length % HIDDEN_EVERY === HIDDEN_EVERY - 1 && repeat === 1;
    cases.push({
      name: unusedName(name, taken),
      part,
      scenario: passable(assignment, scenario),
      weight,
      hidden,
      check,
      repeat,
    });
  }
  for (const form of [...formsToCatch(assignment).values()].flat()) {
    if (
      await isCaught(
        assignment,
        form,
        cases.filter(({ hidden }) => !hidden),
      )
    )
      continue;
    const proposal = await propose(assignment, form, [...kept, ...cases]);
    if (proposal !== undefined) cases.push(proposal);
  }
  return cases;
}
