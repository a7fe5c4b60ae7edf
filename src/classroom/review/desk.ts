import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { uniq } from 'es-toolkit';
import {
  type DeskClass,
  type DeskReview,
  type DeskStudent,
  EVIDENCE_FILE,
  type Listing,
  type Revision,
} from '../../shapes/review.js';
import { GradeError } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import { groupBy } from '../../shared/lists.js';
import { byCodePoint, oneLine, someOf } from '../../shared/text.js';
import { checkSettings } from '../class-settings.js';
import { picturePath } from '../evidence.js';
import { markedStudentsOf } from '../finish.js';
import { withLock } from '../locks.js';
import { aliasesOf } from '../marks/people.js';
import type { Policy } from '../marks/policy.js';
import { digest, type Marking } from '../marks/records.js';
import { combineRows, manualColumn, numberIn } from '../marks/roster.js';
import { normalName } from '../names.js';
import { CLASS_FILE, loadClass } from '../stored-class.js';
import { readWork } from '../work.js';
import { pathOf, readReview, saveReview } from './files.js';
import { Reader } from './reader.js';
import { type Reviewed, reviewOf } from './reviewed.js';
import { evidenceListing, openReview, openStudent } from './student.js';
import type { StudiedWork } from './study.js';

const MOST_REUSED = 500;
const MOST_STUDIED = 50;
const NO_WORK: StudiedWork = { files: [], firstFile: '', credited: [], remarks: [], notices: [] };

export interface DeskOptions {
  tutor?: string;
  hideNames?: boolean;
}

export type Saving = { kind: 'saved'; revision: string } | { kind: 'changed' } | { kind: 'unreadable'; reason: string };

interface Seat {
  marking: Marking;
  name: string;
  aliases: string[];
  tutor?: string;
  listed: DeskReview['listed'];
  override?: number;
  read?: { stamp: string; reviewed: Reviewed };
}

interface Loaded {
  stamp: string;
  policy: Policy;
  seats: Map<string, Seat>;
}

/** A marks folder as tutors work on it. It follows what `grade mark`, git and other desks do to the folder meanwhile. */
export class Desk {
  readonly id: string;
  readonly #tutor: string | undefined;
  readonly #studied = new Map<Seat, Promise<StudiedWork>>();
  readonly #reader = new Reader();
  #loaded: Loaded;

  constructor(
    readonly out: string,
    readonly options: DeskOptions,
    /** Hears when a finished review has come, changed or gone, by whoever's hand. */
    readonly onFinishedChange: () => void,
  ) {
    this.#loaded = load(out);
    this.id = digest(realpathSync(out));
    const tutors = uniq([...this.#loaded.seats.values()].flatMap(({ tutor }) => tutor ?? []));
    const { tutor } = options;
    this.#tutor = tutor && (tutors.find((name) => normalName(name) === normalName(tutor)) ?? tutor);
    if (this.#tutor && tutors.length > 0 && !tutors.includes(this.#tutor))
      throw new GradeError(`The roster has no tutor called ${tutor}. Choose from: ${someOf(tutors)}.`);
  }

  listClass(): DeskClass {
    const { policy, seats } = this.#present();
    const students = [...seats.values()].map((seat) => ({ ...seat, ...this.#reviewed(seat) }));
    const comments = students.flatMap(({ review }) => review?.comments.filter(({ text }) => text.trim() !== '') ?? []);
    const isAllListed = (listed: Seat['listed']): boolean =>
      policy.manual.length > 0 && Object.keys(listed).length === policy.manual.length;
    return {
      id: this.id,
      assignment: policy.assignment,
      components: policy.manual,
      students: students.map(({ marking: { key }, name, aliases, tutor, listed, progress }) => ({
        key,
        name,
        aliases,
        tutor,
        progress: progress === 'unmarked' && isAllListed(listed) ? 'in the roster' : progress,
      })),
      comments: [...groupBy(comments, ({ text }) => text.trim())]
        .sort(([, left], [, right]) => right.length - left.length)
        .slice(0, MOST_REUSED)
        .map(([text, uses]) => {
          const { component, item } = uses.find((use) => use.item !== undefined) ?? {};
          return { text, component, item };
        }),
      tutor: this.#tutor,
      hideNames: this.options.hideNames ?? false,
    };
  }

  has(key: string): boolean {
    return this.#loaded.seats.has(key);
  }

  async open(key: string): Promise<DeskStudent | undefined> {
    const seat = this.#present().seats.get(key);
    if (seat === undefined) return undefined;
    const studying = this.#studied.get(seat) ?? this.#study(seat);
    if (this.#studied.size >= MOST_STUDIED) this.#studied.clear();
    this.#studied.set(seat, studying);
    studying.catch(() => this.#studied.delete(seat));
    const student = openStudent(this.out, seat.marking, seat.listed, await studying);
    const ofOverride = `an override sets the final mark to ${seat.override}, whatever this review gives`;
    return seat.override === undefined ? student : { ...student, concerns: [...student.concerns, ofOverride] };
  }

  review(key: string): DeskReview | undefined {
    const seat = this.#present().seats.get(key);
    return seat && openReview(this.out, seat.marking, seat.listed);
  }

  async listing(key: string, file: string): Promise<Listing | undefined> {
    const seat = this.#loaded.seats.get(key);
    const evidence = seat && file === EVIDENCE_FILE ? evidenceListing(this.out, seat.marking) : undefined;
    return evidence ?? (seat && (await this.#study(seat, file)).first);
  }

  /** Only a name from the work's own list gives a path. */
  pathOf(key: string, file: string): string | undefined {
    const seat = this.#loaded.seats.get(key);
    const work = seat && readWork(this.out, seat.marking);
    return work?.files.includes(file) ? join(work.folder, file) : undefined;
  }

  pictureOf(key: string, name: string): string | undefined {
    return this.#loaded.seats.has(key) ? picturePath(this.out, key, name) : undefined;
  }

  save(key: string, { review, revision: seen }: Revision): Promise<Saving> {
    return withLock({ out: this.out, of: 'reviews' }, (): Saving => {
      const before = readReview(this.out, key);
      if (before?.unreadable) return { kind: 'unreadable', reason: before.unreadable };
      const revision = saveReview(this.out, key, review, seen);
      if (revision === undefined) return { kind: 'changed' };
      if (review.done || before?.review?.done) this.onFinishedChange();
      return { kind: 'saved', revision };
    });
  }

  #present(): Loaded {
    if (stampOf(join(this.out, CLASS_FILE)) !== this.#loaded.stamp) this.#loaded = load(this.out);
    return this.#loaded;
  }

  async #study({ marking }: Seat, file?: string): Promise<StudiedWork> {
    const { starters, style } = this.#loaded.policy;
    const work = readWork(this.out, marking);
    return work ? this.#reader.study({ work, file, starters, style }) : NO_WORK;
  }

  #reviewed(seat: Seat): Reviewed {
    const { read, marking } = seat;
    const stamp = stampOf(pathOf(this.out, marking.key));
    if (read?.stamp === stamp) return read.reviewed;
    const reviewed = reviewOf(this.out, marking, this.#loaded.policy.manual);
    seat.read = { stamp, reviewed };
    if (read !== undefined && (read.reviewed.progress === 'done' || reviewed.progress === 'done'))
      this.onFinishedChange();
    return reviewed;
  }
}

function load(out: string): Loaded {
  const stamp = stampOf(join(out, CLASS_FILE));
  const { tally, stored } = loadClass(out);
  const { policy } = stored.paperwork;
  const sharing = groupBy(
    markedStudentsOf(out, tally, checkSettings(stored.paperwork)),
    ({ person }) => person.work?.marking,
  );
  const seats = [...sharing].flatMap(([marking, members]) => {
    const [first] = members;
    if (marking === undefined || first === undefined) return [];
    const { said } = combineRows([...first.person.groupRows, ...first.person.rows]);
    const seat: Seat = {
      marking,
      name: members.length > 1 ? (first.row.group ?? oneLine(marking.student)) : first.row.student,
      aliases: [
        marking.student,
        ...members.flatMap(({ person }) => (person.enrolled ? aliasesOf(person.enrolled) : person.name)),
        ...members.flatMap(({ person }) => person.submitter?.aliases.filter((alias) => !alias.includes('@')) ?? []),
      ],
      tutor: members.find(({ row }) => row.tutor)?.row.tutor,
      override: members.length === 1 ? first.row.override : undefined,
      listed: Object.fromEntries(
        policy.manual.flatMap(({ name }) => {
          const mark = numberIn(said, manualColumn(name));
          return mark === undefined ? [] : [[name, mark]];
        }),
      ),
    };
    return [{ seat, order: digest(marking.key) }];
  });
  seats.sort((left, right) => byCodePoint(left.order, right.order));
  return { stamp, policy, seats: new Map(seats.map(({ seat }) => [seat.marking.key, seat])) };
}

function stampOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
}
