import type { Game } from './game.js';
import { createMergeGame, MERGE_SETTINGS } from './merge/game.js';
import { createPuzzleGame, PUZZLE_SETTINGS } from './puzzle/game.js';
import type { Settings, SettingsForm } from './settings.js';

/** A family of games. An assignment file names one under `rules.engine` and gives its settings. */
export interface Engine {
  form: SettingsForm;
  /** Throws a SettingError for settings that do not make a game. */
  create(settings: Settings<SettingsForm>): Game;
}

export const ENGINES: Readonly<Record<string, Engine>> = {
  merge: { form: MERGE_SETTINGS, create: createMergeGame },
  puzzle: { form: PUZZLE_SETTINGS, create: createPuzzleGame },
};
