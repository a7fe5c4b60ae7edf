/** A student in a teacher's own export. */
export interface Enrolled {
  name: string;
  id: string;
  /** Whatever else a folder or a roster may call them. */
  logins: string[];
  group?: string;
  submitted?: number;
  /** The LMS says that they have handed something in. */
  hasSubmitted?: boolean;
  /** Their own due time, after an override or an extension. */
  due?: number;
  /** Why those two cannot be relied on. */
  timeProblem?: string;
  isLate?: boolean;
  notice?: string;
}

/** A mark to upload, out of `max`. */
export interface GradebookEntry {
  student: string;
  mark: number;
  max: number;
  /** Lateness has been taken into account in it. */
  isLate: boolean;
}

export interface Gradebook {
  lms: 'moodle' | 'canvas';
  students: Enrolled[];
  /** The due time that it gives to the class, if it gives one. */
  due?: number;
  fill(entries: ReadonlyMap<Enrolled, GradebookEntry>): Filled;
}

export interface Filled {
  /** The file to upload, in which only our own column differs from the export. */
  csv: string;
  problems: string[];
  /** What the teacher must do for the LMS to take it as it is meant. */
  steps: string[];
}
