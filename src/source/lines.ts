interface FileLine {
  file: string;
  line: number;
}

/** A reader takes in this many lines on each side of one that is named. */
const NEAR = 2;

export function isAt(one: FileLine, other: FileLine): boolean {
  return one.line === other.line && one.file === other.file;
}

export function isNear(one: FileLine, other: FileLine): boolean {
  return one.file === other.file && Math.abs(one.line - other.line) <= NEAR;
}
