// What must follow when the rules of a game change.
import { GradeError } from '../shared/errors.js';
import { type GameAssignment, isRefused } from '../suite/assignment.js';
import type { CaseFile, StoredCase } from '../suite/case-schema.js';
import { type Case, toCase, writtenIn } from '../suite/cases.js';
import { kitFiles } from '../suite/kit.js';
import { asGameScenario } from '../suite/scenario.js';
import type { YamlFile } from '../suite/yaml.js';

export function refuseUnfitKit(assignment: GameAssignment): void {
  const { game } = assignment;
  const kit = kitFiles(assignment);
  const [side, otherSide] = (game.defaultSetup.size ?? Object.keys(assignment.rules.sizes ?? {})[0] ?? '').split('x');
  if (
    (side !== otherSide || game.defaultSetup.size) &&
    kit.some(({ stored }) => /^#define SIZE /m.test(stored.toString('latin1')))
  )
    throw new GradeError(
      `${assignment.locate(['rules', 'sizes'])}: the kit has one SIZE for rows and columns. Give one square size, or start from 2048-nxm.`,
    );
}

/** A case applies while its part and its board exist, and while those of its keys that used to do something still do. */
export function stillApplying(
  assignment: GameAssignment,
  file: YamlFile<CaseFile>,
  stored: StoredCase,
): Case | undefined {
  const { game, keyboard } = assignment;
  try {
    const [testCase] = writtenIn({ ...file, value: { ...file.value, cases: [stored] } }, assignment).map((one) =>
      toCase(assignment, one),
    );
    const runs = asGameScenario(testCase?.scenario ?? []);
    const topicsOf = (keys: string): string[] => game.commands(keys).map(game.topicOf);
    const acting = (keys: string): number => topicsOf(keys).filter((topic) => topic !== 'other').length;
    const hasOldKeys = runs.some(({ keys }) => acting(keyboard.typed(keys)) > acting(keys));
    // A board of another size would still pass for a test of the refusal.
    const testsRefusal =
      testCase?.part.judges.includes('populate') &&
      /refus|wrong|invalid|short|long|bad|empty|length|reject/i.test(stored.name);
    const isOldBoard = !testsRefusal && runs.some(({ setup }) => isRefused(assignment, setup));
    return hasOldKeys || isOldBoard ? undefined : testCase;
  } catch (error) {
    if (error instanceof GradeError) return undefined;
    throw error;
  }
}
