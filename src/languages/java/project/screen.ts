import type { Command } from '../../../project/space.js';
import { findTool, type Tool } from '../../../run/interpreters.js';
import { statOf } from '../../../shared/files.js';
import { NEEDS } from '../toolchain.js';
import type { JavaSource } from './sources.js';

/** Without it, each start reads every font on the machine. */
const FONT_CACHE = '/var/cache/fontconfig';

export type Start = Pick<Command, 'tool' | 'args'>;

export function usesWindows(sources: readonly JavaSource[]): boolean {
  return sources.some(({ words }) => ['javafx', 'swing', 'awt'].some((toolkit) => words.has(toolkit)));
}

export function playsMedia(sources: readonly JavaSource[]): boolean {
  return sources.some(({ words }) => words.has('javafx') && words.has('media'));
}

export function playsSound(sources: readonly JavaSource[]): boolean {
  return playsMedia(sources) || sources.some(({ words }) => words.has('javax') && words.has('sound'));
}

/** Nothing if this machine cannot make a screen. */
export async function findScreen(): Promise<Tool | undefined> {
  return NEEDS.screen.find() && findTool('xvfb-run');
}

/** The same start, on a screen of its own that exists only in memory. */
export function onScreen(screen: Tool, { tool, args }: Start): Start {
  const fonts = statOf(FONT_CACHE) ? [{ source: FONT_CACHE, target: FONT_CACHE }] : [];
  return {
    tool: { path: screen.path, mounts: [...screen.mounts, ...tool.mounts, ...fonts] },
    args: ['-a', '-s', '-screen 0 1920x1200x24 -extension GLX', tool.path, ...args],
  };
}
