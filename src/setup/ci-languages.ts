// The steps by which each CI set-up installs the teacher's version of each language, or says that it could not.

import { LANGUAGES } from '../languages/index.js';
import type { Language } from '../languages/language.js';
import type { Versioning, Versions } from '../languages/toolchain.js';
import { byNumbers } from '../shared/text.js';

/** Otherwise apt takes the dot in a name that it does not know for a pattern. */
const INSTALL = 'apt-get install -y -qq -o APT::Cmd::Pattern-Only=true';

/** Shell commands for Debian or Ubuntu. None of them fails. */
export function installLines(versions: Versions): string[] {
  return wantedIn(versions).flatMap(({ name, version, install }) =>
    install
      ? `${install(version, INSTALL)} || echo "Could not install ${name} ${version}, which the teacher uses."`
      : [],
  );
}

/** Stops a script where the course's own language is still too old, so that the teacher hears before any student does. */
export function checkLines(versions: Versions, language: Language | undefined): string[] {
  const wanted = wantedIn(versions).find(({ name }) => name === language?.name);
  if (wanted?.printed === undefined) return [];
  return [
    'hash -r',
    `here=$(${wanted.printed})`,
    `if ! printf '%s\\n' ${wanted.version} "$here" | sort -CV; then`,
    `  echo "This image has only ${wanted.name} $here. Choose a newer base image, or run grade ci again with that version first on your PATH." >&2`,
    '  exit 1',
    'fi',
  ];
}

export function githubSteps(versions: Versions): string[] {
  return wantedIn(versions).flatMap((wanted) => wanted.githubSteps(versions));
}

export function debianFor(versions: Versions): string {
  const needsNewer = wantedIn(versions).some(({ version, inBookworm = version }) => byNumbers(version, inBookworm) > 0);
  return needsNewer ? 'trixie' : 'bookworm';
}

function wantedIn(versions: Versions): (Versioning & { name: string; version: string })[] {
  return LANGUAGES.flatMap(({ name, toolchain }) => {
    const version = versions[name];
    return toolchain?.versions && version ? [{ ...toolchain.versions, name, version }] : [];
  });
}
