import type { Tracer } from '../../../source/trace/tracer.js';
import { macrosIn } from '../names.js';
import { gapsIn } from './gaps.js';
import { instrumentFile } from './instrument.js';
import { Sites } from './sites.js';

const MOST_TRACED_BYTES = 200000;
const OPENING = '#include "grade-trace.h"\n#line 1\n';

export const tracer: Tracer = {
  runtime: ['src/languages/c/native/grade-trace.c', 'src/languages/c/native/grade-trace.h'],
  droppedFlags: ['{sanitize}', '-g'],
  // Memory that is unset or freed then holds a pattern, as under a sanitizer.
  environment: { GLIBC_TUNABLES: 'glibc.malloc.perturb=65:glibc.malloc.tcache_count=0' },
  instrument({ files, beside, read, parse, isPlain }) {
    const sites = new Sites();
    const headers = beside.filter((name) => name.endsWith('.h'));
    const macros = macrosIn([...headers, ...files].map(read).join('\n'));
    const parsed = files.flatMap((file) => {
      const root = read(file).length <= MOST_TRACED_BYTES ? parse(read(file)) : undefined;
      return root ? [{ file, root }] : [];
    });
    const texts = parsed.map(({ file, root }) => ({
      file,
      text: OPENING + instrumentFile(root, { sites, macros, file, isPlain }),
    }));
    return { texts, sites: sites.all, gaps: parsed.flatMap(({ file, root }) => gapsIn(root, file)) };
  },
  sitesIn(text, parse) {
    const sites = new Sites();
    const root = parse(text);
    if (root) instrumentFile(root, { sites, macros: macrosIn(''), file: '', isPlain: false });
    return sites.all;
  },
};
