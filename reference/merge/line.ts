/** The result of two tiles meeting, or nothing when they do not merge. */
export type Combine = (near: number, far: number) => number | undefined;

/** A slide of one line towards index 0: gather, merge, settle. A fault model replaces one stage. */
export interface LineRules {
  gather(line: readonly number[]): number[];
  combine: Combine;
  merge(line: readonly number[], combine: Combine): number[];
  settle(line: readonly number[]): number[];
  skips(lineIndex: number, lineCount: number): boolean;
}

export const LINE_RULES: LineRules = {
  gather: pack,
  combine: (near, far) => (near === far ? near + 1 : undefined),
  merge: mergeNeighbours,
  settle: pack,
  skips: () => false,
};

export function pack(line: readonly number[]): number[] {
  const tiles = line.filter((cell) => cell !== 0);
  while (tiles.length < line.length) tiles.push(0);
  return tiles;
}

/** Merges each pair into the cell nearer the wall. The gap that this leaves stops a second merge. */
export function mergeNeighbours(line: readonly number[], combine: Combine): number[] {
  const cells = [...line];
  for (let index = 0; index + 1 < cells.length; index++) mergeCells(cells, index, index + 1, combine);
  return cells;
}

export function mergeCells(cells: number[], nearIndex: number, farIndex: number, combine: Combine): boolean {
  const near = cells[nearIndex];
  const far = cells[farIndex];
  const result = near && far ? combine(near, far) : undefined;
  if (result === undefined) return false;
  cells[nearIndex] = result;
  cells[farIndex] = 0;
  return true;
}
