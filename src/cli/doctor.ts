import { findHeapLibrary } from '../build/checkers.js';
import { checkHost, type HostCheck } from '../build/host-check.js';
import { toolPathOf } from '../build/recipe-tools.js';
import { LANGUAGES } from '../languages/index.js';
import { findHost } from '../marking/host.js';
import { withCases } from '../marking/index.js';
import { GIT } from '../project/installed.js';
import { findSandbox } from '../run/sandbox.js';
import { findCompiler, which } from '../run/tools.js';
import { GradeError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { visible } from '../shared/text.js';
import { fixedLimits, loadAssignment, testRulesOf } from '../suite/assignment.js';
import { loadSuite } from '../suite/cases.js';
import { recipesOf } from '../suite/recipes.js';
import { EXIT, print, stdoutColours } from './terminal.js';

interface DoctorLine {
  name: string;
  found: string | undefined;
  /** What is lost without it, and how to get it. */
  remedy: string;
}

export async function doctorCommand(flags: { assignment?: string }): Promise<void> {
  const compiler = findCompiler();
  const search = await findSandbox();
  const heap = await findHeapLibrary('glibc');
  const trials = await tryHost(flags.assignment);
  const ofLanguages = await Promise.all(LANGUAGES.map(({ toolchain }) => toolchain?.check?.() ?? []));
  const optional = [...ofLanguages.flat(), { ...GIT, found: GIT.find()?.[0], purpose: "a student's git history" }];
  const checks: DoctorLine[] = [
    { name: 'Node', found: process.version, remedy: '' },
    {
      name: 'C compiler',
      found: compiler,
      remedy:
        'Needed to build source, and for the sandbox. Debian: apt-get install gcc libc6-dev. macOS: xcode-select --install',
    },
    {
      name: 'Sanitizers',
      found: trials.some(({ check }) => check?.sanitized) ? 'AddressSanitizer' : undefined,
      remedy:
        'Memory errors go unseen without them. They come with gcc; for clang on Debian: apt-get install libclang-rt-dev',
    },
    {
      name: 'Sandbox',
      found: search.sandbox && `bubblewrap (${search.sandbox.bubblewrap})`,
      remedy: search.sandbox ? '' : sandboxRemedy(search.reason),
    },
    {
      name: 'Leak checker',
      found: heap.path && 'built in',
      remedy: `Leaks are not checked, as ${heap.path === undefined && heap.reason}. It needs Linux, glibc and a C compiler.`,
    },
    ...optional.map(({ name, found, purpose, packages }) => ({
      name,
      found,
      remedy: `Needed only for ${purpose}. Debian: apt-get install ${packages}`,
    })),
  ];
  const colours = stdoutColours();
  for (const { name, found, remedy } of checks) {
    const state = found === undefined ? colours.red('missing') : colours.green('ok     ');
    print(`${state}  ${name.padEnd(12)}  ${visible(found ?? remedy)}\n`);
  }
  for (const { name, error } of trials.filter(({ check }) => !check?.isSkipped)) {
    const state = error === undefined ? colours.green('ok     ') : colours.red('failed ');
    print(
      `${state}  ${'Host check'.padEnd(12)}  ${visible(`${name}: ${error ?? 'a right program comes out right'}`)}\n`,
    );
    if (error !== undefined) process.exitCode = EXIT.couldNot;
  }
}

/** The check that comes before any mark, for an executable and for each kind of source whose tools are installed. */
async function tryHost(name: string | undefined): Promise<{ name: string; check?: HostCheck; error?: string }[]> {
  const assignment = loadAssignment(name);
  const folders = testRulesOf(assignment);
  const host = await findHost(assignment, {});
  const recipes = (folders ? [] : recipesOf(assignment)).filter(({ command: [tool], run }) =>
    which(toolPathOf(tool ?? run[0] ?? '') ?? ''),
  );
  const trials = [undefined, ...recipes].map(async (recipe) => {
    const kind = recipe?.source ?? 'executables';
    try {
      return { name: kind, check: await checkHost(recipe, fixedLimits(assignment), host, true) };
    } catch (error) {
      if (!(error instanceof GradeError)) throw error;
      return { name: kind, error: error.message.replace(/ Run: grade doctor$/, '') };
    }
  });
  // A student's copy has no solution to try.
  return Promise.all(folders && statOf(folders.reference) ? [...trials, tryTests(name)] : trials);
}

async function tryTests(assignment: string | undefined): Promise<{ name: string; error?: string }> {
  try {
    await withCases(loadSuite({ assignment }), {});
    return { name: 'unit tests' };
  } catch (error) {
    if (!(error instanceof GradeError)) throw error;
    return { name: 'unit tests', error: error.message.replace(/ Run: grade doctor$/, '') };
  }
}

function sandboxRemedy(reason: string): string {
  const next = reason.includes('not allowed')
    ? 'On Ubuntu: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0. A container must allow user namespaces.'
    : process.platform === 'linux'
      ? 'Debian: apt-get install bubblewrap gcc libc6-dev'
      : 'Mark a class on a Linux machine.';
  return `Programs run unprotected, as ${reason}. ${next}`;
}
