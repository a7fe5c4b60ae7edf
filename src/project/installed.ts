import { findTool, type Tool } from '../run/interpreters.js';
import { which } from '../run/tools.js';
import { GradeError } from '../shared/errors.js';

export interface Need {
  name: string;
  packages: string;
  /** Its files, or nothing if one is missing. */
  find(): string[] | undefined;
}

export const programs = (names: readonly string[]) => (): string[] | undefined => {
  const paths = names.flatMap((name) => which(name) ?? []);
  return paths.length === names.length ? paths : undefined;
};

export const GIT: Need = { name: 'git', packages: 'git', find: programs(['git']) };

export function lackOf({ name, packages }: Pick<Need, 'name' | 'packages'>): GradeError {
  return new GradeError(`This needs ${name}, which is not installed. On Debian: apt-get install ${packages}`);
}

export function required(need: Need): string[] {
  const found = need.find();
  if (found === undefined) throw lackOf(need);
  return found;
}

export async function requiredTool(name: string, need: Need): Promise<Tool> {
  const tool = need.find() && (await findTool(name));
  if (tool === undefined) throw lackOf(need);
  return tool;
}
