// What a project needs of this machine, and the Debian packages that provide it.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findTool, type Tool } from '../run/interpreters.js';
import { which } from '../run/tools.js';
import { GradeError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';

const JARS = '/usr/share/java';
export const JAVAFX_FOLDER = '/usr/share/openjfx/lib';

/** Each jar's manifest names the others that it needs. */
const JUNIT_JARS = [
  'junit-platform-launcher',
  'junit-jupiter-api',
  'junit-jupiter-engine',
  'junit-jupiter-params',
  'junit-vintage-engine',
  'junit4',
];

export interface Need {
  name: string;
  packages: string;
  /** Its files, or nothing if one is missing. */
  find(): string[] | undefined;
}

const jars = (names: readonly string[]) => (): string[] | undefined => {
  const paths = names.map((name) => join(JARS, `${name}.jar`));
  return paths.every((path) => statOf(path)) ? paths : undefined;
};

const programs = (names: readonly string[]) => (): string[] | undefined => {
  const paths = names.flatMap((name) => which(name) ?? []);
  return paths.length === names.length ? paths : undefined;
};

export const NEEDS = {
  java: { name: 'Java', packages: 'default-jdk-headless', find: programs(['javac', 'java']) },
  junit: { name: 'JUnit', packages: 'junit4 junit5', find: jars(JUNIT_JARS) },
  javafx: { name: 'JavaFX', packages: 'openjfx', find: findJavafx },
  coverage: {
    name: 'JaCoCo',
    packages: 'libjacoco-java',
    find: jars(['org.jacoco.agent', 'org.jacoco.core', 'asm-all']),
  },
  screen: {
    name: 'Xvfb',
    packages: 'xvfb xauth xdotool default-jre fonts-dejavu-core',
    find: programs(['xvfb-run', 'xauth', 'xdotool']),
  },
  git: { name: 'git', packages: 'git', find: programs(['git']) },
} as const satisfies Record<string, Need>;

export function lackOf({ name, packages }: Pick<Need, 'name' | 'packages'>): GradeError {
  return new GradeError(`This needs ${name}, which is not installed. On Debian: apt-get install ${packages}`);
}

export function required(need: Need): string[] {
  const found = need.find();
  if (found === undefined) throw lackOf(need);
  return found;
}

export async function requiredTool(name: string, need: Need): Promise<Tool> {
  const tool = need.find() && (await findTool(name));
  if (tool === undefined) throw lackOf(need);
  return tool;
}

function findJavafx(): string[] | undefined {
  if (!statOf(join(JAVAFX_FOLDER, 'javafx.controls.jar'))) return undefined;
  return readdirSync(JAVAFX_FOLDER)
    .filter((name) => /^javafx\..*\.jar$/.test(name))
    .map((name) => join(JAVAFX_FOLDER, name));
}
