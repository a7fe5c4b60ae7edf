import { join } from 'node:path';
import { type SimilarOptions, similar } from '../classroom/similar/similar.js';
import { toSimilarSummary } from '../report/similar-summary.js';
import { loadAssignment } from '../suite/assignment.js';
import { notify, print } from './terminal.js';

export async function similarCommand(
  source: string,
  flags: Omit<SimilarOptions, 'assignment'> & { assignment?: string },
): Promise<void> {
  print(
    toSimilarSummary(
      await similar(source, {
        ...flags,
        assignment: flags.assignment === undefined ? undefined : loadAssignment(flags.assignment),
        onNotice: notify,
      }),
    ),
  );
  notify(
    `The pairs are in ${join(flags.out, 'similar.csv')}. Open ${join(flags.out, 'similar.html')} to read the evidence.`,
  );
}
