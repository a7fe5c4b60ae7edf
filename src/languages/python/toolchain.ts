import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { findTool, type Tool } from '../../run/interpreters.js';
import { versionOf } from '../../run/tool-identity.js';
import { statOf } from '../../shared/files.js';
import type { Toolchain, Versions } from '../toolchain.js';

export const PYTEST_NEED = { name: 'pytest', packages: 'python3-pytest' } as const;
/** The first on the PATH, and then the system's, which is the one that Debian's pytest is for. */
export const PYTHONS: readonly string[] = ['python3', '/usr/bin/python3'];
const LIST_FOLDERS = 'import sys; print("\\n".join(sys.path))';

export const toolchain: Toolchain = {
  packages: { python3: 'python3' },
  env: { PYTHONHASHSEED: '0' },
  unbufferedEnv: { PYTHONUNBUFFERED: '1' },
  check: async () => [{ ...PYTEST_NEED, found: await findPytest(), purpose: 'pytest tests' }],
  librariesOf: async (tool) => (basename(tool).startsWith('python') ? packagesOf(tool) : []),
  versions: {
    tool: 'python3',
    here: versionsHere,
    printed: 'python3 -V | cut -d " " -f 2',
    install: (version, installs) =>
      `${installs} python${version} && ln -sf /usr/bin/python${version} /usr/local/bin/python3`,
    githubSteps: ({ Python, pytest }) => [
      '- uses: actions/setup-python@v6',
      '  with:',
      `    python-version: "${Python}"`,
      ...(pytest ? [`- run: python3 -m pip install -q pytest==${pytest}`] : []),
    ],
    inBookworm: '3.11',
  },
};

export async function findPythons(): Promise<Tool[]> {
  const tools = await Promise.all(PYTHONS.map(findTool));
  return tools.filter((tool) => tool !== undefined);
}

/** The path of a Python that has pytest outside the user's own folder, which a sandbox does not show. */
async function findPytest(): Promise<string | undefined> {
  const { execa } = await import('execa');
  for (const { path } of await findPythons())
    if (!(await execa(path, ['-I', '-c', 'import pytest'], { reject: false })).failed) return path;
  return undefined;
}

async function versionsHere(hasUnitTests: boolean): Promise<Versions> {
  const withPytest = hasUnitTests ? await findPytest() : undefined;
  return {
    Python: await versionOf(withPytest ?? 'python3', ['-V'], /Python (\d+\.\d+)/),
    pytest: withPytest && (await versionOf(withPytest, ['-I', '-m', 'pytest', '--version'], /pytest (\d+(?:\.\d+)*)/)),
  };
}

async function packagesOf(python: string): Promise<string[]> {
  const { execa } = await import('execa');
  const { stdout } = await execa(python, ['-I', '-c', LIST_FOLDERS], { reject: false });
  const folders = stdout.split('\n').filter((folder) => statOf(folder)?.isDirectory());
  return folders.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name !== '__pycache__')
      .sort()
      .map((name) => join(folder, name)),
  );
}
