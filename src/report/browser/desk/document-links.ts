// All that a document refers to comes from the student's own files, or not at all. The token never enters the document.
import { element } from '../dom.js';
import { addressOf } from './server.js';
import type { Destination, Sitting } from './sitting.js';

const MOST_PICTURES = 200;
const MOST_PICTURE_BYTES = 50e6;
const MOST_SHEETS = 5;

/** Nothing for an address that leads to no file of the work. */
export function destinationOf(
  { student }: Sitting,
  from: string,
  address: string | null | undefined,
): Destination | undefined {
  if (!address) return undefined;
  try {
    // On GitHub, a slash at the start stands for the top of the repository, where a README is.
    const url = new URL(address.replace(/^\/(?!\/)/, ''), `work:/${from.split('/').map(encodeURIComponent).join('/')}`);
    const path = decodeURIComponent(url.pathname)
      .replaceAll('\\', '/')
      .replace(/^\/|\/$/g, '');
    const file = [path, `${path}/index.html`].find((one) => student.files.includes(one));
    const isOwn = url.protocol === 'work:' && url.host === '' && file !== undefined;
    return isOwn ? { file, fragment: decodeURIComponent(url.hash.slice(1)) || undefined } : undefined;
  } catch {
    return undefined;
  }
}

/** A link that leads outside becomes text. With `showsAddresses`, its address can be read and copied. */
export function adoptLinks(
  page: HTMLElement,
  sitting: Sitting,
  file: string,
  showsAddresses: boolean,
  follow: (to: Destination) => void,
): void {
  for (const link of page.querySelectorAll<HTMLElement>('a[href]')) {
    const address = link.getAttribute('href') ?? '';
    const to = destinationOf(sitting, file, address);
    if (to === undefined) {
      link.removeAttribute('href');
      link.title = `Only links to the student's own files are followed here: ${address}`;
      if (showsAddresses && !address.endsWith(link.textContent?.trim() || '\n')) link.append(` <${address}>`);
      continue;
    }
    link.setAttribute('href', '#');
    link.addEventListener('click', (event) => {
      event.preventDefault();
      follow(to);
    });
  }
}

/** One at a time, so that a save never waits behind them. */
export async function embedPictures(
  page: HTMLElement,
  sitting: Sitting,
  file: string,
  isWanted: () => boolean,
): Promise<void> {
  let room = MOST_PICTURE_BYTES;
  for (const [at, picture] of [...page.querySelectorAll('img')].entries()) {
    const address = picture.getAttribute('src') ?? '';
    if (address.startsWith('data:')) continue;
    const own = destinationOf(sitting, file, address)?.file;
    const content = own && at < MOST_PICTURES && room > 0 && isWanted() && (await contentOf(sitting, own));
    const reason = own === undefined ? 'A picture that is not among the files' : 'A picture to open from the File list';
    room -= content ? content.size : 0;
    if (content) picture.src = await dataAddressOf(content, /\.svg$/i.test(own) ? 'image/svg+xml' : content.type);
    else picture.replaceWith(element('i', {}, `[${reason}: ${address}]`));
  }
}

export async function ownStyles(addresses: readonly string[], sitting: Sitting, file: string): Promise<string[]> {
  const sheets = addresses
    .flatMap((address) => destinationOf(sitting, file, address)?.file ?? [])
    .slice(0, MOST_SHEETS);
  return Promise.all(sheets.map(async (sheet) => (await contentOf(sitting, sheet))?.text() ?? ''));
}

function contentOf({ student }: Sitting, file: string): Promise<Blob | undefined> {
  return fetch(addressOf('/file', { student: student.key, file }))
    .then((response) => (response.ok ? response.blob() : undefined))
    .catch(() => undefined);
}

/** Unlike a blob's, such an address has no origin, so a picture that is opened alone has none of the desk's rights. */
function dataAddressOf(content: Blob, type: string): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result));
    reader.readAsDataURL(new Blob([content], { type }));
  });
}
