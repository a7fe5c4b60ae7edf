import { uniq } from 'es-toolkit';
import { groupBy } from '../../shared/lists.js';
import { LMS_NAMES, type Submitter } from '../intake/uploads.js';
import type { Enrolled, Gradebook } from '../lms/gradebook.js';
import { groupKey, lettersOf, mayBeOneName, normalName } from '../names.js';
import { combineRows, type RosterRow } from './roster.js';
import type { MarkedWork } from './tally.js';

/** Someone who gets a row of marks, and all that is known of them. */
export interface Person {
  name: string;
  enrolled?: Enrolled;
  /** What the download itself says of them. */
  submitter?: Submitter;
  work?: MarkedWork;
  group?: string;
  rows: RosterRow[];
  /** Rows that name their group. Their own rows win over these. */
  groupRows: RosterRow[];
  /** Why it is not sure whose the work or the rows are. Nothing can give such a person a mark. */
  doubt?: string;
  notices: string[];
}

/** Joins the submissions, the gradebook and the rosters by person. It never guesses. */
export function findPeople(
  works: readonly MarkedWork[],
  gradebook: Gradebook | undefined,
  rows: readonly RosterRow[],
): Person[] {
  const people = (gradebook?.students ?? []).map((enrolled) =>
    person(enrolled.name, { enrolled, group: enrolled.group }),
  );
  const groups = new Set(
    [...people.map(({ group }) => group), ...rows.map(({ said }) => said.get('group'))].flatMap((name) =>
      name === undefined ? [] : [groupKey(String(name))],
    ),
  );
  // Canvas files a group's work under one of its members.
  const isGroups = (work: MarkedWork): boolean =>
    work.marking.upload?.lms !== 'canvas' && groups.has(groupKey(nameOnFile(work)));
  attachWork(
    people,
    works.filter((one) => !isGroups(one)),
    gradebook,
  );
  const groupRows = attachRows(people, rows, groups);
  for (const one of people) settleGroup(one);
  shareWork(people, works.filter(isGroups), groupRows);
  return people;
}

/** All that a folder or a roster may call a student in the gradebook. */
export function aliasesOf({ name, id, logins }: Enrolled): string[] {
  return [name, id, `participant ${id}`, ...logins];
}

/** Whether a name or an id is in a roster or in the gradebook. */
export function knowsStudents(
  rostered: readonly string[],
  gradebook: Gradebook | undefined,
): (name: string) => boolean {
  const names = new Set([...rostered, ...(gradebook?.students.flatMap(aliasesOf) ?? [])].map(normalName));
  return (name) => names.has(normalName(name));
}

/** Gives each submission to the enrolled student whose it surely is, or else to a new person. */
function attachWork(people: Person[], works: readonly MarkedWork[], gradebook: Gradebook | undefined): void {
  const findEnrolled = finder(people);
  const byId = new Map(people.map((one) => [one.enrolled?.id, one]));
  const ownerOf = (work: MarkedWork): { owner?: Person; doubt?: string } => {
    const { id, student, upload } = work.marking;
    if (id !== undefined && (upload === undefined || upload.lms === gradebook?.lms)) {
      const owner = byId.get(id);
      const doubt = owner && contradiction(work, owner, findEnrolled);
      return doubt === undefined ? { owner } : { doubt };
    }
    const [owner, rival] = findEnrolled(student);
    return rival === undefined ? { owner } : {};
  };
  for (const work of works) {
    const { student, upload } = work.marking;
    if (upload?.submitters) {
      addSubmitters(people, work, upload.submitters, findEnrolled);
      continue;
    }
    const { owner, doubt } = ownerOf(work);
    if (owner === undefined) people.push(person(student, { work, doubt }));
    else if (owner.work === undefined) takeWork(owner, work);
    else {
      owner.doubt = `ambiguous: ${owner.work.marking.student} and ${student} are both ${owner.enrolled?.name}`;
      people.push(person(student, { work, doubt: owner.doubt }));
    }
  }
}

function addSubmitters(
  people: Person[],
  work: MarkedWork,
  submitters: readonly Submitter[],
  findEnrolled: (name: string) => Person[],
): void {
  const group = submitters.length > 1 ? work.marking.student : undefined;
  for (const submitter of submitters) {
    const matches = [...submitter.aliases, submitter.name].map(findEnrolled);
    const [owner] = matches.find(({ length }) => length === 1) ?? [];
    if (owner !== undefined && owner.work === undefined) {
      Object.assign(owner, { work, submitter, group: group ?? owner.group });
      continue;
    }
    const doubt =
      owner && `ambiguous: ${owner.work?.marking.student} and ${work.marking.student} are both ${owner.name}`;
    if (owner !== undefined) owner.doubt = doubt;
    people.push(person(group ? submitter.name : work.marking.student, { work, submitter, group, doubt }));
  }
}

function person(name: string, known: Partial<Person>): Person {
  return { name, rows: [], groupRows: [], notices: [], ...known };
}

function nameOnFile({ marking: { student, id } }: MarkedWork): string {
  return student.replace(` (${id})`, '');
}

function finder(people: readonly Person[]): (name: string) => Person[] {
  const aliases = people.flatMap((one) => {
    const { student = '', id } = one.work?.marking ?? {};
    const ofWork = one.work
      ? [student, nameOnFile(one.work), ...(id === undefined || one.doubt ? [] : [id, `participant ${id}`])]
      : [];
    const ofEnrolled = one.enrolled ? [...aliasesOf(one.enrolled), lettersOf(one.enrolled.name)] : [];
    const ofSubmitter = one.submitter ? [one.submitter.name, ...one.submitter.aliases] : [];
    return uniq([...ofWork, ...ofSubmitter, ...ofEnrolled].map(normalName)).map((alias) => ({ alias, one }));
  });
  const byAlias = groupBy(aliases, ({ alias }) => alias);
  return (name) => byAlias.get(normalName(name))?.map(({ one }) => one) ?? [];
}

function agrees(work: MarkedWork, { name, id, logins }: Enrolled): boolean {
  const onFile = nameOnFile(work);
  const isAnonymous = /^participant$/i.test(onFile) || lettersOf(name) === `participant${id}`;
  return isAnonymous || mayBeOneName(onFile, name) || logins.some((login) => normalName(login) === normalName(onFile));
}

/** In Canvas a strange name is a group's, unless it is some other student's. */
function contradiction(
  work: MarkedWork,
  { enrolled }: Person,
  findEnrolled: (name: string) => Person[],
): string | undefined {
  const { id, upload } = work.marking;
  if (enrolled === undefined || agrees(work, enrolled)) return undefined;
  if (upload?.lms === 'canvas' && findEnrolled(nameOnFile(work)).length === 0) return undefined;
  return `not marked: the name contradicts id ${id}, which is ${enrolled.name} in ${upload ? LMS_NAMES[upload.lms] : 'the gradebook'}. For a group, give the worksheet or a roster a group column`;
}

function takeWork(owner: Person, work: MarkedWork): void {
  const isOwnName = work.marking.id === undefined || (owner.enrolled !== undefined && agrees(work, owner.enrolled));
  owner.work = work;
  // Some versions of Moodle give each member a copy of the group's work, under both names.
  const isGroupsCopy =
    owner.group !== undefined && groupKey(work.marking.student).startsWith(`${groupKey(owner.group)}-`);
  if (isGroupsCopy) return;
  if (isOwnName) owner.name = work.marking.student;
  else owner.group ??= nameOnFile(work);
}

/** Gives each row to its person. Returns those that name a group. */
function attachRows(people: Person[], rows: readonly RosterRow[], groups: ReadonlySet<string>): RosterRow[] {
  const find = finder(people);
  const groupRows: RosterRow[] = [];
  for (const same of groupBy(rows, ({ student }) => normalName(student)).values()) {
    const name = same[0]?.student ?? '';
    const [only, second] = uniq([name, ...same.flatMap(({ aliases = [] }) => aliases)].flatMap(find));
    if (groups.has(groupKey(name)) && !same.some(({ said }) => said.has('group'))) groupRows.push(...same);
    else if (only !== undefined && second === undefined) {
      only.rows.push(...same);
      const isNamedByFolder = only.work !== undefined && only.work.marking.id === undefined && !only.submitter;
      if (isNamedByFolder && find(name).includes(only)) only.name = name;
    } else {
      const doubt = second && 'ambiguous: several students have this name, so give the id in the roster';
      people.push(person(name, { rows: same, doubt }));
    }
  }
  return groupRows;
}

/** A roster's word on someone's group comes first. */
function settleGroup(one: Person): void {
  const rostered = combineRows(one.rows).said.get('group');
  if (rostered !== undefined) one.group = String(rostered);
  else if (one.group !== undefined && one.work?.marking.upload?.lms === 'canvas')
    one.notices.push(`handed in as ${one.group}: if that is a group, name its members in a roster's group column`);
}

/** A member who handed in nothing gets the group's work: what came under its name, or else from another member. */
function shareWork(people: Person[], ofGroups: readonly MarkedWork[], groupRows: readonly RosterRow[]): void {
  const named = groupBy(ofGroups, (work) => groupKey(nameOnFile(work)));
  const inCanvas = groupBy(
    people.flatMap(({ work }) => (work?.marking.upload?.lms === 'canvas' ? [work] : [])),
    (work) => lettersOf(nameOnFile(work)),
  );
  const rowsOf = groupBy(groupRows, ({ student }) => groupKey(student));
  const inGroups = people.filter(({ group }) => group !== undefined);
  for (const [key, members] of groupBy(inGroups, ({ group = '' }) => groupKey(group))) {
    const handedIn = members.flatMap(({ work, doubt }) => (work && !doubt ? [work] : []));
    const [work, rival] = named.get(key) ?? inCanvas.get(lettersOf(key)) ?? handedIn;
    for (const member of members) member.groupRows = rowsOf.get(key) ?? [];
    for (const member of members.filter((one) => one.work === undefined)) {
      if (rival === undefined) member.work = work;
      else member.doubt ??= `ambiguous: ${member.group} has more than one submission`;
    }
    if (rival === undefined && members.some((member) => member.work === work)) named.delete(key);
  }
  const unclaimed = (work: MarkedWork): Person =>
    person(work.marking.student, {
      work,
      groupRows: rowsOf.get(groupKey(nameOnFile(work))) ?? [],
      notices: ['no one has the mark for this group'],
    });
  people.push(...[...named.values()].flat().map(unclaimed));
}
