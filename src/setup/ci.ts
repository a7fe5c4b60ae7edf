import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Zippable, zipSync } from 'fflate';
import { statOf, writeAtomically } from '../shared/files.js';
import type { Suite } from '../suite/cases.js';
import {
  GRADESCOPE_RUNNER,
  githubWorkflow,
  gitlabJob,
  gradescopeSetup,
  type JobOptions,
  VENDOR_FOLDER,
} from './ci-templates.js';
import { refresh, type Written } from './init.js';
import { vendoredFiles } from './vendor.js';

export type Platform = 'github' | 'gitlab' | 'gradescope';

export interface CiOptions extends Omit<JobOptions, 'packages'> {
  out: string;
  /** Puts the hidden cases in a repository, where students can read them. */
  withHidden?: boolean;
}

const PACKAGE_OF: Readonly<Record<string, string>> = { javac: 'default-jdk-headless', python3: 'python3' };
const UNIX = 3;

export function writeCi(platform: Platform, suite: Suite, options: CiOptions): Written[] {
  const tools = suite.assignment.builds.flatMap(({ command, run }) => [command[0] ?? '', run[0] ?? '']);
  const job = {
    ...options,
    packages: ['bubblewrap', 'gcc', 'libc6-dev', ...new Set(tools.flatMap((tool) => PACKAGE_OF[tool] ?? []))],
  };
  if (platform === 'gradescope') return [writeGradescopeZip(suite, job)];

  const folder = join(options.out, VENDOR_FOLDER);
  const files = vendoredFiles(suite, options.withHidden ?? false);
  // The repository's own ignore rules often name dist.
  files.set('.gitignore', Buffer.from('!*\n'));
  rmSync(join(folder, 'dist'), { recursive: true, force: true });
  for (const [name, content] of files) writeAtomically(join(folder, name), content);
  const vendored = { path: folder, action: 'wrote' };
  if (platform === 'github') {
    const name = options.classroom ? 'classroom.yml' : 'grade.yml';
    return [vendored, refresh(join(options.out, '.github', 'workflows', name), Buffer.from(githubWorkflow(job)))];
  }
  const pipeline = join(options.out, '.gitlab-ci.yml');
  const text = Buffer.from(gitlabJob(job));
  const isOthers = statOf(pipeline) !== undefined && !readFileSync(pipeline, 'utf8').startsWith('grade:\n');
  if (!isOthers) return [vendored, refresh(pipeline, text)];
  const own = refresh(join(options.out, 'grade.gitlab-ci.yml'), text);
  return [vendored, own, { path: pipeline, action: 'kept (add "include: grade.gitlab-ci.yml" to it)' }];
}

function writeGradescopeZip(suite: Suite, job: JobOptions & CiOptions): Written {
  const script = (text: string): Zippable[string] => [Buffer.from(text), { os: UNIX, attrs: 0o100755 << 16 }];
  const files: Zippable = { 'setup.sh': script(gradescopeSetup(job)), run_autograder: script(GRADESCOPE_RUNNER) };
  for (const [name, content] of vendoredFiles(suite, true)) files[`grade/${name}`] = content;
  const path = /\.zip$/i.test(job.out) ? job.out : join(job.out, 'autograder.zip');
  writeAtomically(path, zipSync(files));
  return { path, action: 'wrote' };
}
