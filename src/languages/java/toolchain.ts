import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Need, programs } from '../../project/installed.js';
import { versionOf } from '../../run/tool-identity.js';
import { statOf } from '../../shared/files.js';
import type { Toolchain } from '../toolchain.js';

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

const jars = (names: readonly string[]) => (): string[] | undefined => {
  const paths = names.map((name) => join(JARS, `${name}.jar`));
  return paths.every((path) => statOf(path)) ? paths : undefined;
};

export const NEEDS = {
  java: { name: 'Java', packages: 'default-jdk-headless', purpose: 'Java source', find: programs(['javac', 'java']) },
  junit: { name: 'JUnit', packages: 'junit4 junit5', purpose: 'JUnit tests', find: jars(JUNIT_JARS) },
  javafx: { name: 'JavaFX', packages: 'openjfx', purpose: 'projects with a JavaFX window', find: findJavafx },
  coverage: {
    name: 'JaCoCo',
    packages: 'libjacoco-java',
    purpose: "the coverage of a student's own tests",
    find: jars(['org.jacoco.agent', 'org.jacoco.core', 'asm-all']),
  },
  screen: {
    name: 'Xvfb',
    packages: 'xvfb xauth xdotool default-jre fonts-dejavu-core',
    purpose: "a picture of a student's window",
    find: programs(['xvfb-run', 'xauth', 'xdotool']),
  },
} as const satisfies Record<string, Need & { purpose: string }>;

export const toolchain: Toolchain = {
  packages: { javac: NEEDS.java.packages },
  check: async () => Object.values(NEEDS).map((need) => ({ ...need, found: need.find()?.[0] })),
  versions: {
    tool: 'javac',
    here: async () => ({ Java: await versionOf('javac', ['-version'], /javac (\d+)/) }),
    printed: 'javac -version 2>&1 | grep -o "javac [0-9]*" | cut -d " " -f 2',
    install: (version, installs) => `${installs} openjdk-${version}-jdk-headless`,
    githubSteps: ({ Java }) => [
      '- uses: actions/setup-java@v5',
      '  with:',
      '    distribution: temurin',
      `    java-version: "${Java}"`,
    ],
    inBookworm: '17',
  },
};

function findJavafx(): string[] | undefined {
  if (!statOf(join(JAVAFX_FOLDER, 'javafx.controls.jar'))) return undefined;
  return readdirSync(JAVAFX_FOLDER)
    .filter((name) => /^javafx\..*\.jar$/.test(name))
    .map((name) => join(JAVAFX_FOLDER, name));
}
