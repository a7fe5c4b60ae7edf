// The other end of supervisor/files.c.
import type { Files, RunBits } from './types.js';

export function canRun(path: string, bytes: string, runBits: RunBits = {}): boolean {
  const given = Object.hasOwn(runBits, path) ? runBits[path] : undefined;
  return given ?? (bytes.startsWith('#!') || bytes.startsWith('\x7fELF'));
}

export function pack(files: Files, runBits?: RunBits): Buffer {
  return Buffer.concat(
    Object.entries(files).flatMap(([path, bytes]) => [
      Buffer.from(`${path}\0${bytes.length}${canRun(path, bytes, runBits) ? 'x' : ''}\0`),
      Buffer.from(bytes, 'latin1'),
    ]),
  );
}

export function unpack(packed: Buffer): Files {
  const files: [string, string][] = [];
  for (let at = 0; at < packed.length; ) {
    const pathEnd = packed.indexOf(0, at);
    const start = packed.indexOf(0, pathEnd + 1) + 1;
    const end = start + Number(packed.toString('latin1', pathEnd + 1, start - 1));
    files.push([packed.toString('utf8', at, pathEnd), packed.toString('latin1', start, end)]);
    at = end;
  }
  return Object.fromEntries(files);
}
