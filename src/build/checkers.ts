import { join, relative } from 'node:path';
import { compileOwnTool } from '../run/own-tools.js';
import { createWorkspace, which } from '../run/tools.js';
import { reasonOf } from '../shared/errors.js';
import { readHead, statOf } from '../shared/files.js';
import { isElf } from './submission.js';

export const NATIVE_FOLDER = 'src/build/native';
/** How a sanitizer ends a program. It still tells of an error when the program has hidden the report. */
export const SANITIZER_EXIT = 86;

/** Of the undefined behaviours, only an index out of bounds is fatal: the others do a beginner's game no harm. */
export const SANITIZE_FLAGS: readonly string[] = [
  '-fsanitize=address,bounds',
  '-fno-sanitize-recover=bounds',
  '-fno-omit-frame-pointer',
  // On a kernel that randomises more of an address, older sanitizers hang at random in a position-independent program.
  ...(process.platform === 'linux' ? ['-fno-pie', '-no-pie'] : []),
];

/** Added for a build that can be told to go on past a misuse of memory. */
export const RECOVER_FLAG = '-fsanitize-recover=address,bounds';
/** A local variable that is never set holds the same rubbish on every machine. Compilers before gcc 12 lack this. */
export const UNSET_LOCALS_FLAG = '-ftrivial-auto-var-init=pattern';

/** Whose allocator a program uses, which decides how the heap library listens to it. */
export type Allocator = { kind: 'sanitizer' | 'glibc' } | { kind: 'unknown'; reason: string };

/** The heap library, or why this machine has none. */
export type HeapLibrary = { path: string } | { path?: undefined; reason: string };

const SCANNED_BYTES = 8 * 1024 * 1024;

export function allocatorOf(executable: string): Allocator {
  const unknown = (reason: string): Allocator => ({ kind: 'unknown', reason });
  if (statOf(executable) === undefined || !isElf(executable))
    return unknown('leaks can be checked only in a native Linux executable');
  const bytes = readHead(executable, Math.min(statOf(executable)?.size ?? 0, SCANNED_BYTES));
  const holds = (...names: string[]): boolean => names.some((name) => bytes.includes(name));
  if (holds('__asan_init', '__lsan_init', 'liblsan.so')) return { kind: 'sanitizer' };
  if (holds('__msan_init', '__tsan_init', 'DCC_VALGRIND_RUNNING'))
    return unknown('this build has a checker of its own, which ours cannot work beside');
  return bytes.subarray(0, 8192).includes('/ld-linux')
    ? { kind: 'glibc' }
    : unknown('an executable that is linked statically, or not with glibc, cannot be checked for leaks');
}

const libraries = new Map<string, Promise<HeapLibrary>>();

/** `structureFinder` is one more C file for it, relative to the package: see native/heap.h. */
export function findHeapLibrary(kind: 'sanitizer' | 'glibc', structureFinder?: string): Promise<HeapLibrary> {
  const key = `${kind} ${structureFinder}`;
  const library = libraries.get(key) ?? compileHeapLibrary(kind, structureFinder);
  libraries.set(key, library);
  return library;
}

async function compileHeapLibrary(kind: 'sanitizer' | 'glibc', structureFinder?: string): Promise<HeapLibrary> {
  if (process.env.GRADE_LEAK_CHECKER === 'none') return { reason: 'GRADE_LEAK_CHECKER turns the leak checker off' };
  if (process.platform !== 'linux') return { reason: 'leaks can be checked only on Linux' };
  const flags = ['-shared', '-fPIC', '-fno-builtin', ...(kind === 'sanitizer' ? ['-DSANITIZED'] : []), '-ldl'];
  const sources = [
    'heap.c',
    'ledger.c',
    'printer.c',
    ...(structureFinder ? [relative(NATIVE_FOLDER, structureFinder)] : []),
  ];
  try {
    return { path: await compileOwnTool('heap', NATIVE_FOLDER, sources, flags) };
  } catch (error) {
    return { reason: `the leak checker could not be compiled (${reasonOf(error)})` };
  }
}

let symbolTool: { path: string | undefined } | undefined;

/** With it, each address is looked up once for a submission. Without it, a sanitizer looks them up in every run. */
export function findSymbolTool(): string | undefined {
  symbolTool ??= { path: which('/usr/bin/addr2line') };
  return symbolTool.path;
}

/** A program that is not sanitized takes no notice of these. */
export function sanitizerSettings({ isLenient = false, zeroesBlocks = false } = {}): Record<string, string> {
  const symbols = findSymbolTool() === undefined ? 1 : 0;
  const halts = `halt_on_error=${isLenient ? 0 : 1}`;
  const common = `exitcode=${SANITIZER_EXIT}:color=never:detect_leaks=0:symbolize=${symbols}`;
  return {
    ASAN_OPTIONS: `${common}:${halts}:detect_stack_use_after_return=1:max_uar_stack_size_log=16:quarantine_size_mb=16:print_legend=0:allocator_may_return_null=1:verify_asan_link_order=0${zeroesBlocks ? ':malloc_fill_byte=0' : ''}`,
    LSAN_OPTIONS: common,
    UBSAN_OPTIONS: `exitcode=${SANITIZER_EXIT}:color=never:${halts}:print_stacktrace=1:symbolize=${symbols}`,
  };
}

const workingCompilers = new Map<string, Promise<boolean>>();

/** A compiler can be installed without its sanitizer libraries, or refuse our flags and add its own. */
export function takesSanitizeFlags(compiler: string): Promise<boolean> {
  const answer = workingCompilers.get(compiler) ?? trySanitizers(compiler);
  workingCompilers.set(compiler, answer);
  return answer;
}

async function trySanitizers(compiler: string): Promise<boolean> {
  const { execa } = await import('execa');
  const workspace = createWorkspace();
  const args = [...SANITIZE_FLAGS, '-x', 'c', '-o', join(workspace.path, 'probe'), '-'];
  const { failed } = await execa(compiler, args, { input: 'int main(void) { return 0; }', reject: false });
  workspace.remove();
  return !failed;
}
