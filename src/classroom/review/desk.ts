import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { DeskClass, DeskStudent, Listing, Revision } from '../../review.js';
import { GradeError } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import { byCodePoint, groupBy, oneLine, someOf } from '../../shared/text.js';
import { checkSettings } from '../class-settings.js';
import { markedStudentsOf } from '../finish.js';
import { aliasesOf } from '../marks/people.js';
import type { Policy } from '../marks/policy.js';
import { digest, type Marking } from '../marks/records.js';
import { combineRows, manualColumn } from '../marks/roster.js';
import { normalName } from '../names.js';
import { CLASS_FILE, loadClass } from '../stored-class.js';
import { readWork } from '../work.js';
import { REVIEWS, saveReview } from './files.js';
import { listingOf } from './listing.js';
import { type Reviewed, reviewOf } from './reviewed.js';
import { openStudent, type Studied, study } from './student.js';

const MOST_REUSED = 500;
const MOST_STUDIED = 50;

export interface DeskOptions {
  tutor?: string;
  hideNames?: boolean;
}

interface Seat {
  marking: Marking;
  name: string;
  aliases: string[];
  tutor?: string;
  /** The roster's marks, by component. */
  listed: (number | undefined)[];
  read?: { stamp: string; reviewed: Reviewed };
}

/** A marks folder as tutors work on it. It follows what `grade mark`, git and other desks do to the folder meanwhile. */
export class Desk {
  readonly id: string;
  readonly #tutor: string | undefined;
  readonly #studied = new Map<Seat, Studied>();
  #loaded: { stamp: string; policy: Policy; seats: Map<string, Seat> };

  constructor(
    readonly out: string,
    readonly options: DeskOptions,
  ) {
    this.#loaded = load(out);
    this.id = digest(realpathSync(out));
    const tutors = [...new Set([...this.#loaded.seats.values()].flatMap(({ tutor }) => tutor ?? []))];
    const { tutor } = options;
    this.#tutor = tutor && (tutors.find((name) => normalName(name) === normalName(tutor)) ?? tutor);
    if (this.#tutor && tutors.length > 0 && !tutors.includes(this.#tutor))
      throw new GradeError(`The roster has no tutor called ${tutor}. Choose from: ${someOf(tutors)}.`);
  }

  listClass(): DeskClass {
    if (stampOf(join(this.out, CLASS_FILE)) !== this.#loaded.stamp) this.#loaded = load(this.out);
    const { policy, seats } = this.#loaded;
    const students = [...seats.values()].map((seat) => ({ ...seat, ...this.#reviewed(seat) }));
    const comments = students.flatMap(({ review }) => review?.comments.filter(({ text }) => text.trim() !== '') ?? []);
    return {
      id: this.id,
      assignment: policy.assignment,
      components: policy.manual,
      students: students.map(({ marking: { key }, name, aliases, tutor, listed, progress }) => ({
        key,
        name,
        aliases,
        tutor,
        progress:
          progress === 'unmarked' && listed.length > 0 && !listed.includes(undefined) ? 'in the roster' : progress,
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
    const seat = this.#loaded.seats.get(key);
    if (seat === undefined) return undefined;
    const { policy } = this.#loaded;
    const studied = this.#studied.get(seat) ?? (await study(this.out, seat.marking, policy));
    if (this.#studied.size >= MOST_STUDIED) this.#studied.clear();
    this.#studied.set(seat, studied);
    return openStudent(this.out, seat.marking, policy, seat.listed, studied);
  }

  async listing(key: string, file: string): Promise<Listing | undefined> {
    const seat = this.#loaded.seats.get(key);
    const work = seat && readWork(this.out, seat.marking);
    return work && listingOf(work, file, this.#loaded.policy.starters ?? []);
  }

  /** Only a name from the work's own list gives a path. */
  pathOf(key: string, file: string): string | undefined {
    const seat = this.#loaded.seats.get(key);
    const work = seat && readWork(this.out, seat.marking);
    return work?.files.includes(file) ? join(work.folder, file) : undefined;
  }

  save(key: string, { review, revision }: Revision): string | undefined {
    return saveReview(this.out, key, review, revision);
  }

  #reviewed(seat: Seat): Reviewed {
    const stamp = stampOf(join(this.out, REVIEWS, `${seat.marking.key}.yaml`));
    if (seat.read?.stamp !== stamp)
      seat.read = { stamp, reviewed: reviewOf(this.out, seat.marking, this.#loaded.policy.manual) };
    return seat.read.reviewed;
  }
}

function load(out: string): { stamp: string; policy: Policy; seats: Map<string, Seat> } {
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
      ],
      tutor: members.find(({ row }) => row.tutor)?.row.tutor,
      listed: policy.manual
        .map(({ name }) => said.get(manualColumn(name)))
        .map((mark) => (typeof mark === 'number' ? mark : undefined)),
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
