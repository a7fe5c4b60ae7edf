import { basename } from 'node:path';

/** What pytest reads by itself, in the folder of the tests and in those above it. */
export const PYTEST_SETTINGS: readonly string[] = [
  'conftest.py',
  'pytest.toml',
  '.pytest.toml',
  'pytest.ini',
  '.pytest.ini',
  'pyproject.toml',
  'tox.ini',
  'setup.cfg',
];

export function isPytestSettings(path: string): boolean {
  return PYTEST_SETTINGS.includes(basename(path));
}
