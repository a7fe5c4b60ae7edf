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

// readline would take many lines at once, and drop each one that `rl.question` has not asked for yet.
let terminal;
let isAsked = false;
const lines = streamOf(nextLine, () => isAsked || terminal.listenerCount('line') > 0);
for (const readline of [require('node:readline'), require('node:readline/promises')]) {
  const { createInterface } = readline;
  readline.createInterface = (first, ...rest) => {
    if (first !== stdin && first?.input !== stdin) return createInterface(first, ...rest);
    terminal = createInterface(first === stdin ? lines : { ...first, input: lines }, ...rest);
    terminal.on('newListener', lines.wake);
    return terminal;
  };
}
for (const { prototype } of [require('node:readline').Interface, require('node:readline/promises').Interface]) {
  const { question } = prototype;
  // It keeps the form that util.promisify looks for.
  prototype.question = Object.assign(function (...args) {
    isAsked ||= this === terminal;
    lines.wake();
    return question.apply(this, args);
  }, question);
}
// A program with nothing left to do is waiting for the end of its input.
process.on('beforeExit', () => {
  isAsked = terminal !== undefined;
  if (isAsked && !lines.isPaused()) lines.wake();
});

/** The program first deals with the piece before, and nothing is read until it wants more. */
function streamOf(next, isWanted = () => true) {
  let isWaiting = false;
  const read = () =>
    setImmediate(() => {
      isWaiting = !isWanted() || (stream.isPaused() && stream.listenerCount('readable') === 0);
      if (!isWaiting) stream.push(next());
    });
  const wake = () => {
    if (isWaiting) read();
    isWaiting = false;
  };
  const stream = Object.assign(new Readable({ read }), { wake });
  return stream.on('resume', wake);
}

function nextLine() {
  isAsked = false;
  while (!unread.includes('\n') && readMore() > 0);
  return take(unread.indexOf('\n') + 1 || unread.length);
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
