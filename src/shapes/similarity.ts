import type { SimilarPair } from './class-report.js';

/** The threshold where no pair can stand out. */
export const NEVER = 1.01;

/** The one outcome of comparing a class's sources. The spreadsheet and the page are pure functions of it. */
export interface Similarity {
  assignment: string;
  /** How many of the class were compared, and how many others they were compared against. */
  compared: number;
  against: number;
  /** Those of the class, and those from elsewhere with their own count of pairs. */
  names: string[];
  outside: { names: string[]; pairs: number; standingOut: number };
  /** The highest first. In a large class, only the highest, and everyone's closest. */
  pairs: SimilarPair[];
  /** The pairs of team mates, which are not among `pairs` and never stand out. */
  mates: SimilarPair[];
  standings: SimilarStanding[];
  /** How many of the pairs within the class score in each hundredth, from 0. */
  spread: number[];
  /** A pair that scores this much stands out. */
  threshold: number;
  /** Likeness means so little in programs of this length that no pair stands out. */
  isTooShort?: boolean;
  /** The longest passage that many share, as one of them has it. */
  widespread?: { students: number; name: string; lines: string[] };
  /** Students whom such pairs link, three or more at a time. */
  groups: string[][];
  /** Who was not compared, and why. */
  apart: { name: string; reason: string }[];
  /** For each of the first pairs. */
  evidence: LikenessEvidence[];
  /** The pairs that the page lists: those that stand out, everyone's closest, and team mates. The highest first. */
  listed: ListedPair[];
  /** The files of each student in a pair that has evidence. */
  sources: ShownSource[];
}

/** How one submission stands among the rest. */
export interface SimilarStanding {
  name: string;
  /** Their group in the roster. */
  team?: string;
  /** This many of their highest listed pairs, leaving team mates aside, are truly their closest. */
  matches: number;
  /** How many of their pairs stand out, whether listed or not. */
  standingOut: number;
}

/** What the page's script is given. */
export interface SimilarPageData
  extends Pick<
    Similarity,
    'assignment' | 'names' | 'listed' | 'apart' | 'spread' | 'threshold' | 'sources' | 'standings'
  > {
  outside: string[];
}

export interface ListedPair extends SimilarPair {
  /** Absent where the page has no room for the code. */
  evidence?: LikenessEvidence;
}

export const LINE_KINDS = { own: 'o', starter: 's', unread: '-' } as const;

export interface ShownSource {
  name: string;
  files: { file: string; lines: string[] }[];
  /** One of `LINE_KINDS` for each line, through the files one after another. */
  kinds?: string;
}

export interface LikenessEvidence {
  isIdentical: boolean;
  passages: Passage[];
  /** The same wrong output, which few others print. */
  outputs: SharedOutput[];
}

/** Its first and last line in each submission, counted through the files one after another. */
export type Passage = [firstA: number, lastA: number, firstB: number, lastB: number];

export interface SharedOutput {
  /** The case's part and name. */
  title: string;
  printed: string;
  /** For a game: the board before, the right one and the one that was printed. */
  boards?: { title: string; rows: { label: string; wrong?: boolean }[][]; captions: string[] }[];
  /** How many others in the class print it. */
  others: number;
}

/** Those whom pairs link, directly or through others. */
export interface Group<Pair extends { a: unknown }> {
  members: Pair['a'][];
  /** The fewest and highest pairs that hold it together, the highest first. */
  links: Pair[];
}

/** `pairs` come the highest first, and so do the groups. */
export function groupsOf<Pair extends { a: unknown; b: unknown; score: number }>(
  pairs: readonly Pair[],
): Group<Pair>[] {
  const groupOf = new Map<unknown, Group<Pair>>();
  for (const pair of pairs) {
    const own = (member: unknown): Group<Pair> => groupOf.get(member) ?? { members: [member], links: [] };
    const [one, other] = [own(pair.a), own(pair.b)];
    if (one === other) continue;
    const [larger, smaller] = one.members.length >= other.members.length ? [one, other] : [other, one];
    larger.members.push(...smaller.members);
    larger.links.push(...smaller.links, pair);
    for (const member of [pair.a, pair.b, ...smaller.members]) groupOf.set(member, larger);
  }
  const groups = [...new Set(groupOf.values())];
  for (const { links } of groups) links.sort((left, right) => right.score - left.score);
  return groups.sort((left, right) => (right.links[0]?.score ?? 0) - (left.links[0]?.score ?? 0));
}

/** A view's address on the page. It names the students, so it holds after a new run. */
export function addressOf(view: Record<string, string>): string {
  return `#${new URLSearchParams(view)}`;
}

/** Such as "0.97", or "0.85 to 0.97". */
export function rangeOf({ links }: Group<SimilarPair>): string {
  const [highest, lowest] = [links[0], links.at(-1)].map((link) => link?.score.toFixed(2));
  return highest === lowest ? `${highest}` : `${lowest} to ${highest}`;
}
