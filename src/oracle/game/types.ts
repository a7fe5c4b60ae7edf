import type { Scenario } from '../../../reference/game.js';
import type * as capabilities from '../capabilities.js';
import type * as explainer from '../explainer.js';
import type * as oracle from '../oracle.js';

// The oracle's types, for a game's scenarios.
export type Evidence = oracle.Evidence<Scenario>;
export type Purpose = oracle.Purpose<Scenario>;
export type Player = capabilities.Player<Scenario>;
export type Offer = capabilities.Offer<Scenario>;
export type Substitute = capabilities.Substitute<Scenario>;
export type Bench = explainer.Bench<Scenario>;
export type Theory = explainer.Theory<Scenario>;
export type Witness = explainer.Witness<Scenario>;
