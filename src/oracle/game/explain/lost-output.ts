import type { Game, GameScenario } from '../../../../reference/game.js';
import type { Transcript } from '../../../run/types.js';
import { exited } from '../../endings.js';
import type { GameCounterexample, GameEvidence, GameExperiments } from '../types.js';

/**
 * Frames that a program has buffered die with it. The longest start of the example after which it still quits well ends
 * just before the key that stops it, and shows the frames that it had made by then.
 */
export async function withLostOutput(
  experiments: GameExperiments,
  game: Game,
  counterexample: GameCounterexample,
): Promise<GameEvidence> {
  const { scenario, transcripts, slip } = counterexample;
  const [run, transcript] = [scenario[slip.run], transcripts[slip.run]];
  if (!run || !transcript || slip.kind !== 'stopped' || exited(transcript)) return counterexample;
  const commands = game.commands(run.keys);
  const upTo = (length: number): GameScenario =>
    scenario.with(slip.run, { ...run, keys: commands.slice(0, length).join('') });
  let [quits, stops] = [slip.index - 1, commands.length];
  let shown: Transcript | undefined;
  // Most programs lose nothing, which the first try shows.
  for (let length = slip.index; stops - quits > 1; length = Math.floor((quits + stops) / 2)) {
    const tried = (await experiments.runAsMarked(upTo(length))).transcripts[slip.run];
    if (tried !== undefined && exited(tried)) [quits, shown] = [length, tried];
    else stops = length;
  }
  // The last frame is the quit's.
  const stdout = shown?.stdout.replace(/.*\n?$/, '');
  if (!stdout?.startsWith(transcript.stdout)) return counterexample;
  return { scenario: upTo(stops), transcripts: transcripts.with(slip.run, { ...transcript, stdout }) };
}
