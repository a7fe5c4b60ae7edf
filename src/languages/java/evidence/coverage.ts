import { readFileSync } from 'node:fs';
import { sum } from 'es-toolkit';
import { unzipSync } from 'fflate';
import { eventsOf } from '../../../project/events.js';
import type { Space } from '../../../project/space.js';
import type { TestsEvidence } from '../../../shapes/project-evidence.js';
import { MIB } from '../../../shared/files.js';
import type { JavaBuild } from '../project/build.js';
import { addDriver, QUICK_JVM } from '../project/drivers.js';
import type { JavaProject } from '../project/project.js';
import { NEEDS } from '../toolchain.js';

/** It lies inside JaCoCo's own jar. */
const AGENT = 'jacocoagent.jar';
const LIMITS = { memoryBytes: 512 * MIB, fileBytes: MIB, processes: 8, cpuMs: 20000, wallMs: 30000 };

/** The options that make Java record which of a project's lines run. There are none without JaCoCo. */
export function addAgent(space: Space, { code }: JavaProject): string[] {
  const [jar] = NEEDS.coverage.find() ?? [];
  const agent = jar && unzipSync(readFileSync(jar), { filter: ({ name }) => name === AGENT })[AGENT];
  if (!agent) return [];
  space.write(AGENT, Buffer.from(agent));
  const included = code.flatMap(({ classes }) => classes.map((name) => `${name}*`));
  return [`-javaagent:${space.inside(AGENT)}=output=none,includes=${included.join(':')}`];
}

export interface Measured {
  coverage?: TestsEvidence['coverage'];
  /** The share of the lines, or why it is not known. */
  sentence?: string;
}

/** `records` are what the agent wrote, in base64. */
export async function coverageOf(space: Space, build: JavaBuild, records: readonly string[]): Promise<Measured> {
  const unknown = (reason: string): Measured => ({ sentence: `Their coverage is not known, as ${reason}.` });
  const jars = NEEDS.coverage.find();
  if (jars === undefined) return unknown('this machine has no JaCoCo');
  if (build.errors.some(({ set }) => set === 'code')) return unknown('some of the code does not build here');
  if (records.length === 0) return unknown('they were stopped before JaCoCo could record it');
  const files = new Map(records.map((record, index) => [`${index}.exec`, Buffer.from(record, 'base64')]));
  const classPath = [await addDriver(space, 'Coverage', jars), ...jars].join(':');
  const args = [...QUICK_JVM, '-cp', classPath, 'grade.Coverage', space.inside('classes/code'), ...files.keys()];
  const { events } = await space.run({ tool: build.java, args, files, limits: LIMITS });
  const [unread] = eventsOf(events, 'unmeasured');
  if (unread !== undefined)
    return unknown(
      `this machine's JaCoCo cannot read the class ${unread.name} (${unread.reason}). That is not the student's error`,
    );
  const sources = eventsOf(events, 'lines');
  const [covered, lines] = [sum(sources.map((one) => one.covered)), sum(sources.map((one) => one.lines))];
  if (lines === 0) return unknown('JaCoCo counted no line');
  const percent = Math.floor((100 * covered) / lines);
  return { coverage: { covered, lines, percent }, sentence: `They run ${percent}% of the lines of the code.` };
}
