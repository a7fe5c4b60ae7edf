import { join } from 'node:path';
import { foldersOf, readText } from '../../../project/submitted.js';
import { MIB, statOf } from '../../../shared/files.js';
import type { JavaProject } from './project.js';
import { EDITOR_SETTINGS } from './settings-files.js';

const BUILD_SETTINGS =
  /(^|\/)(pom\.xml|build\.xml|[^/]*\.gradle(\.kts)?|gradle\.properties|[^/]*\.versions\.toml|project\.properties|[^/]*\.iml)$/;
const COMMENTS = /<!--[\s\S]*?(?:-->|(?![\s\S]))|^[ \t]*(\/\/|#).*/gm;
/** Each is followed by a version, or by the name of a property that holds one. */
const SETTINGS = [
  // Maven and Ant
  /<(?:maven\.compiler\.)?(?:release|source|target)>|<(?:java|jdk)\.version>|<javac\b[^>]{0,500}?\b(?:release|source)=/,
  // Gradle
  /(?:source|target)Compatibility *=?|\brelease(?:\.set\(| *=)|JavaLanguageVersion\.of\(|jvmToolchain\(/,
  // IntelliJ
  /languageLevel=|LANGUAGE_LEVEL=|project-jdk-name=/,
  // Eclipse, VS Code and NetBeans
  /JavaSE-|compiler\.(?:compliance|source)=|javac\.(?:source|target)=/,
  // SDKMAN and asdf
  /^java[= ]/,
];
const ASKING = new RegExp(`(?:${SETTINGS.map(({ source }) => source).join('|')})\\s{0,80}["']?([^<"'\\n]{0,80})`, 'gm');
/** As in 21, JDK_21 and temurin64-21.0.2. 1.8 stands for 8. */
const RELEASE = /(?:^|[-_ (])(?:1[._])?(\d{1,2})(?![\da-z/])/i;
/** In Maven; in Ant; and in Gradle, its properties and its catalogue of versions. */
const DEFINITION =
  /<([\w.-]{1,80})>([^<\n]{1,80})|name="([\w.-]{1,80})"\s{1,80}value="([^"\n]{1,80})|(?<![\w.-])(?:ext\.)?([\w.-]{1,80}) {0,8}= {0,8}["']?([^"'\n]{1,80})/g;
const MOST_FILES = 50;

export interface AskedRelease {
  release: number;
  file: string;
}

/** The newest that any of its files asks for, if that is newer than this machine's. */
export function newerRelease(project: JavaProject, here: number): AskedRelease | undefined {
  const texts = settingsOf(project);
  const definitions = [...texts.values()].flatMap((text) => [...text.matchAll(DEFINITION)]);
  const properties = new Map(
    definitions.map(([, ...groups]): [string, string] => {
      const [name = '', value = ''] = groups.filter((group) => group !== undefined);
      return [name, value];
    }),
  );
  const asked = [...texts].flatMap(([file, text]) => {
    const values = file.endsWith('.java-version') ? [text] : [...text.matchAll(ASKING)].map(([, value = '']) => value);
    return values.map((value) => ({ file, release: releaseIn(value, properties) }));
  });
  return asked.filter(({ release }) => release > here).sort((left, right) => right.release - left.release)[0];
}

/** 0 where it cannot be read. */
function releaseIn(value: string, properties: ReadonlyMap<string, string>, depth = 0): number {
  const [, release] = RELEASE.exec(value.trim()) ?? [];
  if (release !== undefined || depth === 3) return Number(release ?? 0);
  const names = (value.match(/[\w.-]+/g) ?? []).map((word) =>
    word.replace(/^(libs\.versions|project|rootProject)\.|\.(get|toInteger|toInt)$/g, ''),
  );
  const defined = names.map((name) => properties.get(name)).find((one) => one !== undefined);
  return defined === undefined ? 0 : releaseIn(defined, properties, depth + 1);
}

/** Without their comments. A build's settings can lie anywhere in the work, as Gradle's do in buildSrc. */
function settingsOf(project: JavaProject): Map<string, string> {
  const { folder, files, home } = project;
  const above = foldersOf([join(home, 'file')]);
  const paths = [
    ...files.filter((file) => BUILD_SETTINGS.test(file)).slice(0, MOST_FILES),
    ...above.flatMap((one) => EDITOR_SETTINGS.map((name) => join(one, name))),
  ];
  const isReadable = (path: string): boolean => {
    const stats = statOf(join(folder, path));
    return stats?.isFile() === true && stats.size < MIB / 4;
  };
  return new Map(paths.filter(isReadable).map((path) => [path, readText(project, path).replace(COMMENTS, '')]));
}
