import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../shared/package.js';
import { Markup, markup } from '../markup.js';

const STYLE = `
:root { color-scheme: light dark; --ink: #1f2328; --faint: #57606a; --paper: #fff; --card: #f6f8fa; --line: #d0d7de;
  --good: #116329; --bad: #b3261e; --accent: #0b57d0; --empty: #e4e7eb; --lit: #fff3c4; }
@media (prefers-color-scheme: dark) { :root { --ink: #e6edf3; --faint: #a3adb8; --paper: #0d1117; --card: #161b22;
  --line: #3d444d; --good: #56d364; --bad: #ff8a80; --accent: #8ab4f8; --empty: #2a313a; --lit: #3b3213; } }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0 auto; padding: 1rem; max-width: 60rem; font: 1rem/1.5 system-ui, sans-serif; color: var(--ink);
  background: var(--paper); overflow-wrap: anywhere; }
h1 { margin: .5rem 0; font-size: 1.6rem; } h2 { margin-top: 2rem; font-size: 1.2rem; } h3 { margin: 0; font-size: 1rem; }
a { color: var(--accent); }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
table { width: 100%; border-collapse: collapse; overflow-wrap: normal; }
th, td { padding: .35rem .4rem; border-bottom: 1px solid var(--line); text-align: left; }
tbody th { font-weight: normal; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.good { color: var(--good); } .bad { color: var(--bad); } .faint { color: var(--faint); }
.card { margin: .75rem 0; padding: .75rem 1rem; border: 1px solid var(--line); border-radius: .5rem; background: var(--card); }
.scroll { overflow-x: auto; }
pre { margin: .5rem 0; padding: .5rem; border-radius: .3rem; background: var(--paper); font-size: .85rem; white-space: pre-wrap; }
summary { cursor: pointer; }
button, input[type=search] { min-height: 2.4rem; padding: 0 .75rem; border: 1px solid var(--faint); border-radius: .3rem;
  font: inherit; color: inherit; background: var(--paper); }
button { cursor: pointer; } button[aria-disabled=true] { opacity: .5; cursor: default; }
.bar { display: block; height: .7rem; min-width: 1px; border-radius: .2rem; background: var(--accent); }
.track { width: 25%; }
`;

type PageScript = 'student' | 'teacher' | 'review' | 'similar';

/** Only the desk has a server. */
const SERVED = "; connect-src 'self'; img-src 'self' data:; frame-src blob:; object-src blob:; media-src blob:";

/** One self-contained document. Its policy lets only this script from ../browser run, and nothing load from elsewhere. */
export function page(title: string, body: Markup, style: string, entry: PageScript): string {
  const script = readFileSync(join(PACKAGE_ROOT, 'dist', 'browser', `${entry}.js`), 'utf8');
  const hash = createHash('sha256').update(script).digest('base64');
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'${new Markup(entry === 'review' ? SERVED : '')}">
<title>${title}</title>
<style>${new Markup(STYLE + style)}</style>
</head>
<body>
<main>
${body}
</main>
<script>${new Markup(script)}</script>
</body>
</html>
`.source;
}

/** The number beside a bar carries the meaning, so the bar itself is decoration. */
export function bar(share: number): Markup {
  return markup`<td class="track" aria-hidden="true"><span class="bar" style="width:${Math.round(share * 100) || 0}%"></span></td>`;
}
