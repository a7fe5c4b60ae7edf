import type { Literal } from '../../../shared/literals.js';
import { LeftOut } from '../left-out.js';
import { type AutotestSetting, type AutotestTest, wordOf } from './syntax.js';

const ALIASES: Readonly<Record<string, string>> = {
  colorise_output: 'colorize_output',
  cpu: 'max_cpu_seconds',
  ignore_trailing_white_space: 'ignore_trailing_whitespace',
  ignore_white_space: 'ignore_whitespace',
  max_cpu: 'max_cpu_seconds',
  max_wall_clock: 'max_real_seconds',
  post_process_output_command: 'postprocess_output_command',
  prediff_filter: 'postprocess_output_command',
  timeout: 'max_real_seconds',
  use_dcc_output_checking: 'dcc_output_checking',
};

/** The settings of one test, by their main names. */
export class Settings {
  readonly label: string;
  readonly line: number;
  readonly all: ReadonlyMap<string, AutotestSetting>;

  constructor({ label, line, settings }: AutotestTest) {
    this.label = label;
    this.line = line;
    // To autotest an alias outranks the main name, wherever the two stand.
    const isAlias = (name: string): boolean => Object.hasOwn(ALIASES, name);
    const ranked = [...settings].sort(([left], [right]) => Number(isAlias(left)) - Number(isAlias(right)));
    this.all = new Map(ranked.map(([name, setting]) => [(isAlias(name) && ALIASES[name]) || name, setting]));
  }

  value(name: string): Literal | undefined {
    return this.all.get(name)?.value;
  }

  lineOf(name: string): number {
    return this.all.get(name)?.line ?? this.line;
  }

  /** Those of inner lists too. */
  words(name: string): string[] {
    const wordsIn = (value: Literal): string[] => ('items' in value ? value.items.flatMap(wordsIn) : [wordOf(value)]);
    const value = this.value(name);
    return value === undefined ? [] : wordsIn(value);
  }

  /** Empty if it is not set. */
  text(name: string): string {
    const value = this.value(name);
    if (value !== undefined && 'items' in value)
      throw new LeftOut(`${name} takes one value. Put it in quotes.`, this.lineOf(name));
    return value === undefined ? '' : wordOf(value);
  }

  isOn(name: string): boolean {
    return /^[^0fF]/.test(this.text(name));
  }

  isOff(name: string): boolean {
    return this.all.has(name) && !this.isOn(name);
  }
}
