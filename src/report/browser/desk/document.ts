// A student's Markdown or HTML, such as Javadoc. Three things each keep its scripts from running: DOMPurify takes them
// out, the frame's sandbox allows none, and so does the page's policy, which also lets nothing load from outside.
import DOMPurify from 'dompurify';
import MarkdownIt from 'markdown-it';
import { element } from '../dom.js';
import { adoptLinks, destinationOf, embedPictures, ownStyles } from './document-links.js';
import { onKey } from './keys.js';
import { BLANK } from './known-names.js';
import { NO_MASK } from './mask.js';
import type { Destination, GoTo, Sitting } from './sitting.js';

const CLEANING = {
  WHOLE_DOCUMENT: true,
  USE_PROFILES: { html: true },
  FORBID_TAGS: ['form', 'input', 'select', 'textarea', 'video', 'audio', 'source', 'track', 'area', 'dialog'],
  FORBID_ATTR: ['srcset', 'background', 'download'],
};
const MARKDOWN_STYLE = `body { max-width: 52rem; margin: 1rem; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
img { max-width: 100%; } pre { padding: .6rem; overflow-x: auto; } pre, code { background: #f0f2f4; }
table { border-collapse: collapse; overflow-wrap: break-word; } th, td { padding: .3rem .6rem; border: 1px solid #d0d7de; }`;
/** Javadoc scrolls an inner box, which no key would reach, and folds its menu away behind a script. */
const JAVADOC_STYLE = `.flex-box { position: static !important; height: auto !important; } .flex-content { overflow: visible !important; }
#navbar-toggle-button, .sub-nav-list-small { display: none !important; } #navbar-top { position: static !important; height: auto !important; }
.nav-list { position: static !important; display: flex !important; flex-wrap: wrap; float: none !important; width: auto !important; margin: 0 !important; }`;

/** A text that says that the next one is a name, as in Javadoc's "Author:" and Markdown's "**Name:**". */
const LABEL = /^(authors?|(student |full )?name) ?:?$/i;

/** An attribute of each such element, in the document as the student wrote it. */
type AttributesOf = (selector: string, attribute: string) => string[];

const markdown = new MarkdownIt({ html: true, linkify: true });

export function documentFrame(
  sitting: Sitting,
  { file, fragment, isOnward }: Destination,
  text: string,
  goTo: GoTo,
): HTMLElement {
  const isMarkdown = !/\.html?$/i.test(file);
  const html = isMarkdown ? markdown.render(text) : text;
  const frame = element('iframe', { className: 'document', title: 'The document', srcdoc: '<!doctype html>' });
  frame.setAttribute('sandbox', 'allow-same-origin');
  // This document is only read, and never shown. An element's name can hide one of its methods.
  const asWritten = new DOMParser().parseFromString(html, 'text/html');
  const written: AttributesOf = (selector, attribute) =>
    [...Document.prototype.querySelectorAll.call(asWritten, selector)].flatMap(
      (one) => one.getAttribute(attribute) ?? [],
    );
  const onward = destinationOf(sitting, file, onwardAddress(written));
  frame.onload = async () => {
    frame.onload = null;
    const page = DOMPurify.sanitize(html, { ...CLEANING, RETURN_DOM: true }) as HTMLElement;
    if (isMarkdown) nameHeadings(page);
    const showPart = (id = ''): void =>
      [...page.querySelectorAll('[id], a[name]')]
        .find((one) => (one.id || one.getAttribute('name')) === id)
        ?.scrollIntoView();
    adoptLinks(page, sitting, file, isMarkdown, (to) => (to.file === file ? showPart(to.fragment) : goTo(to)));
    const styles = await ownStyles(written('link[rel=stylesheet i]', 'href'), sitting, file);
    await embedPictures(page, sitting, file, () => frame.isConnected);
    if (sitting.mask !== NO_MASK) hideNames(page, sitting);
    page.prepend(
      ...[...styles, isMarkdown ? MARKDOWN_STYLE : JAVADOC_STYLE].map((style) => element('style', {}, style)),
    );
    frame.contentDocument?.documentElement.replaceWith(page);
    frame.contentDocument?.addEventListener('keydown', onKey);
    showPart(fragment);
    // One that was itself reached so stays, or two pages could send the tutor round for ever.
    if (onward && !isOnward && frame.isConnected) goTo({ ...onward, isOnward: true });
  };
  return frame;
}

/** Javadoc's first page often only sends the reader on, or holds frames. */
function onwardAddress(written: AttributesOf): string | undefined {
  const [refresh] = written('meta[http-equiv=refresh i]', 'content');
  return refresh?.replace(/^[\d\s;,]*(url\s*=\s*)?/i, '') ?? written('frame', 'src').at(-1);
}

/** As GitHub does, so that a table of contents works. */
function nameHeadings(page: HTMLElement): void {
  for (const heading of page.querySelectorAll('h1, h2, h3, h4, h5, h6'))
    heading.id ||= (heading.textContent ?? '')
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
}

function hideNames(page: HTMLElement, { mask }: Sitting): void {
  const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  let isAfterLabel = false;
  for (let text = texts.nextNode(); text !== null; text = texts.nextNode()) {
    const words = text.textContent ?? '';
    if (words.trim() === '' || text.parentElement?.tagName === 'STYLE') continue;
    text.textContent = isAfterLabel ? ` ${BLANK}` : mask(words);
    isAfterLabel = LABEL.test(words.trim()) && !text.parentElement?.closest('thead');
  }
  for (const name of ['title', 'alt'])
    for (const one of page.querySelectorAll(`[${name}]`)) one.setAttribute(name, mask(one.getAttribute(name) ?? ''));
}
