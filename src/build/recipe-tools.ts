// The installed programs that a recipe names.
import { LANGUAGES, sourceLanguageOf } from '../languages/index.js';
import type { NativeCompiler } from '../languages/toolchain.js';
import { findTool, type Tool } from '../run/interpreters.js';
import { identityOfFile } from '../run/tool-identity.js';
import { findNamed } from '../run/tools.js';
import { GradeError } from '../shared/errors.js';
import { type Recipe, usesMake } from '../shared/recipe.js';

export const NATIVE_COMPILERS: readonly NativeCompiler[] = LANGUAGES.flatMap(({ compiler }) => compiler ?? []);

export function nativeCompilerOf(word: string | undefined): NativeCompiler | undefined {
  return NATIVE_COMPILERS.find(({ placeholder }) => placeholder === word);
}

/** Where a word of a recipe's command leads, if anywhere. */
export function toolPathOf(word: string): string | undefined {
  const compiler = nativeCompilerOf(word);
  return compiler === undefined ? word : findNamed(compiler);
}

/** The programs that build and run a recipe's source. A Makefile may use any compiler. */
export function toolsOfRecipe(recipe: Recipe): string[] {
  const compiler = usesMake(recipe) ? (sourceLanguageOf(recipe.source)?.compiler ?? NATIVE_COMPILERS[0]) : undefined;
  const started = recipe.run.slice(0, 1).filter((word) => !word.startsWith('{'));
  return [...recipe.command.slice(0, 1), ...(compiler ? [compiler.placeholder] : []), ...started];
}

/** It changes when one of them, or a library of theirs, is installed, removed or replaced. */
export function identityOfTools(tools: readonly string[]): Promise<unknown[]> {
  return Promise.all([...new Set(tools)].map((tool) => identityOfTool(toolPathOf(tool) ?? tool)));
}

/** What to add to a complaint about a tool that the teacher may have misspelt. */
export function orCorrect({ definedAt }: Recipe): string {
  return definedAt === undefined ? '' : ` If the name is wrong, correct it at ${definedAt()}.`;
}

export async function findRecipeTool(
  word: string,
  { entry, recipe }: { entry: string; recipe: Recipe },
): Promise<Tool> {
  const path = toolPathOf(word);
  const tool = path === undefined ? undefined : await findTool(path);
  if (tool !== undefined) return tool;
  const native = nativeCompilerOf(word);
  const asked = native && process.env[native.variable];
  const name = native === undefined ? word : `${native.title}${asked ? ` (${native.variable} is ${asked})` : ''}`;
  throw new GradeError(
    `Building ${entry} needs ${name}, which is not installed.${native ? '' : orCorrect(recipe)} Run: grade doctor`,
  );
}

async function identityOfTool(name: string): Promise<unknown[]> {
  const tool = await findTool(name);
  if (tool === undefined) return [name];
  const libraries = await Promise.all(LANGUAGES.map(({ toolchain }) => toolchain?.librariesOf?.(tool.path) ?? []));
  return [tool.path, ...[tool.path, ...libraries.flat()].map(identityOfFile)];
}
