// Loaded before every program, so that input reaches it as it would from a person at a terminal.
const fs = require('node:fs');
const { Readable } = require('node:stream');

let unread = Buffer.alloc(0);

// Node's own reader takes a short read from a closed pipe for the end, and grade may give it just one line at a time.
const stdin = streamOf(() => take(unread.length || readMore()));
Object.defineProperty(process, 'stdin', {
  configurable: true,
  value: Object.assign(stdin, { fd: 0, ref() {}, unref() {} }),
});

// readline would take many lines at once, and drop those that `await rl.question()` has not asked for yet.
const lines = streamOf(() => {
  while (!unread.includes('\n') && readMore() > 0);
  return take(unread.indexOf('\n') + 1 || unread.length);
});
const inPlaceOf = (input) => (input === stdin ? lines : input);
for (const readline of [require('node:readline'), require('node:readline/promises')]) {
  const { createInterface } = readline;
  readline.createInterface = (first, ...rest) =>
    createInterface(first?.input ? { ...first, input: inPlaceOf(first.input) } : inPlaceOf(first), ...rest);
}

/** The program first deals with the piece before, and nothing is read while it does not listen. */
function streamOf(next) {
  const isListening = () => !stream.isPaused() || stream.listenerCount('readable') > 0;
  const read = () => setImmediate(() => (isListening() ? stream.push(next()) : stream.once('resume', read)));
  const stream = new Readable({ read });
  return stream;
}

function readMore() {
  const chunk = Buffer.allocUnsafe(65536);
  const length = fs.readSync(0, chunk);
  unread = Buffer.concat([unread, chunk.subarray(0, length)]);
  return length;
}

/** Nothing at the end of the input. */
function take(length) {
  const piece = unread.subarray(0, length);
  unread = unread.subarray(length);
  return length > 0 ? piece : null;
}
