import type { GameScenario, Run } from '../../reference/game.js';
import { playScenario } from '../../reference/play.js';
import { GradeError } from '../shared/errors.js';
import { shellQuote } from '../shared/text.js';
import { type GameAssignment, isRefused, takesSeed } from './assignment.js';
import type { CaseForm, WrittenCase } from './case-form.js';
import { programFields, type StoredRun } from './case-schema.js';
import type { YamlPath } from './yaml.js';

export const gameCaseForm = (assignment: GameAssignment): CaseForm<GameScenario> => ({
  read(written, notices) {
    const { file, at, stored, part } = written;
    const foreign = Object.keys(stored).find((field) => field in programFields);
    if (foreign !== undefined)
      throw new GradeError(
        `${file.locate([...at, foreign])}: "${foreign}" is for a teacher's own program, and ${assignment.name} is a game. Use populate and keys, or check --assignment.`,
      );
    if (stored.check === 'randomness' && !part.judges.includes('chance'))
      throw new GradeError(
        `${file.locate([...at, 'check'])}: part ${part.id} does not judge chance. Add it to the part's "judges", or move the case.`,
      );
    return runsOf(written).map(({ run, at: runAt }) => {
      const about = (field: string, words: string): string => `${file.locate([...runAt, field])}: ${words}.`;
      const problem = assignment.game.checkSetup(run);
      if (problem !== undefined) throw new GradeError(about('size', problem));
      if (!part.judges.includes('populate') && isRefused(assignment, run))
        notices.push({
          message: about(
            'populate',
            'this is not a board of these rules, so the case tests only the refusal. If the rules have changed, run: grade generate',
          ),
          isMisfit: true,
        });
      if (looksMistyped(assignment, run.keys))
        notices.push({
          message: about('keys', "none of these keys does anything. The game's keys are plain lower-case letters"),
        });
      if (run.seed !== undefined && !takesSeed(assignment, run))
        notices.push({ message: about('seed', 'this seed is not used, as it has no populate string to follow') });
      return toRun(assignment, run);
    });
  },

  refuseStale(written, scenario) {
    if (runsOf(written).every(({ run }) => run.expect === undefined)) return;
    const answers = playScenario(assignment.game, scenario).map(({ lines, exit }) => ({
      stdout: `${lines.join('\n')}\n`,
      exit,
    }));
    const stale = this.expectations(written, answers).find(
      ({ stored, fresh }) => stored !== undefined && stored !== fresh,
    );
    const { file } = written;
    if (stale !== undefined)
      throw new GradeError(
        `${file.locate([...stale.at, 'expect'])}: the stored output of "${stale.caseName}" is stale: it disagrees with the ` +
          `reference. See how with: grade expect --check ${shellQuote(file.path)}, and update it with --write.`,
      );
  },

  expectations: (written, answers) =>
    runsOf(written).map(({ run, at }, order) => {
      const fresh = answers[order]?.stdout ?? '';
      return {
        at,
        caseName: written.stored.name,
        stored: run.expect && `${run.expect.join('\n')}\n`,
        fresh,
        fields: () => ({ expect: fresh.slice(0, -1).split('\n') }),
      };
    }),

  write([first, ...later]) {
    const fields = ({ setup, keys }: Run): object => ({
      ...setup,
      keys: Buffer.from(assignment.keyboard.typed(keys), 'latin1').toString() || undefined,
    });
    return { ...(first && fields(first)), next_runs: later.length > 0 ? later.map(fields) : undefined };
  },
});

function toRun(assignment: GameAssignment, { size, populate, seed, keys }: Omit<StoredRun, 'expect'>): Run {
  const setup = { size, populate, seed: takesSeed(assignment, { populate }) ? seed : undefined };
  return { setup, keys: assignment.keyboard.standard(Buffer.from(keys).toString('latin1')) };
}

function runsOf({ stored, at }: WrittenCase): { run: StoredRun; at: YamlPath }[] {
  return [{ run: stored, at }, ...stored.next_runs.map((run, order) => ({ run, at: [...at, 'next_runs', order] }))];
}

/** Such as `WD`. It is a fair case, but more often a slip. */
function looksMistyped({ game, keyboard }: GameAssignment, keys: string): boolean {
  const acts = (typed: string): boolean =>
    game.commands(keyboard.standard(typed)).some((command) => game.topicOf(command) !== 'other');
  return /[^a-z]/.test(keys) && !acts(keys) && acts(keys.normalize('NFKC').toLowerCase());
}
