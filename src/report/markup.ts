import { visible } from '../shared/text.js';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Text that is already safe to put in an HTML or XML document. */
export class Markup {
  constructor(readonly source: string) {}
}

type MarkupContent = Markup | string | number | false | undefined | readonly MarkupContent[];

/** A template in which every value is escaped, unless it is itself markup. */
export function markup(pieces: TemplateStringsArray, ...values: readonly MarkupContent[]): Markup {
  return new Markup(pieces.reduce((source, piece, index) => source + render(values[index - 1]) + piece));
}

function render(content: MarkupContent): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === undefined) return '';
  if (typeof content === 'object') return content.map(render).join('');
  // The colons and the bracket would make a workflow command, should the document reach a CI log.
  return visible(String(content)).replace(
    /[&<>"']|:(?=:)|(?<=##)\[/g,
    (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`,
  );
}

/** Data for a page's script. Nothing in it can end the element, or make a workflow command in a CI log. */
export function jsonElement(id: string, data: unknown): Markup {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const json = JSON.stringify(data).replace(/<|:(?=:)|#(?=#\[)/g, escaped);
  return markup`<script type="application/json" id="${id}">${new Markup(json)}</script>`;
}
