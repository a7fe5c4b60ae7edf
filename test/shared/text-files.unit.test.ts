import { expect, test } from 'vitest';
import { decodeText } from '../../src/shared/files.js';

const TEXT = 'O\u2019Neil,Ren\u00e9e\n';
const wide = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark and CRLF', Buffer.from(`\ufeff${TEXT.replace('\n', '\r\n')}`)],
  ['UTF-16', wide(`\ufeff${TEXT}`)],
  ['UTF-16 with no mark', wide(TEXT)],
  ['big-endian UTF-16', wide(`\ufeff${TEXT}`).swap16()],
  ['big-endian UTF-16 with no mark', wide(TEXT).swap16()],
  ['Windows-1252', Buffer.from('O\x92Neil,Ren\xe9e\n', 'latin1')],
  ['Windows-1252 after a UTF-8 mark', Buffer.from('\xef\xbb\xbfO\x92Neil,Ren\xe9e\n', 'latin1')],
])('%s is read', (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test.each(['', 'a', '\u00e9', 'caf\u00e9 \0 end'])('%j stays as it is', (text) => {
  expect(decodeText(Buffer.from(text))).toBe(text);
});
