import type { Part } from './assignment.js';
import type { CaseFile, DataFile, StoredCase } from './case-schema.js';
import type { Answer, Scenario } from './scenario.js';
import type { YamlFile, YamlPath } from './yaml.js';

/** A case as it stands in its file. */
export interface WrittenCase {
  file: YamlFile<CaseFile>;
  at: YamlPath;
  stored: StoredCase;
  part: Part;
}

/** A run in a case file, with the output that is stored for it and the output that the reference gives now. */
export interface Expectation {
  at: YamlPath;
  caseName: string;
  stored: string | undefined;
  fresh: string;
  /** What would store the fresh output. */
  fields(): Record<string, unknown>;
  /** With the fresh output that is stored in files of its own. */
  dataFiles?: readonly DataFile[];
}

export interface CaseNotice {
  message: string;
  /** The case was written for other rules, so students must not be given it. */
  isMisfit?: boolean;
}

/** How the cases of one assignment stand in a file. */
export interface CaseForm<Own extends Scenario = Scenario> {
  /** Throws for a case that cannot be run. `notices` gets what only looks like a mistake. */
  read(written: WrittenCase, notices: CaseNotice[]): Own;
  /** Throws if stored output is wrong, where that can be told without running anything. */
  refuseStale?(written: WrittenCase, scenario: Own): void;
  expectations(written: WrittenCase, answers: readonly Answer[]): Expectation[];
  /** With `answers`, the case needs no reference. */
  write(scenario: Own, answers?: readonly Answer[]): object;
}
