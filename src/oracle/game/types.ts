import type { GameScenario } from '../../../reference/game.js';
import type { LazySubstitute, Play, Purpose, Substitute } from '../capabilities.js';
import type { Evidence } from '../evidence.js';
import type { Counterexample, Experiments } from '../explainer.js';

// The oracle's types, for a game's scenarios.
export type GameEvidence = Evidence<GameScenario>;
export type GamePurpose = Purpose<GameScenario>;
export type PlayGame = Play<GameScenario>;
export type LazyGameSubstitute = LazySubstitute<GameScenario>;
export type GameSubstitute = Substitute<GameScenario>;
export type GameExperiments = Experiments<GameScenario>;
export type GameCounterexample = Counterexample<GameScenario>;
