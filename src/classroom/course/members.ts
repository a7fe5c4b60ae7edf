// Joins the rows of the labs by person. It never guesses.

import { uniq } from 'es-toolkit';
import { groupBy } from '../../shared/lists.js';
import type { MarkedStudent } from '../feedback.js';
import type { Enrolled, Gradebook } from '../lms/gradebook.js';
import { aliasesOf } from '../marks/people.js';
import type { RosterRow } from '../marks/roster.js';
import { lettersOf, normalName } from '../names.js';
import type { MarkedLab } from './marked-labs.js';

/** Someone who gets a row in the table of the course. */
export interface Member {
  name: string;
  lastingId?: string;
  enrolled?: Enrolled;
  appearances: Appearance[];
  /** Those of the rosters that name no lab. */
  rows: RosterRow[];
  /** Why it is not sure who they are. */
  doubt?: string;
}

/** One row of one lab. */
export interface Appearance extends MarkedStudent {
  lab: MarkedLab;
  name: string;
  /** An id that is theirs all term. */
  id?: string;
  /** Moodle gives a student a new number in each assignment. */
  participant?: string;
  logins: string[];
}

export function findMembers(
  labs: readonly MarkedLab[],
  gradebook: Gradebook | undefined,
  rows: readonly RosterRow[],
): Member[] {
  const members = new Members();
  for (const enrolled of gradebook?.students ?? []) members.enrol(enrolled, gradebook?.lms);
  const all = labs.flatMap((lab) => lab.students.map((student) => appearanceOf(student, lab)));
  const shared = sharedNames(all, gradebook);
  // The surest go first, so that the others can find them.
  const sureness = ({ id, logins, person }: Appearance): number =>
    Number(person.work !== undefined) + 2 * Number(id !== undefined || logins.length > 0);
  for (const one of all.toSorted((left, right) => sureness(right) - sureness(left)))
    members.place(one, shared.has(normalName(one.name)));
  for (const row of rows) members.attach(row);
  return members.all;
}

function appearanceOf(student: MarkedStudent, lab: MarkedLab): Appearance {
  const { person, row } = student;
  const isOfMoodle = person.enrolled ? lab.lms === 'moodle' : person.work?.marking.upload?.lms === 'moodle';
  return {
    ...student,
    lab,
    name: row.student.replace(` (${row.id})`, ''),
    ...(isOfMoodle ? { participant: row.id } : { id: row.id }),
    logins: [...(person.enrolled?.logins ?? []), ...(person.submitter?.aliases ?? [])],
  };
}

/** The names that two people have. */
function sharedNames(all: readonly Appearance[], gradebook: Gradebook | undefined): Set<string> {
  const known = all.filter(({ person }) => person.work ?? person.enrolled);
  const lists = [...groupBy(known, ({ lab }) => lab).values(), gradebook?.students ?? []];
  const repeated = (list: readonly { name: string }[]): string[] =>
    [...groupBy(list, ({ name }) => normalName(name))].flatMap(([name, same]) => (same.length > 1 ? [name] : []));
  return new Set(lists.flatMap(repeated));
}

class Members {
  readonly all: Member[] = [];
  readonly #byKey = new Map<string, Member[]>();

  enrol(enrolled: Enrolled, lms: Gradebook['lms'] | undefined): void {
    const member = this.#add({ name: enrolled.name, lastingId: lms === 'canvas' ? enrolled.id : undefined, enrolled });
    const id = lms === 'canvas' ? `id ${enrolled.id}` : `participant ${enrolled.id} ${enrolled.name}`;
    const names = [...aliasesOf(enrolled), lettersOf(enrolled.name)].map((name) => `name ${name}`);
    this.#index(member, [id, ...enrolled.logins.map((login) => `login ${login}`), ...names]);
  }

  place(one: Appearance, isNameShared: boolean): void {
    const { name, id, participant, logins } = one;
    const sure = [
      ...(id === undefined ? [] : [`id ${id}`, `login ${id}`]),
      ...(participant === undefined ? [] : [`participant ${participant} ${name}`]),
      ...logins.map((login) => `login ${login}`),
    ];
    const byName = this.#find(`name ${name}`).filter((member) => !isSomeoneElse(member, one));
    const candidates = [...sure.map((key) => this.#find(key)), isNameShared ? [] : byName];
    const [found] = candidates.find(({ length }) => length === 1) ?? [];
    const member = found ?? this.#add({ name: isNameShared ? one.row.student : name });
    member.lastingId ??= id;
    member.appearances.push(one);
    const names = [name, ...logins, ...(id === undefined ? [] : [id])].map((alias) => `name ${alias}`);
    this.#index(member, [...sure, ...names]);
  }

  attach(row: RosterRow): void {
    const [only, second] = this.#find(`name ${row.student}`);
    if (only !== undefined && second === undefined) only.rows.push(row);
    else {
      const doubt = second && 'ambiguous: several students have this name, so give the id in the roster';
      const member = this.#add({ name: row.student, doubt });
      member.rows.push(row);
      if (doubt === undefined) this.#index(member, [`name ${row.student}`]);
    }
  }

  #add(known: Pick<Member, 'name' | 'lastingId' | 'enrolled' | 'doubt'>): Member {
    const member = { ...known, appearances: [], rows: [] };
    this.all.push(member);
    return member;
  }

  #index(member: Member, keys: readonly string[]): void {
    for (const key of keys) this.#byKey.set(normalName(key), uniq([...this.#find(key), member]));
  }

  #find(key: string): Member[] {
    return this.#byKey.get(normalName(key)) ?? [];
  }
}

/** Whatever their names, two ids that last all term are two people. */
function isSomeoneElse({ lastingId }: Member, { id }: Appearance): boolean {
  return id !== undefined && lastingId !== undefined && id !== lastingId;
}
