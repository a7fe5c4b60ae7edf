// Makes the call in GRADE_CALL to a function of the file that is named, and tells what came of it as caller.ts describes.
const fs = require('node:fs');
const { pathToFileURL } = require('node:url');

const TOKEN = /"[^"]*"|[[\](){}:,]|[^"[\](){}:,]+/g;
const WORDS = { True: true, False: false, None: null };
const { exit } = process;
const builtIn = new Set(
  Object.getOwnPropertyNames(globalThis).map((name) => Object.getOwnPropertyDescriptor(globalThis, name).value),
);

/** A student's own trials at the top level run with no output, and may fail. */
async function find(path, name) {
  let lookUp = () => undefined;
  let failure;
  globalThis.gradeLoading = {
    see: (inFile) => {
      lookUp = inFile;
    },
    forgives: (error) => error?.code !== 'MODULE_NOT_FOUND',
  };
  const ignore = () => undefined;
  process.on('uncaughtException', ignore);
  for (const stream of [process.stdout, process.stderr]) stream.write = () => true;
  process.exit = () => {
    throw new Error('The program ends here.');
  };
  // A file that awaits input at its top level never finishes loading.
  const idle = new Promise((resolve) => process.once('beforeExit', resolve));
  const loading = import(pathToFileURL(path)).catch((error) => {
    failure = { error };
  });
  const module = await Promise.race([loading, idle]);
  // What a trial has put off, such as the end of an async main, comes before the call.
  await new Promise(setImmediate);
  for (const stream of [process.stdout, process.stderr]) delete stream.write;
  process.off('uncaughtException', ignore);
  process.exit = exit;
  const candidates = [
    module?.[name],
    module?.default?.[name],
    attempt(() => lookUp(name)),
    module?.default?.name === name && module.default,
  ];
  const found = candidates.find((one) => typeof one === 'function' && !builtIn.has(one));
  if (failure && (!found || /MODULE_NOT_FOUND/.test(failure.error?.code))) throw failure.error;
  return found;
}

function attempt(get) {
  try {
    return get();
  } catch {
    return undefined;
  }
}

/** Every item is followed by a comma or a colon, and every escape is like \x0a. */
function parsed(tokens) {
  const token = tokens.shift();
  if (token[0] === '"')
    return token.slice(1, -1).replace(/\\x(..)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  if (!'[({'.includes(token)) return token in WORDS ? WORDS[token] : numberOf(token);
  const items = [];
  let hasKeys = false;
  while (!'])}'.includes(tokens[0])) {
    items.push(parsed(tokens));
    hasKeys = tokens.shift() === ':' || hasKeys;
  }
  tokens.shift();
  if (token !== '{') return items;
  if (!hasKeys && items.length > 0) return new Set(items);
  const pairs = items.flatMap((key, at) => (at % 2 === 0 ? [[key, items[at + 1]]] : []));
  return pairs.every(([key]) => typeof key === 'string') ? Object.fromEntries(pairs) : new Map(pairs);
}

function numberOf(text) {
  const size = text.replace(/^[-+]/, '');
  const number = /^inf$/i.test(size) ? Number.POSITIVE_INFINITY : Number(size);
  const exact = /^\d+$/.test(size) && !Number.isSafeInteger(number) ? BigInt(size) : number;
  return text[0] === '-' ? -exact : exact;
}

/** On one line, and in an order that is always the same. */
function written(value, holders = []) {
  if (typeof value === 'number') return String(value).replace('Infinity', 'inf').replace('NaN', 'nan');
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Date || value instanceof RegExp || value instanceof Error)
    return JSON.stringify(value.toJSON?.() ?? String(value));
  if (holders.includes(value)) return '...';
  return writtenCollection(value, (item) => written(item, [...holders, value]));
}

function writtenCollection(value, inner) {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value, inner).join(', ')}]`;
  if (value instanceof Set) return value.size === 0 ? 'set()' : `{${[...value].map(inner).sort().join(', ')}}`;
  const pairs = value instanceof Map ? [...value] : Object.entries(value);
  // A Map has no properties, so it cannot stand for the object that has those keys.
  const kind =
    value instanceof Map && pairs.length > 0 && pairs.every(([key]) => typeof key === 'string') ? 'Map ' : '';
  return `${kind}{${pairs
    .map(([key, item]) => `${inner(key)}: ${inner(item)}`)
    .sort()
    .join(', ')}}`;
}

async function call() {
  const [name, ...given] = parsed(process.env.GRADE_CALL.match(TOKEN));
  fs.writeSync(1, '\0loading ');
  const found = await find(process.argv.pop(), name);
  fs.writeSync(1, '\0loaded\0');
  const value = await found?.(...given);
  const after = given.map((one) => (typeof one === 'object' && one !== null ? written(one) : ''));
  const report = found ? ['returned', written(value), ...after] : ['missing'];
  process.stdout.write(`\0call\0${report.join('\n')}\nend\n`, () => exit(0));
}

call();
