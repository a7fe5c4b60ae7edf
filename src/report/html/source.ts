import type { Finding, Location, Result, SourceFile, Warning } from '../../shapes/result.js';
import { groupBy } from '../../shared/lists.js';
import { Markup, markup } from '../markup.js';
import { aboutFunctions, codeAt, placeOf, WHERE_TO_LOOK } from '../places.js';
import type { Feedback, TutorFeedback } from '../statement.js';

type ShownSources = Result['sources'];

export function whereToLook({ locations, functions }: Finding, sources: ShownSources): Markup | undefined {
  if (functions !== undefined) return markup`<p><b>${WHERE_TO_LOOK}</b></p><p>${aboutFunctions(functions)}</p>`;
  const item = (location: Location): Markup =>
    markup`<li>${link(location, placeOf(location), sources)}${code(location, sources)}<span class="faint">${location.message}</span></li>`;
  return locations?.length
    ? markup`<p><b>${WHERE_TO_LOOK}</b></p><ol class="leads">${locations.map(item)}</ol>`
    : undefined;
}

export function warningItems(warnings: readonly Warning[], sources: ShownSources): Markup {
  const item = (warning: Warning): Markup =>
    markup`<li>${link(warning, `${warning.file}:${warning.line}`, sources)}: ${warning.message}</li>`;
  return markup`<ul class="leads">${warnings.map(item)}</ul>`;
}

export function tutorSection({ items, summary, comments }: TutorFeedback, sources: ShownSources): Markup {
  const comment = (one: TutorFeedback['comments'][number]): Markup =>
    markup`<li>${one.line > 0 ? link(one, `${one.file}:${one.line}`, sources) : one.file}${one.code ? markup`<pre>${one.code}</pre>` : markup`<br>`}<span class="written">${one.message}</span></li>`;
  return markup`<h2>From your tutor</h2>${items.length > 0 && markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`}
${summary !== '' && markup`<p class="written">${summary}</p>`}${comments.length > 0 && markup`<ul class="card leads">${comments.map(comment)}</ul>`}`;
}

/** Each file in full, with what was said of a line below it. */
export function sourceListings(sources: readonly SourceFile[], { result, tutor }: Feedback): Markup[] {
  const { findings = [], warnings = [], style = [] } = result ?? {};
  const remarks = [
    ...(tutor?.comments ?? []).map((one) => ({ ...one, message: `Tutor: ${one.message}` })),
    ...findings.flatMap(({ locations = [] }, index) =>
      locations.map((one) => ({ ...one, message: `Finding ${index + 1}: ${one.message}` })),
    ),
    ...warnings.map((one) => ({ ...one, message: `Warning: ${one.message}` })),
    ...style.map((one) => ({ ...one, message: `Style: ${one.message}` })),
  ];
  return sources.map(({ file, lines }, order) => {
    const byLine = groupBy(
      remarks.filter((remark) => remark.file === file),
      ({ line }) => line,
    );
    const rows = lines.map((text, index) => {
      const said = byLine.get(index + 1)?.map(({ message }) => markup`<em>${message}</em>`);
      return said
        ? markup`<li id="${anchor(order, index + 1)}" class="marked">${text}${said}</li>`
        : markup`<li>${text}</li>`;
    });
    return markup`<h2>${file}</h2><div class="scroll" role="region" aria-label="${file}" tabindex="0"><ol class="source">${rows}</ol></div>`;
  });
}

function link({ file, line }: Warning, text: string, sources: ShownSources): Markup {
  const order = sources?.findIndex((source) => source.file === file) ?? -1;
  return order < 0 ? markup`${text}` : markup`<a href="#${anchor(order, line)}">${text}</a>`;
}

function code(place: Warning, sources: ShownSources): Markup {
  const text = codeAt(sources, place);
  return text ? markup`<pre>${text}</pre>` : markup`<br>`;
}

/** For a page that shows several results, each with a first file. A student's text holds no bare quote, so it cannot match. */
export function withOwnAnchors(section: Markup, prefix: string): Markup {
  return new Markup(section.source.replace(/( id="| href="#)(?=file\d+-line)/g, `$1${prefix}-`));
}

function anchor(order: number, line: number): string {
  return `file${order}-line${line}`;
}

export const SOURCE_STYLE = `
.leads { margin: 0 0 .75rem; padding-left: 1.5rem; } .leads li { margin-bottom: .4rem; } .leads pre { margin: .1rem 0; padding: .2rem .5rem; }
.source { margin: 0; padding: .5rem 0 .5rem 6ch; font: .85rem/1.45 ui-monospace, monospace;
  white-space: pre-wrap; background: var(--card); }
.source li { min-height: 1.45em; scroll-margin: 40vh 0; } .source li::marker { color: var(--faint); }
.source .marked { background: var(--lit); } .source :target { outline: 2px solid var(--accent); }
.source em { display: block; max-width: min(80ch, 75vw); padding-left: 2ch; font-family: system-ui, sans-serif; white-space: pre-wrap; }
.written { white-space: pre-wrap; }
`;
