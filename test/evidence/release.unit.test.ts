import { expect, test } from 'vitest';
import { newerRelease } from '../../src/languages/java/project/release.js';
import { folder } from '../helpers.js';

function askedBy(files, home = 'cw') {
  const listed = Object.keys(files).filter((file) => !file.includes('/.'));
  return newerRelease({ folder: folder(files), files: listed, home }, 17)?.release;
}

test.each([
  ['pom.xml', '<configuration><source>21</source></configuration>'],
  ['pom.xml', '<properties><jv>21</jv></properties><release>\u0024{jv}</release>'],
  ['pom.xml', '<properties><java.version>21</java.version></properties>'],
  ['build.gradle', "sourceCompatibility = '21'"],
  ['build.gradle', 'targetCompatibility JavaVersion.VERSION_21'],
  ['build.gradle', 'ext { wanted = 21 }\noptions.release = wanted'],
  ['build.gradle.kts', 'languageVersion.set(JavaLanguageVersion.of(21))'],
  ['build.xml', '<javac srcdir="src"\n release="21"/>'],
  ['game.iml', '<component LANGUAGE_LEVEL="JDK_21_PREVIEW"/>'],
  ['.idea/misc.xml', '<component languageLevel="JDK_X" project-jdk-name="openjdk-21"/>'],
  ['.classpath', '<classpathentry path="org.eclipse.jdt.launching.JRE_CONTAINER/x/JavaSE-21"/>'],
  ['.settings/org.eclipse.jdt.core.prefs', 'org.eclipse.jdt.core.compiler.compliance=21\r\n'],
  ['nbproject/project.properties', 'javac.source=21'],
  ['buildSrc/src/main/groovy/common.gradle', 'languageVersion = JavaLanguageVersion.of(21)'],
  ['.vscode/settings.json', '{ "name": "JavaSE-21" }'],
  ['.java-version', '21.0.2\n'],
  ['.sdkmanrc', 'java=21.0.2-tem'],
  ['.tool-versions', 'nodejs 22.1.0\njava temurin-21.0.2+13'],
])('%s asks for Java 21 with: %s', (file, text) => expect(askedBy({ [`cw/${file}`]: text })).toBe(21));

test('a version can be in another file, and above the project', () => {
  const files = {
    'cw/app/build.gradle': 'languageVersion = JavaLanguageVersion.of(libs.versions.jdk.get())',
    'cw/gradle/libs.versions.toml': '[versions]\njdk = "21"',
  };
  expect(askedBy(files, 'cw/app')).toBe(21);
});

test.each([
  ['cw/pom.xml', '<source>1.8</source><javafx.version>21.0.2</javafx.version><version>22</version>'],
  ['cw/pom.xml', '<!-- <release>21</release> --><release>17</release>'],
  [
    'cw/build.gradle',
    "// sourceCompatibility = 21\njavafx { version = '21' }\nsourceCompatibility = JavaVersion.VERSION_1_8",
  ],
  ['cw/.idea/misc.xml', '<component languageLevel="JDK_1_8" project-jdk-name="1.8.0_31 (21)"/>'],
  ['cw/.java-version', '17.0.21'],
  ['cw/.java-version', 'openjdk64-17.0.2'],
  ['cw/pom.xml', '<source>src/cw25/java</source><version>21</version><release>\u0024{java.version}</release>'],
])('%s asks for no newer Java with: %s', (file, text) => expect(askedBy({ [file]: text })).toBeUndefined());

test('no file keeps the reading from ending', () => {
  const gradle = `x=${'x '.repeat(400)}\n${'jvmToolchain(x)\n'.repeat(4000)}`;
  expect(
    askedBy({ 'cw/pom.xml': '\n'.repeat(200000), 'cw/build.xml': '<!--'.repeat(60000), 'cw/build.gradle': gradle }),
  ).toBeUndefined();
});
