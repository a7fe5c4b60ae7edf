// Bundles the command and the library, and writes their type declarations.
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const node = (args, env = {}) =>
  execFileSync(process.execPath, args, { cwd: root, env: { ...process.env, ...env }, stdio: ['ignore', 'ignore', 2] });
rmSync(join(root, 'dist'), { recursive: true, force: true });

const common = { absWorkingDir: root, bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };
await Promise.all([
  build({ ...common, entryPoints: ['src/index.ts'], outfile: 'dist/index.js', format: 'esm', packages: 'external' }),
  build({ ...common, entryPoints: ['src/cli/launch.cts'], outfile: 'dist/cli.cjs', format: 'cjs' }),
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
chmodSync(join(root, 'dist/cli.cjs'), 0o755);
node(['dist/cli.cjs', 'expect', 'cases/0x800'], { GRADE_SAVE_CODE_CACHE: '1' });

const compiler = join(root, 'node_modules/typescript');
const { bin } = JSON.parse(readFileSync(join(compiler, 'package.json'), 'utf8'));
node([join(compiler, bin.tsc), '--emitDeclarationOnly', '--noCheck']);
