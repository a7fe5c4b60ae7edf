// The steps by which each CI set-up installs the teacher's versions of Java and Python, or says that it could not.
import { compareVersions, type VersionedLanguage, type Versions } from '../jobs/versions.js';

/** Otherwise apt takes the dot in a name that it does not know for a pattern. */
const INSTALL = 'apt-get install -y -qq -o APT::Cmd::Pattern-Only=true';
const VERSION_HERE: Readonly<Record<VersionedLanguage, string>> = {
  Java: 'javac -version 2>&1 | grep -o "javac [0-9]*" | cut -d " " -f 2',
  Python: 'python3 -V | cut -d " " -f 2',
};

/** Shell commands for Debian or Ubuntu. None of them fails. */
export function installLines({ Java, Python }: Versions): string[] {
  const orSay = (what: string): string => `|| echo "Could not install ${what}, which the teacher uses."`;
  const link = `ln -sf /usr/bin/python${Python} /usr/local/bin/python3`;
  return [
    ...(Java ? [`${INSTALL} openjdk-${Java}-jdk-headless ${orSay(`Java ${Java}`)}`] : []),
    ...(Python ? [`${INSTALL} python${Python} && ${link} ${orSay(`Python ${Python}`)}`] : []),
  ];
}

/** Stops a script where the course's own language is still too old, so that the teacher hears before any student does. */
export function checkLines(versions: Versions, language: VersionedLanguage | undefined): string[] {
  const wanted = language && versions[language];
  if (language === undefined || wanted === undefined) return [];
  return [
    'hash -r',
    `here=$(${VERSION_HERE[language]})`,
    `if ! printf '%s\\n' ${wanted} "$here" | sort -CV; then`,
    `  echo "This image has only ${language} $here. Choose a newer base image, or run grade ci again with that version first on your PATH." >&2`,
    '  exit 1',
    'fi',
  ];
}

export function githubSteps({ Java, Python, pytest }: Versions): string[] {
  const java = ['- uses: actions/setup-java@v5', '  with:', '    distribution: temurin', `    java-version: "${Java}"`];
  const python = ['- uses: actions/setup-python@v6', '  with:', `    python-version: "${Python}"`];
  return [
    ...(Java ? java : []),
    ...(Python ? python : []),
    ...(pytest ? [`- run: python3 -m pip install -q pytest==${pytest}`] : []),
  ];
}

/** Debian 12 has Java 17 and Python 3.11, and Debian 13 has Java 21 and 25, and Python 3.13. */
export function debianFor({ Java = '0', Python = '0' }: Versions): string {
  return compareVersions(Java, '17') > 0 || compareVersions(Python, '3.11') > 0 ? 'trixie' : 'bookworm';
}
