import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errorCode, GradeError, reasonOf } from '../../shared/errors.js';
import type { Desk } from './desk.js';
import { answer, type HttpReply, refusal } from './routes.js';
import type { Updater } from './updater.js';

const LOOPBACK = '127.0.0.1';
const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

/** Serves the desk to this machine alone. Returns its address, which holds the token. */
export async function serve(desk: Desk, updater: Updater, port: number | undefined): Promise<string> {
  const token = randomBytes(24).toString('hex');
  const respond = async (request: IncomingMessage): Promise<HttpReply> => {
    const { host = '', origin = `http://${host}` } = request.headers;
    // A name that an outsider points at this machine would make their page our origin.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) || origin !== `http://${host}`)
      return refusal(403, 'Only the page of grade review may ask.');
    const url = new URL(`http://${LOOPBACK}${request.url?.startsWith('/') ? request.url : '/'}`);
    const given = Buffer.from(url.searchParams.get('token') ?? '');
    if (given.length !== token.length || !timingSafeEqual(given, Buffer.from(token)))
      return refusal(403, 'This address has no token, or an old one. Open the address that grade review printed.');
    return answer(request, url, desk, updater);
  };
  const server = createServer(async (request, response) => {
    const { status, headers, body } = await respond(request).catch((error) => refusal(500, reasonOf(error)));
    response.writeHead(status, { ...HEADERS, ...headers }).end(body);
  });
  // A browser keeps unsaved changes by port, so a folder asks for the same one each time.
  const usual = 20000 + (Number.parseInt(desk.id.slice(0, 6), 16) % 10000);
  try {
    await (port === undefined ? listen(server, usual).catch(() => listen(server, 0)) : listen(server, port));
  } catch (error) {
    const reason = errorCode(error) === 'EADDRINUSE' ? 'it is in use' : reasonOf(error);
    throw new GradeError(`Cannot listen on port ${port ?? usual}: ${reason}. Choose another with --port.`);
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`;
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), 'listening');
}
