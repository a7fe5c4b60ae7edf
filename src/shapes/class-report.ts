/** The one outcome of marking a class. The spreadsheet, the summary and the teacher's page are pure functions of it. */
export interface ClassReport {
  assignment: string;
  suiteVersion?: string;
  /** For a course, in the order of each row's `labs`. A course has no parts or manual components of its own. */
  labs?: LabReport[];
  /** For a course: how its total is worked out, in words. */
  totalRule?: string;
  /** The highest automatic mark, and the highest final one. */
  max: number;
  finalMax: number;
  /** The ids of the parts, and the names of the manual components, in the order of each row's numbers. */
  parts: string[];
  manual: string[];
  /** What each of those is worth. */
  outOf: { parts: number[]; manual: number[] };
  /** With its time zone. */
  due?: string;
  /** Sentences on which due time was used, and where it came from. */
  dueSource?: string;
  /** The late policy in words, if lateness costs marks. */
  lateRule?: string;
  students: StudentRow[];
  /** These two are of the automatic marks. */
  spread?: Spread;
  histogram: Bin[];
  /** Absent until someone has a final mark. */
  finals?: { spread: Spread; histogram: Bin[] };
  faults: { fault: string; title?: string; students: number }[];
  caseRates: { part: string; name: string; passed: number; counted: number }[];
  /** Progress in hand marking, and the spread of each tutor's totals. The name is empty for work that has no tutor. */
  tutors?: { tutor: string; submissions: number; marked: number; spread?: Spread }[];
  /** The pairs whose likeness stands out, the highest first. Absent when the sources were not compared. */
  similar?: SimilarPair[];
  /** Such as that the exercise is too short for likeness to mean much. */
  similarNotes?: string[];
  /** What needs a look but belongs to no one student. */
  problems: string[];
  /** What the teacher must do for the LMS to take the files as they are meant. */
  uploadSteps?: string[];
}

export interface LabReport {
  name: string;
  max: number;
  weight: number;
  /** Its own class page, relative to the output folder. Absent until it has been marked. */
  page?: string;
  suiteVersion?: string;
  due?: string;
  /** How many students handed it in, and how many of those have a final mark. */
  handedIn: number;
  marked: number;
  /** How many pairs of its sources stand out as alike. */
  similar: number;
}

/** What one student has for one lab of a course. */
export interface LabMark {
  /** Absent while there is no mark yet. With no work it is 0. */
  mark?: number;
  hasWork: boolean;
  /** It is not among their best, or its weight is 0. */
  isLeftOut?: boolean;
  /** Their feedback on it, relative to the output folder. */
  page?: string;
}

export interface Bin {
  from: number;
  to: number;
  students: number;
}

export interface Spread {
  lowest: number;
  median: number;
  mean: number;
  highest: number;
}

export interface SimilarPair {
  a: string;
  b: string;
  /** From 0 to 1. */
  score: number;
}

/** A number is absent when there is none to give. It is never 0 in place of that. */
export interface StudentRow {
  student: string;
  /** The student's id in the LMS. */
  id?: string;
  group?: string;
  tutor?: string;
  parts: (number | undefined)[];
  auto?: number;
  manual: (number | undefined)[];
  labs?: LabMark[];
  /** With their zone. An extension or an override gives a student a due time of their own. */
  times?: { due: string; submitted?: string; hasOwnDue: boolean };
  hoursLate?: number;
  /** The LMS says that it is late, and the times do not show it. */
  isLateInLms?: boolean;
  /** What lateness costs, under one policy or the other. */
  ceiling?: number;
  deduction?: number;
  adjustment?: number;
  override?: number;
  reason?: string;
  /** The mark at each step on the way to `final`, which is kept between 0 and full marks. */
  sums?: { earned: number; afterPenalty: number; adjusted: number };
  final?: number;
  /** `ok`, or each reason why a person should look. */
  status: string;
  faults: string[];
  /** The feedback page, relative to the output folder. */
  page?: string;
}
