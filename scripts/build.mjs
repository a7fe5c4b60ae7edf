// Bundles the command and the library, and writes their type declarations.
import { isAscii } from 'node:buffer';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
rmSync(join(root, 'dist'), { recursive: true, force: true });

const { devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const GRAMMARS = Object.keys(devDependencies).filter((name) => name.startsWith('tree-sitter-'));
const common = { absWorkingDir: root, bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };
await Promise.all([
  build({ ...common, entryPoints: ['src/index.ts'], outfile: 'dist/index.js', format: 'esm', packages: 'external' }),
  build({ ...common, entryPoints: ['write-file-atomic'], outfile: 'dist/write-file-atomic.cjs', format: 'cjs' }),
  build({
    ...common,
    entryPoints: ['src/source/similar/print-worker.ts', 'src/classroom/review/study-worker.ts'],
    outdir: 'dist',
    entryNames: '[name]',
    outExtension: { '.js': '.mjs' },
    // A CommonJS package that a worker comes to import needs it.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    format: 'esm',
  }),
  build({ ...common, entryPoints: ['fs-native-extensions'], outfile: 'dist/lock/index.cjs', format: 'cjs' }),
  build({ ...common, entryPoints: ['src/cli/launch.cts'], outfile: 'dist/cli.cjs', format: 'cjs' }),
  build({
    ...common,
    platform: 'browser',
    target: 'es2020',
    entryPoints: ['student', 'teacher', 'review', 'similar'].map((page) => `src/report/browser/${page}.ts`),
    outdir: 'dist/browser',
    minify: true,
  }),
  // One script with its packages inside: it starts quickly, and `grade ci` can copy it to where there is no registry.
  build({
    ...common,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/command.js',
    format: 'cjs',
    minifySyntax: true,
    minifyWhitespace: true,
    define: { 'import.meta.url': 'bundleUrl' },
    supported: { 'dynamic-import': false },
    // The Node build of yaml reads an environment variable for every token, which is a third of its time.
    alias: { yaml: './node_modules/yaml/browser/index.js' },
  }),
]);
if (!isAscii(readFileSync(join(root, 'dist/command.js'))))
  throw new Error('The bundle is not ASCII. In a regular expression, write such a character as \\u1234.');
chmodSync(join(root, 'dist/cli.cjs'), 0o755);
// The grammars' packages are large and have install scripts, so only these files ship.
for (const file of [
  'web-tree-sitter/web-tree-sitter.cjs',
  'web-tree-sitter/web-tree-sitter.wasm',
  ...GRAMMARS.map((name) => `${name}/${name}.wasm`),
])
  cpSync(join(root, 'node_modules', file), join(root, 'dist/parsers', basename(file)));
for (const name of ['web-tree-sitter', ...GRAMMARS])
  cpSync(join(root, 'node_modules', name, 'LICENSE'), join(root, 'dist/parsers', `${name}.LICENSE`));
// The locking library finds its compiled part by the package.json beside it.
const BINARIES = ['linux-x64', 'linux-arm64', 'darwin-x64', 'darwin-arm64'].map(
  (platform) => `prebuilds/${platform}/fs-native-extensions.node`,
);
for (const file of ['package.json', 'LICENSE', ...BINARIES])
  cpSync(join(root, 'node_modules/fs-native-extensions', file), join(root, 'dist/lock', file));
// Any program will do to run the code that marks, and a machine that cannot run one only starts a little slower.
const scratch = mkdtempSync(join(tmpdir(), 'grade-build-'));
spawnSync(process.execPath, ['dist/cli.cjs', '/bin/echo', '--part', '1,3'], {
  cwd: root,
  env: { ...process.env, GRADE_SAVE_CODE_CACHE: '1', XDG_CACHE_HOME: scratch, GITHUB_ACTIONS: '' },
});
rmSync(scratch, { recursive: true });

const compiler = join(root, 'node_modules/typescript');
const { bin } = JSON.parse(readFileSync(join(compiler, 'package.json'), 'utf8'));
execFileSync(process.execPath, [join(compiler, bin.tsc), '--emitDeclarationOnly', '--noCheck'], {
  cwd: root,
  stdio: ['ignore', 'ignore', 2],
});
