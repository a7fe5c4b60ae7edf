import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** The command, the pages' scripts and the parsers come from dist, so a test must never meet an old one. */
export default function buildIfStale() {
  const sources = ['src', 'reference'].flatMap((top) =>
    readdirSync(join(root, top), { recursive: true }).map((name) => join(top, name)),
  );
  const builtAt = changedAt('dist/command.js');
  if ([...sources, 'scripts/build.mjs', 'package-lock.json'].some((path) => changedAt(path) > builtAt))
    execFileSync(process.execPath, [join(root, 'scripts/build.mjs')], { stdio: 'inherit' });
}
