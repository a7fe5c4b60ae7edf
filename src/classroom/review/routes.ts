import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { extname } from 'node:path';
import { json as readJson } from 'node:stream/consumers';
import * as z from 'zod';
import { toDeskPage } from '../../report/html/desk-page.js';
import { MIB } from '../../shared/files.js';
import type { Desk } from './desk.js';
import { reviewSchema } from './files.js';
import { IMAGE_TYPES } from './listing.js';
import type { Updater } from './updater.js';

const LARGEST_REVIEW = MIB;
const saveSchema = z.object({ review: reviewSchema, revision: z.string() });

export interface HttpReply {
  status: number;
  headers: Record<string, string>;
  body: string | Buffer;
}

/** For a request that is known to be the page's own. */
export async function answer(request: IncomingMessage, url: URL, desk: Desk, updater: Updater): Promise<HttpReply> {
  const [key, file] = [url.searchParams.get('student') ?? '', url.searchParams.get('file') ?? ''];
  switch (`${request.method} ${url.pathname}`) {
    case 'GET /':
      return { status: 200, headers: { 'Content-Type': 'text/html; charset=utf-8' }, body: toDeskPage() };
    case 'GET /class':
      return json({ ...desk.listClass(), trouble: updater.trouble });
    case 'GET /student':
      return json(await desk.open(key));
    case 'GET /review':
      return json(desk.review(key));
    case 'GET /listing':
      return json(await desk.listing(key, file));
    case 'GET /file':
      return download(desk.pathOf(key, file));
    case 'GET /picture':
      return download(desk.pictureOf(key, file));
    case 'PUT /review':
      return desk.has(key) ? save(request, key, desk) : json(undefined);
    default:
      return json(undefined);
  }
}

export function refusal(status: number, reason: string): HttpReply {
  return { status, headers: { 'Content-Type': 'text/plain; charset=utf-8' }, body: reason };
}

function json(value: unknown): HttpReply {
  if (value === undefined) return refusal(404, 'The class has no such student or file.');
  return { status: 200, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(value) };
}

function download(path: string | undefined): HttpReply {
  if (path === undefined) return json(undefined);
  const headers = {
    'Content-Type': IMAGE_TYPES[extname(path).toLowerCase()] ?? 'application/octet-stream',
    'Content-Disposition': 'attachment',
    'Content-Security-Policy': "sandbox; default-src 'none'",
  };
  return { status: 200, headers, body: readFileSync(path) };
}

async function save(request: IncomingMessage, key: string, desk: Desk): Promise<HttpReply> {
  if (!(Number(request.headers['content-length']) <= LARGEST_REVIEW))
    return refusal(413, `The review is larger than the limit of ${LARGEST_REVIEW / MIB} MB. Shorten it.`);
  const { data } = saveSchema.safeParse(await readJson(request).catch(() => undefined));
  if (data === undefined) return refusal(400, 'That is not a review. Load the page again.');
  const saving = await desk.save(key, data);
  if (saving.kind === 'unreadable') return refusal(423, saving.reason);
  return saving.kind === 'saved' ? json(saving.revision) : refusal(409, 'This review has been changed elsewhere.');
}
