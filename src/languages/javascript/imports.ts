import { dirname, join } from 'node:path';

/** A comment or a string is matched whole, so that nothing inside one counts. */
const TOKEN =
  /\b(?:from|import|(?:import|require)\s*\()\s*(["'`])([^"'`\n]+)\1|\/\/.*|\/\*[\s\S]*?\*\/|(["'])(?:\\.|[^\\\n])*?\3|`(?:\\[\s\S]|[^\\])*?`/g;
/** What `require` may add to a path. */
const ENDINGS = ['', '.js', '.json', '/index.js'];

/** As the source writes them. */
export function modulesIn(text: string): string[] {
  return [...text.matchAll(TOKEN)].flatMap(([, , name]) => name ?? []);
}

export function imports(file: string, text: string): (other: string) => boolean {
  const paths = modulesIn(text)
    .filter((name) => name.startsWith('.'))
    .flatMap((name) => ENDINGS.map((ending) => join(dirname(file), name + ending)));
  return (other) => paths.includes(other);
}
