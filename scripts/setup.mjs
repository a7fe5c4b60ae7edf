// Installs whatever is missing, then builds. With --to-run, --to-test or --to-test-slow that includes Debian packages.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

// Each Debian package, and a shell command that succeeds when it is not needed.
const compiles = (compiler, flags = '') => `echo 'int main(void){}' | ${compiler} ${flags} -x c -o /dev/null -`;
const TO_RUN = { 'gcc libc6-dev': compiles('cc'), bubblewrap: 'command -v bwrap' };
const TO_TEST = { ...TO_RUN, python3: 'command -v python3' };
const TO_TEST_SLOW = {
  ...TO_TEST,
  ...Object.fromEntries(['g++', 'git', 'make', 'tmux', 'unzip', 'zip'].map((name) => [name, `command -v ${name}`])),
  'clang libclang-rt-dev': compiles('clang', '-fsanitize=address'),
  'chromium fonts-dejavu-core': 'command -v chromium',
  'firefox-esr': 'command -v firefox-esr || command -v firefox',
  parallel: 'parallel --version | grep -q GNU',
  // One that rustup installed lies in a home folder, which the sandbox hides.
  rustc: 'test -e /usr/bin/rustc',
  'default-jdk-headless': 'command -v javac',
  'junit4 junit5': 'test -e /usr/share/java/junit4.jar -a -e /usr/share/java/junit-vintage-engine.jar',
  openjfx: 'test -e /usr/share/openjfx/lib/javafx.controls.jar',
  'libjacoco-java': 'test -e /usr/share/java/org.jacoco.agent.jar',
  'xvfb xauth xdotool': 'command -v xvfb-run && command -v xauth && command -v xdotool',
  'default-jre': 'ls /usr/lib/jvm/*/lib/libawt_xawt.so',
  'python3-pytest python3-numpy': '/usr/bin/python3 -I -c "import pytest, numpy"',
  'liblombok-java': 'test -e /usr/share/java/lombok.jar',
};

if (process.argv.includes('--to-run')) installSystemPackages(TO_RUN);
if (process.argv.includes('--to-test') && !installSystemPackages(TO_TEST)) process.exit(1);
if (process.argv.includes('--to-test-slow') && !installSystemPackages(TO_TEST_SLOW)) process.exit(1);
installNodePackages();
await import('./build.mjs');

function installSystemPackages(wanted) {
  const works = (command) => spawnSync('sh', ['-c', command], { stdio: 'ignore' }).status === 0;
  const missing = Object.keys(wanted).filter((name) => !works(wanted[name]));
  if (missing.length === 0) return true;
  const sudo = process.getuid() === 0 ? '' : process.stdin.isTTY ? 'sudo' : 'sudo -n';
  const aptGet = `${sudo} env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  const install = `${aptGet} update && ${aptGet} install -y --no-install-recommends ${missing.join(' ')} >/dev/null`;
  if (works('command -v apt-get')) {
    console.error(`Installing system packages: ${missing.join(' ')}`);
    if (spawnSync('sh', ['-c', install], { stdio: ['inherit', 2, 2] }).status === 0) return true;
  }
  console.error(`Could not install these; please do (the names are Debian's): ${missing.join(' ')}`);
  return false;
}

function installNodePackages() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const names = Object.keys({ ...dependencies, ...devDependencies });
  if (names.every((name) => existsSync(join(root, 'node_modules', name, 'package.json')))) return;
  // During `npm install --global git+URL` this runs in a bare clone, and inherits flags that are meant for the outer install.
  const flags = ['--global=false', '--location=project', '--dry-run=false', '--include=dev', '--ignore-scripts'];
  const quiet = ['--no-audit', '--no-fund', '--prefer-offline'];
  const { status } = spawnSync('npm', ['ci', '--prefix', root, ...flags, ...quiet], { cwd: root, stdio: [0, 2, 2] });
  if (status !== 0) process.exit(1);
}
