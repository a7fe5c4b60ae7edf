export type { Game, Run, Setup } from '../reference/game.js';
export { type Playthrough, playKeys } from '../reference/play.js';
export type { FinishOptions } from './classroom/class-settings.js';
export { markClass } from './classroom/mark-class.js';
export type { ClassOptions, ClassOutcome } from './classroom/mark-lab.js';
export { mergeClass } from './classroom/merge-class.js';
export { mergeShards, type Shard } from './classroom/shards.js';
export { type SimilarOptions, similar } from './classroom/similar/similar.js';
export { type Audit, type AuditOptions, audit, type FaultAudit } from './jobs/audit.js';
export type { PairScore } from './jobs/audit-pairs.js';
export { type FuzzOptions, type FuzzResult, fuzz } from './jobs/fuzz.js';
export { type GradeOptions, grade } from './jobs/grade.js';
export { style } from './jobs/style.js';
export { FORMATS, type Format, render } from './report/formats.js';
export type { ClassReport, LabMark, LabReport, SimilarPair, StudentRow } from './shapes/class-report.js';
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
export { type Assignment, loadAssignment } from './suite/assignment.js';
export { type Case, loadSuite, type Suite, type SuiteOptions } from './suite/cases.js';
export { jsonSchemas } from './suite/json-schema.js';
export type { Scenario } from './suite/scenario.js';
