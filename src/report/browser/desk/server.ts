const OLD_TOKEN = 403;
let token = new URLSearchParams(location.search).get('token') ?? '';
let isAway = false;

/** The last request got no answer, or one from a server that has been started anew. */
export function isServerAway(): boolean {
  return isAway;
}

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

export function addressOf(path: string, about: Record<string, string> = {}): string {
  return `${path}?${new URLSearchParams({ ...about, token })}`;
}

export async function ask<Answer>(path: string, about?: Record<string, string>, put?: object): Promise<Answer> {
  const request = put && { method: 'PUT', body: JSON.stringify(put) };
  const response = await fetch(addressOf(path, about), { ...request, signal: AbortSignal.timeout(15000) }).catch(() => {
    isAway = true;
    throw new Refusal('The server does not answer. Run grade review again, and open the address that it prints.');
  });
  isAway = response.status === OLD_TOKEN;
  // After a restart of the server, a tab that has the new token lets the others go on.
  if (response.ok) localStorage.setItem('token', token);
  else if (response.status === OLD_TOKEN) token = localStorage.getItem('token') ?? token;
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response.json();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
