// Finds the Java project in a submission by its sources alone, whichever tool laid it out.
import { basename, dirname, join } from 'node:path';
import { filesBelow, foldersOf, isBuilt, readText, type Submitted } from '../../../project/submitted.js';
import { SubmissionError } from '../../../shared/errors.js';
import { compareRanks, groupBy } from '../../../shared/lists.js';
import { isJava, type JavaSource, readJava, uses } from './sources.js';

const BUILD_FILE = /^(pom\.xml|build\.gradle(\.kts)?|.*\.iml)$/;
const RESOURCE_FOLDER = /^(src\/((main|test)\/)?)?(res|resources?|assets)(?=\/)/i;
const NAMED_FOLDER = /<directory>(?:\$\{[\w.]+\}\/)?([^<$]+)<|<sourceFolder url="file:\/\/\$MODULE_DIR\$\/([^"]+)"/g;
/** Compiled code and settings that Java or JUnit would obey, if they were on the class path. */
const NOT_A_RESOURCE = /\.(java|class|jar)$|^META-INF\/|^junit-platform\.properties$/i;
const OLD_COPY = /(?<![a-z])(old|back-?up|copy|original|starter|skeleton)(?![a-z])/i;

export interface JavaProject extends Submitted {
  /** The folder that an IDE would open, and start the program in. */
  home: string;
  code: JavaSource[];
  tests: JavaSource[];
  /** Paths in the submission, by their paths on the class path. */
  resources: Map<string, string>;
  /** The text of its pom.xml and the like. They are read, and never run. */
  buildFiles: string;
  /** Files that were left out for another version of the same class. */
  passedOver: { file: string; chosen: string }[];
}

/** With `wanted`, it is the project that has those classes. Otherwise it is the largest. */
export function findJavaProject(work: Submitted, wanted?: readonly string[]): JavaProject | undefined {
  const sources = work.files
    .filter((file) => isJava(file) && !/^(module|package)-info\b/.test(basename(file)))
    .map((file) => readJava(file, readText(work, file)))
    .map((source) => (holdsAny(source, wanted) ? { ...source, isTest: false } : source));
  const modules = groupBy(sources, ({ root }) => homeOf(root));
  const home = chooseHome(modules, wanted);
  if (home === undefined) return undefined;
  const homes = linkedHomes(modules, home, wanted);
  const all = homes.flatMap((one) => modules.get(one) ?? []);
  const versions = [...groupBy(all, ({ place }) => place).values()].map((same) =>
    same.toSorted((left, right) => compareRanks(rankOfVersion(left), rankOfVersion(right))),
  );
  const chosen = versions.flatMap((same) => same.slice(0, 1));
  const buildFilesOf = (folder: string): string =>
    filesBelow(work, folder)
      .filter((file) => BUILD_FILE.test(file) && !file.includes('/'))
      .map((file) => readText(work, join(folder, file)))
      .join('\n');
  const roots = [
    ...homes.flatMap((one) => resourceFolders(work, one, buildFilesOf(one))),
    ...chosen.map(({ root }) => root),
  ];
  return {
    ...work,
    home,
    code: chosen.filter(({ isTest }) => !isTest),
    tests: chosen.filter(({ isTest }) => isTest),
    resources: resourcesIn(work, [...new Set(roots)]),
    buildFiles: [...new Set([...homes, dirname(home)])].map(buildFilesOf).join('\n'),
    passedOver: versions.flatMap(([first, ...others]) =>
      others.filter(({ text }) => text !== first?.text).map(({ file }) => ({ file, chosen: first?.file ?? '' })),
    ),
  };
}

function isResource(path: string): boolean {
  return !NOT_A_RESOURCE.test(path);
}

function holdsAny({ classes }: JavaSource, wanted: readonly string[] = []): boolean {
  return classes.some((name) => wanted.includes(name));
}

function homeOf(root: string): string {
  const [, aboveSource] = /^(.*)\/src(\/|$)/i.exec(`/${root}`) ?? /^(.*)\/tests?$/i.exec(`/${root}`) ?? [];
  return aboveSource?.slice(1) ?? root;
}

type Modules = ReadonlyMap<string, readonly JavaSource[]>;

function chooseHome(modules: Modules, wanted: readonly string[] | undefined): string | undefined {
  const ranked = [...modules]
    .map(([home, sources]) => {
      const counted = sources.filter((source) => (wanted ? holdsAny(source, wanted) : !source.isTest));
      const isCopy = OLD_COPY.test(home) || isBuilt(home);
      const rank = [
        Number(counted.length === 0),
        Number(isCopy),
        -counted.length,
        foldersOf([join(home, 'file')]).length,
      ];
      return { home, rank, texts: new Map(counted.map(({ place, text }) => [place, text])) };
    })
    .sort((left, right) => compareRanks(left.rank, right.rank));
  const [best, ...others] = ranked;
  if (best === undefined || wanted === undefined) return best?.home;
  const rival = others.find(
    ({ rank, texts }) =>
      compareRanks(rank, best.rank) === 0 &&
      [...texts].some(([place, text]) => (best.texts.get(place) ?? text) !== text),
  );
  if (rival !== undefined)
    throw new SubmissionError(`Both ${best.home} and ${rival.home} hold a version of the project. Remove one.`);
  return best.home;
}

/** Modules belong together if one uses another, and no class is in both. */
function linkedHomes(modules: Modules, first: string, wanted: readonly string[] | undefined): string[] {
  const homes = new Set([first]);
  for (const home of homes) {
    for (const [other, theirs] of modules) {
      const own = modules.get(home) ?? [];
      const places = new Set([...homes].flatMap((one) => modules.get(one) ?? []).map(({ place }) => place));
      if (theirs.some(({ place, isTest }) => !isTest && places.has(place))) continue;
      const isLinked = (source: JavaSource): boolean =>
        holdsAny(source, wanted) || own.some((one) => uses(one, source) || uses(source, one));
      if (theirs.some(isLinked)) homes.add(other);
    }
  }
  return [...homes];
}

function rankOfVersion({ file, place }: JavaSource): number[] {
  const signs = [basename(file) !== basename(place), OLD_COPY.test(dirname(file)), !file.endsWith(place)];
  return [...signs.map(Number), file.length];
}

function resourceFolders(work: Submitted, home: string, buildFiles: string): string[] {
  const usual = filesBelow(work, home).flatMap((file) => RESOURCE_FOLDER.exec(file)?.[0] ?? []);
  const named = [...buildFiles.matchAll(NAMED_FOLDER)].map(([, inPom, inIml]) => inPom ?? inIml ?? '');
  return [...named, ...usual].map((folder) => join(home, folder.trim()));
}

/** The first folder that has a name provides it. */
function resourcesIn(work: Submitted, roots: readonly string[]): Map<string, string> {
  const resources = new Map<string, string>();
  const folders = new Set<string>();
  for (const root of roots)
    for (const path of filesBelow(work, root).filter(isResource)) {
      const parents = foldersOf([path]);
      if (resources.has(path) || folders.has(path) || parents.some((parent) => resources.has(parent))) continue;
      resources.set(path, join(root, path));
      for (const parent of parents) folders.add(parent);
    }
  return resources;
}
