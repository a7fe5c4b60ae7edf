const MACRO = /^(#define (\w+) +).*?(?=\r?$)/gm;
/** How a value is marked in a document, and in source code. Each has the groups: opening, name, value, closing. */
const MARKED = [/(<!--([\w-]+)-->)([\s\S]*?)(<!---->)/g, /(\/\*([\w-]+)\*\/)(.*?)(\/\*\*\/)/g];

/** Puts each fact into the `#define` of its name, and between the markers that name it. */
export function withFacts(text: string, facts: Readonly<Record<string, string>>): string {
  const has = (name: string): boolean => Object.hasOwn(facts, name);
  const defined = text.replace(MACRO, (whole, start: string, name: string) =>
    has(name) ? start + facts[name] : whole,
  );
  const fill = (whole: string, opening: string, name: string, _: string, closing: string): string =>
    has(name) ? opening + facts[name] + closing : whole;
  return MARKED.reduce((filled, marked) => filled.replace(marked, fill), defined);
}

/** The text as students get it. */
export function withoutMarkers(text: string): string {
  return MARKED.reduce((plain, marked) => plain.replace(marked, '$3'), text);
}
