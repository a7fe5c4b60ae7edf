/** Each rule's default: whether it is on, or its limit. */
export const STYLE_DEFAULTS = {
  'header-comment': true,
  'function-comment': true,
  todo: true,
  'commented-out-code': true,
  unused: true,
  tabs: true,
  'indent-width': 4,
  indentation: true,
  braces: true,
  'long-line': 80,
  'magic-number': true,
  'ascii-code': true,
  'constant-name': true,
  'short-name': true,
  'mixed-naming': true,
  'long-function': 50,
  nesting: 4,
  repetition: 6,
  'unrolled-loop': 4,
  'global-variable': true,
  'static-local': true,
  goto: true,
  switch: false,
  'do-while': false,
  ternary: false,
  break: false,
  continue: false,
} as const satisfies Record<string, boolean | number>;

export type StyleRuleId = keyof typeof STYLE_DEFAULTS;
export const RULE_IDS = Object.keys(STYLE_DEFAULTS) as StyleRuleId[];

/** What an assignment changes. `false` for the whole means no remarks at all. */
export type StyleSettings = false | Readonly<Record<string, boolean | number | undefined>>;
