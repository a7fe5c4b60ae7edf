// What the desk's server, its page and the final marks all know of hand marking.

import { clamp, sum, sumBy } from 'es-toolkit';
import type { ProjectEvidence, Sign } from './project-evidence.js';

/** The desk lists the evidence among a student's files, under this name. */
export const EVIDENCE_FILE = '(evidence)';
export const VIDEO = /\.(mp4|m4v|mov|mkv|webm|avi|wmv|mp2|mpe?g)$/i;

export interface RubricItem {
  id: string;
  title: string;
  /** Negative for a deduction. */
  marks: number;
  /** The style rules that suggest it. */
  rules: string[];
  /** The signs in the evidence that suggest it. */
  evidence?: string[];
}

/** A share of the mark that a person gives. */
export interface Component {
  name: string;
  marks: number;
  rubric?: RubricItem[];
  /** What a student has before any item is ticked. */
  start: 'full' | 'zero';
}

/** One tutor's reading of one submission. It names items and never their worth, which only the rubric holds. */
export interface Review {
  version: 1;
  student: string;
  /** The hash of the work that was read. */
  submission: string;
  tutor: string;
  /** Only a finished review counts, or reaches the student. */
  done: boolean;
  /** By the name of the component. */
  components: Record<string, Choice>;
  comments: Comment[];
  summary: string;
  /** For tutors only. */
  notes: string;
}

export interface Choice {
  items: string[];
  /** Replaces what the items come to. */
  mark?: number;
}

export interface Comment {
  file: string;
  /** 0 for one on the whole file, and once its code is no longer in the work. */
  line: number;
  /** The line as it was, so that the comment can follow it into a new submission. */
  code: string;
  text: string;
  /** The rubric item that it stands for, and that using it again ticks. */
  component?: string;
  item?: string;
  /** The item was ticked before any comment stood for it, and so stays when they go. */
  by_hand?: boolean;
}

/** For a rubric that does not say. A bonus among deductions must not take everyone's marks away. */
export function usualStart({ marks, rubric = [] }: Omit<Component, 'start'>): Component['start'] {
  const additions = sumBy(rubric, (item) => Math.max(0, item.marks));
  const hasDeductions = rubric.some((item) => item.marks < 0);
  return additions === 0 || (hasDeductions && additions < marks - 1e-9) ? 'full' : 'zero';
}

/** Nothing for a component with no rubric and no typed mark. */
export function markOf({ marks, rubric = [], start }: Component, choice: Choice | undefined): number | undefined {
  if (choice?.mark !== undefined || rubric.length === 0) return choice?.mark;
  const ticked = rubric.filter(({ id }) => choice?.items.includes(id));
  const total = sum([start === 'full' ? marks : 0, ...ticked.map((item) => item.marks)]);
  return Math.round(clamp(total, 0, marks) * 100) / 100;
}

/** Where the rubric has changed under a review, in a way that a new total cannot settle. */
export function misfits(review: Review, components: readonly Component[]): string[] {
  return components.flatMap(({ name, marks, rubric = [] }) => {
    const choice = review.components[name];
    if (choice === undefined) return [`the review says nothing of ${name}`];
    if (choice.mark !== undefined)
      return choice.mark > marks ? [`the review gives ${choice.mark} for ${name}, which is out of ${marks}`] : [];
    return choice.items
      .filter((id) => !rubric.some((item) => item.id === id))
      .map((id) => `the review ticks "${id}", which is not in the rubric of ${name}`);
  });
}

export type Progress = 'unmarked' | 'begun' | 'done' | 'replaced' | 'faulty' | 'in the roster';

/** The class, as the desk lists it. */
export interface DeskClass {
  /** Tells this folder's unsaved changes from another's. */
  id: string;
  assignment: string;
  components: Component[];
  /** In an order that says nothing of their names. */
  students: { key: string; name: string; aliases: string[]; tutor?: string; progress: Progress }[];
  /** The most used first. */
  comments: Pick<Comment, 'text' | 'component' | 'item'>[];
  tutor?: string;
  hideNames: boolean;
  /** Why marks.csv is behind the reviews. */
  trouble?: string;
}

/** A review, and the state of its file when it was read. */
export interface Revision {
  review: Review;
  revision: string;
}

/** What can change while a student is open. The page asks for it again and again. */
export interface DeskReview extends Revision {
  /** The hash of the work that is there now. */
  submission: string;
  /** The automatic mark, and what else a person should know. */
  facts: string[];
  /** The roster's marks, by the name of the component. */
  listed: Record<string, number>;
  /** Why the review's file cannot be read, and so must not be written. */
  unreadable?: string;
}

export interface DeskStudent extends DeskReview {
  key: string;
  /** Folder by folder, those with the student's own source first. */
  files: string[];
  /** The one that opens first, and its listing. Empty when there is no file. */
  firstFile: string;
  first?: Listing;
  /** The names in the source's `@author` tags, to blank when names are hidden. */
  credited: string[];
  /** Such as a required file that is missing. */
  concerns: string[];
  remarks: DeskRemark[];
  signs?: Sign[];
  /** Why some of the code has no colours or remarks. */
  notices: string[];
}

export interface DeskRemark {
  kind: 'style' | 'finding' | 'warning';
  rule?: string;
  file: string;
  line: number;
  message: string;
}

/** A stretch of a line, and what kind of token it is, if it is one that gets a colour. */
export type Span = readonly [text: string, kind?: 'comment' | 'string' | 'number' | 'keyword' | 'type'];

export type Listing =
  /** `document` is the whole text of Markdown or HTML. */
  | { kind: 'text'; lines: Span[][]; starter: number[]; document?: string }
  | { kind: 'image' | 'pdf' | 'video' | 'empty' | 'download' | 'left out'; bytes: number }
  | { kind: 'evidence'; evidence: ProjectEvidence };
