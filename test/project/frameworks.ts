// The versions of pytest and JUnit that the tests try: Debian's, and those in the conda folders NEW_TOOLS and OLD_TOOLS.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';

const { NEW_TOOLS, OLD_TOOLS, PATH } = process.env;
const DEBIAN_JARS = ['platform-launcher', 'jupiter-api', 'jupiter-engine'].map(
  (name) => `/usr/share/java/junit-${name}.jar`,
);

const toolSet = (name, prefix, more) => ({
  name,
  env: { PATH: `${prefix}/bin:/usr/bin:${PATH}` },
  hasPytestToml: false,
  hasOwnJunit: true,
  jars: DEBIAN_JARS,
  libraries: () => ({}),
  ...more,
});

function newTools() {
  const home = join(NEW_TOOLS, 'libexec/groovy/lib');
  const jars = readdirSync(home)
    .filter((name) => /^(junit-(jupiter|platform)|opentest4j)/.test(name))
    .map((name) => join(home, name));
  // Groovy comes with JUnit's parts, which a teacher would have as one jar.
  const whole = zipSync(
    Object.assign(
      {},
      ...jars.map((jar) => unzipSync(readFileSync(jar), { filter: ({ name }) => !/module-info|\/$/.test(name) })),
    ),
  );
  const libraries = () => ({ 'lib/junit-platform-console-standalone.jar': Buffer.from(whole) });
  return toolSet('the newest versions', NEW_TOOLS, { hasPytestToml: true, jars, libraries });
}

export const TOOL_SETS = [
  toolSet("Debian's versions", '/usr'),
  ...(NEW_TOOLS ? [newTools()] : []),
  ...(OLD_TOOLS ? [toolSet("Ubuntu 22.04's pytest", OLD_TOOLS, { hasOwnJunit: false })] : []),
];
