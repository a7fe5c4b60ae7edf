import { decodeText } from '../../shared/files.js';

/** PEP 263: a comment on the first or second line. */
const DECLARATION = /^((?:[ \t\f]*(?:#.*)?\r?\n)?[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)/;

/** A file that declares its own encoding is Python's to read. Any other becomes the UTF-8 that Python takes it for. */
export function forPython(bytes: Buffer): Buffer {
  const [, , declared = 'utf-8'] = DECLARATION.exec(bytes.toString('latin1', 0, 1024)) ?? [];
  return /^utf[-_]?8/i.test(declared) ? pythonInUtf8(decodeText(bytes)) : bytes;
}

/** For text that has been decoded already, whose declaration no longer holds. */
export function pythonInUtf8(text: string): Buffer {
  return Buffer.from(text.replace(DECLARATION, '$1utf-8'));
}
