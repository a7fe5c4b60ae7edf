import { join } from 'node:path';
import { foldersOf, readText } from '../../../project/submitted.js';
import { MIB, statOf } from '../../../shared/files.js';
import type { JavaProject } from './project.js';
import { EDITOR_SETTINGS } from './settings-files.js';

const BUILD_SETTINGS =
  /(^|\/)(pom\.xml|build\.xml|[^/]*\.gradle(\.kts)?|gradle\.properties|[^/]*\.versions\.toml|project\.properties|[^/]*\.iml)$/;
const COMMENTS = /<!--[\s\S]*?-->|^\s*(\/\/|#).*/gm;
/** Each is followed by a version, or by the name of a property that holds one. */
const SETTINGS = [
  // Maven and Ant
  /<(?:maven\.compiler\.)?(?:release|source|target)>|<(?:java|jdk)\.version>|<javac\b[^>]*?\b(?:release|source)=/,
  // Gradle
  /(?:source|target)Compatibility\s*=?|\brelease(?:\.set\(|\s*=)|JavaLanguageVersion\.of\(|jvmToolchain\(/,
  // IntelliJ
  /languageLevel=|LANGUAGE_LEVEL=|project-jdk-name=/,
  // Eclipse, VS Code and NetBeans
  /JavaSE-|compiler\.(?:compliance|source)=|javac\.(?:source|target)=/,
  // SDKMAN and asdf
  /^java[= ]/,
];
const ASKING = new RegExp(`(?:${SETTINGS.map(({ source }) => source).join('|')})\\s*["']?([^<"'\\n]*)`, 'gm');
/** A number that is no part of a longer version, as the 0 and the 2 of 21.0.2 are. 1.8 stands for 8. */
const RELEASE = /(?<![\d.]|\d_)(?:1[._])?(\d{1,2})(?!\d)/;

export interface AskedRelease {
  release: number;
  file: string;
}

/** The newest that any of its files asks for, if that is newer than this machine's. */
export function newerRelease(project: JavaProject, here: number): AskedRelease | undefined {
  const texts = settingsOf(project);
  const all = [...texts.values()].join('\n');
  const asked = [...texts].flatMap(([file, text]) => {
    const values = file.endsWith('.java-version') ? [text] : [...text.matchAll(ASKING)].map(([, value = '']) => value);
    return values.map((value) => ({ file, release: releaseIn(value, all) }));
  });
  return asked.filter(({ release }) => release > here).sort((left, right) => right.release - left.release)[0];
}

/** 0 where it cannot be read. */
function releaseIn(value: string, all: string, depth = 0): number {
  const [, release] = RELEASE.exec(value) ?? [];
  if (release !== undefined || depth === 3) return Number(release ?? 0);
  const words = value.match(/[\w.-]+/g) ?? [];
  // As in ${java.version}, and in libs.versions.jdk.get().
  const names = [...words, ...words.flatMap((word) => word.split('.'))].filter((name) => name !== '');
  const values = names.flatMap((name) => {
    const defined = new RegExp(`(?:<${name}>|name="${name}"\\s+value=|(?<![\\w-])${name}\\s*=)\\s*["']?([^<"'\\n]*)`);
    return defined.exec(all)?.[1] ?? [];
  });
  return (
    values
      .slice(0, 5)
      .map((one) => releaseIn(one, all, depth + 1))
      .find((found) => found > 0) ?? 0
  );
}

/** Without their comments. A build's settings can lie anywhere in the work, as Gradle's do in buildSrc. */
function settingsOf(project: JavaProject): Map<string, string> {
  const { folder, files, home } = project;
  const above = foldersOf([join(home, 'file')]);
  const paths = [
    ...files.filter((file) => BUILD_SETTINGS.test(file)),
    ...above.flatMap((one) => EDITOR_SETTINGS.map((name) => join(one, name))),
  ];
  const isReadable = (path: string): boolean => {
    const stats = statOf(join(folder, path));
    return stats?.isFile() === true && stats.size < MIB / 4;
  };
  return new Map(paths.filter(isReadable).map((path) => [path, readText(project, path).replace(COMMENTS, '')]));
}
