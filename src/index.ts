export type { Game, Run, Scenario, Setup } from '../reference/game.js';
export { type Playthrough, playKeys } from '../reference/play.js';
export type { FinishOptions } from './classroom/class-settings.js';
export { type ClassOptions, type ClassOutcome, markClass } from './classroom/mark-class.js';
export { mergeClass, mergeShards, type Shard } from './classroom/shards.js';
export type { AuditOptions } from './jobs/audit.js';
export type { PairScore } from './jobs/audit-pairs.js';
export type { FuzzOptions } from './jobs/fuzz.js';
export { type GradeOptions, grade } from './jobs/grade.js';
export {
  type Assignment,
  type Audit,
  audit,
  type Case,
  type FaultAudit,
  type FuzzResult,
  fromArguments,
  fuzz,
  loadAssignment,
  loadSuite,
  type SimilarOptions,
  type Suite,
  similar,
  style,
} from './published.js';
export { FORMATS, type Format, render } from './report/formats.js';
export type { ClassReport, SimilarPair, StudentRow } from './shapes/class-report.js';
export type { ProjectEvidence } from './shapes/project-evidence.js';
export type {
  CaseResult,
  Doubt,
  Example,
  Finding,
  Location,
  PartResult,
  Remark,
  Replay,
  Result,
  RuleId,
  UnseenFailure,
  Verdict,
  Warning,
} from './shapes/result.js';
export type { Similarity } from './shapes/similarity.js';
export { GradeError } from './shared/errors.js';
export type { SuiteOptions } from './suite/cases.js';
export { jsonSchemas } from './suite/json-schema.js';
