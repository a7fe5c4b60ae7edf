import type { Tracer } from '../../../source/trace/tracer.js';
import { parseFiles } from '../../../source/trace/tracer.js';
import { macrosIn } from '../names.js';
import { gapsIn } from './gaps.js';
import { instrumentFile } from './instrument.js';
import { Sites } from './sites.js';

/** As in the runtime, which has two points for each. Their marks must fit in the end of standard error. */
const MOST_SITES = 6000;
const OPENING = '#include "grade-trace.h"\n#line 1\n';

export const tracer: Tracer = {
  runtime: ['src/languages/c/native/grade-trace.c', 'src/languages/c/native/grade-trace.h'],
  droppedFlags: ['{sanitize}', '-g'],
  // Memory that is unset or freed then holds a pattern, as under a sanitizer.
  environment: { GLIBC_TUNABLES: 'glibc.malloc.perturb=65:glibc.malloc.tcache_count=0' },
  keepsLines: true,
  instrument(work) {
    const { files, beside, read, isSkipped, onlyIn } = work;
    const sites = new Sites();
    const headers = beside.filter((name) => name.endsWith('.h'));
    const macros = macrosIn([...headers, ...files].map(read).join('\n'));
    const parsed = parseFiles(work);
    const texts = parsed.map(({ file, root }) => ({
      file,
      bytes: Buffer.from(OPENING + instrumentFile(root, { sites, macros, file, isSkipped, onlyIn })),
    }));
    const gaps = parsed.flatMap(({ file, root }) => gapsIn(root, file));
    return sites.all.length <= MOST_SITES ? { texts, sites: sites.all, gaps } : undefined;
  },
};
