import { uniq } from 'es-toolkit';
import type { Counterexample, Description, FaultModel } from '../oracle/explainer.js';
import { clears } from '../oracle/slips.js';
import type { Finding, Location, Warning } from '../shapes/result.js';
import type { Site } from '../source/trace/sites.js';
import type { BudgetedExperiments } from './experiments.js';

const MOST_NAMED = 3;
const UNSET_WARNING = /'([^']+)'.*\[-W(?:maybe-|sometimes-|conditional-)?uninitialized/;

type UnsetVariable = Required<Description> & Pick<Finding, 'locations' | 'warnings'>;

/** The compiler only suspects a variable. It is named if the example also comes right when unset variables hold 0. */
export async function findUnsetVariable(
  experiments: BudgetedExperiments,
  model: FaultModel,
  { scenario, slip }: Counterexample,
): Promise<UnsetVariable | undefined> {
  const suspects = (await experiments.context.warnings()).flatMap((warning) => {
    const name = UNSET_WARNING.exec(warning.message)?.[1];
    return name === undefined ? [] : [{ name, warning }];
  });
  if (suspects.length === 0) return undefined;
  if (!clears(model.slipsIn(await experiments.runAsMarked(scenario, { zeroesLocals: true })), slip)) return undefined;

  const named = suspects.slice(0, MOST_NAMED);
  const sites = (await experiments.context.candidate.code?.())?.sites ?? [];
  const names = uniq(named.map(({ name }) => name)).join(' or ');
  return {
    fault: 'unset-variable',
    message: `The variable ${names} is used before it is given a value.`,
    hint: 'A local variable can hold any value until you set it. So the program may work on your computer, and fail on another.',
    locations: named.map(({ name, warning }) => leadAt(warning, name, sites)),
    warnings: named.map(({ warning }) => warning),
  };
}

/** The compiler mostly names the line that uses the variable. The place to look is the one that makes it. */
function leadAt({ file, line }: Warning, name: string, sites: readonly Site[]): Location {
  const earlier = sites.filter((site) => site.file === file && site.line <= line);
  const declaration = earlier.findLast(({ declares }) => declares.includes(name));
  const place = { file, line: declaration?.line ?? line, function: earlier.at(-1)?.inFunction ?? '' };
  const message = declaration
    ? `${name} is made here. The compiler warns that it may be used before it gets a value.`
    : `The compiler warns that ${name} may have no value yet when this line uses it.`;
  return { ...place, basis: 'seen', message };
}
