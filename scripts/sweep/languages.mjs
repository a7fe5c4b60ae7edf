// What the sweep knows of each language. `stopper` ends a program that would never stop, well after the grader's own limits.
// It and `unused` go at the end of the file, but above a last line that matches `lastLine`.
const SECONDS = 60;

export const LANGUAGES = {
  c: {
    file: 'solution.c',
    stopper: `unsigned alarm(unsigned);\n__attribute__((constructor)) static void stopByItself(void) { alarm(${SECONDS}); }`,
    unused: 'int neverCalled(int value) {\n    return value * 2 + 1;\n}',
    nothing: ';',
  },
  python: {
    file: 'solution.py',
    stopper: `import signal\nsignal.alarm(${SECONDS})`,
    unused: 'def never_called(value):\n    return value * 2 + 1',
    lastLine: /^main\(\)$/,
    nothing: 'pass',
  },
  java: {
    file: 'Solution.java',
    stopper: `    static { new java.util.Timer(true).schedule(new java.util.TimerTask() { public void run() { Runtime.getRuntime().halt(124); } }, ${1000 * SECONDS}); }`,
    unused: '    static int neverCalled(int value) {\n        return value * 2 + 1;\n    }',
    lastLine: /^\}$/,
    nothing: ';',
  },
  javascript: {
    file: 'solution.js',
    // A timer on the main thread would never fire during an endless loop.
    stopper: `new (require('node:worker_threads').Worker)("setTimeout(() => process.kill(process.pid, 'SIGKILL'), ${1000 * SECONDS})", { eval: true, execArgv: [], env: {} }).unref();`,
    unused: 'function neverCalled(value) {\n  return value * 2 + 1;\n}',
    lastLine: /^main\(\);$/,
    nothing: ';',
  },
};

/** Adds code at the end. No line that can hold a mistake moves. */
export function withEnding(source, language, code) {
  const lines = source.trimEnd().split('\n');
  const at = LANGUAGES[language].lastLine?.test(lines.at(-1)) ? lines.length - 1 : lines.length;
  return `${lines.toSpliced(at, 0, code).join('\n')}\n`;
}

export const withStopper = (source, language) => withEnding(source, language, LANGUAGES[language].stopper);
