// Brings what an earlier release stored to today's shape, as it is read. No other code knows an old key.
// A field that was added later, and that cannot be worked out from the rest, is optional in its shape.

/** What every release has stored of a class, in class.json and in a shard's manifest. */
interface AnyClassFile {
  paperwork: {
    policy: { manual: AnyComponent[]; dueFrom?: string; isZoneTyped?: boolean };
    roster?: object;
    rosters?: object[];
  };
}

interface AnyComponent {
  rubric?: { marks: number }[];
  start?: string;
}

/** Throws for what is no such file. */
export function upgradeClassFile(stored: AnyClassFile): object {
  // There was one roster at first.
  const { policy, roster, rosters = [], ...others } = stored.paperwork;
  // A zone that came with a typed due time counts as typed. Of any other, it is not known.
  const isZoneTyped = policy.isZoneTyped ?? (policy.dueFrom === '--due' || undefined);
  const paperwork = {
    ...others,
    policy: { ...policy, isZoneTyped, manual: policy.manual.map(withStart) },
    rosters: roster ? [roster, ...rosters] : rosters,
  };
  return { ...stored, paperwork };
}

/** A folder that states no start was marked when any addition meant a start from 0, and it keeps its marks. */
function withStart(component: AnyComponent): AnyComponent {
  const hasAddition = component.rubric?.some(({ marks }) => marks > 0);
  return { ...component, start: component.start ?? (hasAddition ? 'zero' : 'full') };
}

/** In a case file. A program that printed its own name had the path of the reference in the sandbox stored. */
export function upgradeAnswer<Stored extends { stdout?: string }>(stored: Stored): Stored {
  return { ...stored, stdout: stored.stdout?.replace(/\/submission\/[\w.-]+/g, './program') };
}
