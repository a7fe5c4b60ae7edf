import type { Listing } from '../../../shapes/review.js';
import { element } from '../dom.js';
import { evidenceOf } from './evidence.js';
import { addressOf } from './server.js';
import type { GoTo, Sitting } from './sitting.js';

let shown: string | undefined;

/** What stands for a file that has no lines. */
export function attachmentOf(sitting: Sitting, file: string, listing: Listing | undefined, goTo: GoTo): HTMLElement[] {
  if (listing === undefined) return [element('p', {}, 'There is no file to read.')];
  if (listing.kind === 'text') return [];
  if (listing.kind === 'evidence') return [evidenceOf(sitting, listing.evidence, goTo)];
  const href = addressOf('/file', { student: sitting.student.key, file });
  const name = sitting.mask(file.split('/').at(-1) ?? '');
  const size = `${Math.ceil(listing.bytes / 1024)} KB`;
  const link = element('a', { href, download: name }, `Download ${name}`);
  switch (listing.kind) {
    case 'image':
      return [element('img', { src: href, alt: name })];
    case 'empty':
      return [element('p', { className: 'bad' }, `${name} is empty.`)];
    case 'download':
      return [element('p', {}, link, ` (${size}) to read it.`)];
    case 'left out':
      return [
        element('p', {}, `${name} (${size}) is an executable or is large, so it is only in the class's download.`),
      ];
    case 'pdf':
      return [
        element('p', {}, link, ` (${size})`),
        filled(withoutGrabbing(element('iframe', { title: name })), href, 'application/pdf'),
      ];
    case 'video': {
      const line = element('p', {}, link, ` (${size})`);
      const video = element('video', { controls: true });
      const giveUp = (): void =>
        video.replaceWith(element('p', {}, 'This browser cannot play it. Download it, and open it in a video player.'));
      video.onerror = giveUp;
      // A browser that does not know the picture's codec plays the sound alone.
      video.onloadedmetadata = () => video.videoWidth === 0 && giveUp();
      return [line, filled(video, href, '')];
    }
  }
}

/** From a copy in the browser's memory, as a PDF can read its own address, and the server's holds the token. */
function filled(holder: HTMLIFrameElement | HTMLVideoElement, address: string, type: string): HTMLElement {
  fetch(address)
    .then((response) => (response.ok ? response.blob() : Promise.reject(new Error(response.statusText))))
    .then((content) => {
      if (!holder.isConnected) return;
      if (shown !== undefined) URL.revokeObjectURL(shown);
      shown = URL.createObjectURL(new Blob([content], { type }));
      // A PDF's viewer would give half of the room to thumbnails.
      holder.src = type === '' ? shown : `${shown}#navpanes=0&view=FitH`;
    })
    .catch(() => holder.replaceWith(element('p', {}, 'It could not be loaded. Choose the file again.')));
  return holder;
}

/** A browser's PDF viewer takes the keys once it has loaded, which can be in the middle of a word. */
function withoutGrabbing(frame: HTMLIFrameElement): HTMLIFrameElement {
  let left: EventTarget | null = null;
  const watching = new AbortController();
  const { signal } = watching;
  const giveBack = (): void => {
    const isGrabbed = document.activeElement === frame;
    if (isGrabbed && left instanceof HTMLElement) left.focus({ preventScroll: true });
    if (isGrabbed || !frame.isConnected) watching.abort();
  };
  document.addEventListener(
    'focusout',
    ({ target }) => {
      left = target;
    },
    { signal },
  );
  addEventListener('blur', () => setTimeout(giveBack), { signal });
  return frame;
}
