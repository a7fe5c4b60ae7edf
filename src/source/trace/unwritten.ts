/** A place in a function where code is still to be written. */
export interface Gap {
  file: string;
  line: number;
  inFunction: string;
  /** For a gap within a function: the part that the starter's comment there names. */
  part?: string;
}
