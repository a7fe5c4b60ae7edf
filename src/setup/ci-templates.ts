import type { Language } from '../languages/language.js';
import type { Versions } from '../languages/toolchain.js';
import { checkLines, debianFor, githubSteps, installLines } from './ci-languages.js';
import { VENDORED_ASSIGNMENT, VENDORED_COURSE } from './vendor.js';

export const VENDOR_FOLDER = '.grade';

export interface JobOptions {
  /** Debian packages that building a submission needs. */
  packages: readonly string[];
  versions: Versions;
  /** The one that the job is of no use without. */
  mainLanguage?: Language;
  minScore?: number;
  /** Whether the copy holds more than one lab. */
  isCourse?: boolean;
  /** Also reports the mark to GitHub Classroom. */
  classroom?: boolean;
}

export function githubWorkflow(options: JobOptions): string {
  const classroomSteps = `      - name: Hand the mark to GitHub Classroom
        id: grade
        if: \${{ !cancelled() }}
        run: echo "result=$(cat "$RUNNER_TEMP/grade/classroom.txt")" >> "$GITHUB_OUTPUT"
      - uses: classroom-resources/autograding-grading-reporter@v1
        if: \${{ !cancelled() }}
        env:
          GRADE_RESULTS: \${{ steps.grade.outputs.result }}
        with:
          runners: grade
`;
  return `name: Autograding

on: [push, workflow_dispatch]

permissions:
  contents: read
${options.classroom ? '  actions: read\n  checks: write\n' : ''}
jobs:
  run-autograding-tests:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
${lines(githubSteps(options.versions), '      ')}      - name: Install the compiler and the sandbox
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq ${options.packages.join(' ')}
          # Ubuntu forbids bubblewrap by default. Where that cannot be lifted, grade goes on without it and says so.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0 || true
      - name: Mark
        run: >-
          ${gradeCommand(options)}
          --format text
          --format "html=$RUNNER_TEMP/grade/report.html"
          --format "junit=$RUNNER_TEMP/grade/junit.xml"
          --format "classroom=$RUNNER_TEMP/grade/classroom.txt"
      - uses: actions/upload-artifact@v7
        if: \${{ !cancelled() }}
        with:
          name: grade-report
          path: \${{ runner.temp }}/grade
${options.classroom ? classroomSteps : ''}`;
}

export function gitlabJob(options: JobOptions): string {
  return `grade:
  image: node:22-${debianFor(options.versions)}
  timeout: 15m
  script:
    - apt-get update -qq
    - apt-get install -y -qq ${options.packages.join(' ')}
${lines(installLines(options.versions), '    - ')}    # Most runners forbid bubblewrap. The program then runs as nobody, who cannot enter the checkout.
    - chmod go-rwx .
    - >-
      ${gradeCommand(options)} --run-as nobody
      --format text --format html=grade-report/report.html --format junit=grade-report/junit.xml
  artifacts:
    when: always
    paths: [grade-report/]
    reports:
      junit: grade-report/junit.xml
`;
}

export function classroom50Autograder({ packages, versions }: JobOptions): string {
  return `"""Marks the checkout with the copy of grade beside this file. Written by: grade ci classroom50"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

GRADE = Path(__file__).resolve().parent / "grade"

if os.environ.get("RUNNER_ENVIRONMENT") == "github-hosted" and shutil.which("sudo"):
    # Ubuntu forbids bubblewrap by default. If any of this fails, grade says what is missing.
    for command in (
        "apt-get update -qq",
        "apt-get install -y -qq ${packages.join(' ')}",
${lines(
  installLines(versions).map((line) => `${JSON.stringify(line)},`),
  '        ',
)}        "sysctl -w kernel.apparmor_restrict_unprivileged_userns=0",
    ):
        subprocess.run(["sudo", "-n", "sh", "-c", command], check=False)

if not shutil.which("node"):
    sys.exit('grade needs Node 20 or later. Add "node": "22" to the runtime of the assignment.')

command = ["node", GRADE / "dist" / "cli.cjs", "classroom50", ".", "--assignment", GRADE / "${VENDORED_ASSIGNMENT}"]
sys.exit(subprocess.run(command, check=False).returncode)
`;
}

export function gradescopeSetup({ packages, versions, mainLanguage }: JobOptions): string {
  return `#!/usr/bin/env bash
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq ca-certificates curl ${packages.join(' ')}
${lines([...installLines(versions), ...checkLines(versions, mainLanguage)], '')}
# The base image's own Node is too old.
if ! node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null; then
  releases=https://nodejs.org/dist/latest-v22.x
  arch=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  cd "$(mktemp -d)"
  curl -fsSL "$releases/SHASUMS256.txt" | grep "linux-$arch.tar.gz$" > checksum
  archive=$(awk '{ print $2 }' checksum)
  curl -fsSLO "$releases/$archive"
  sha256sum --check checksum
  tar -xzf "$archive" -C /usr/local --strip-components=1
fi
`;
}

export const GRADESCOPE_RUNNER = `#!/usr/bin/env bash
root=$(cd "$(dirname "$0")" && pwd)
if [ -d "$root/grade" ]; then root=$(dirname "$root"); fi
mkdir -p "$root/results"

# This stands if the grader cannot start, or is killed.
cat > "$root/results/results.json" <<'END'
{"score": 0, "output_format": "text", "tests": [],
 "output": "The grader failed to run. This is the grader's fault, not yours, and this 0 is not your mark. Tell the course staff."}
END

# Gradescope forbids bubblewrap. The program then runs as nobody, who cannot read the cases or write the results.
chmod go-rwx "$root/source" "$root/results" "$root/submission_metadata.json"
PATH="$PATH:/usr/local/bin" node "$root/source/grade/dist/cli.cjs" gradescope "$root" --assignment "$root/source/grade/${VENDORED_ASSIGNMENT}"
`;

function lines(texts: readonly string[], margin: string): string {
  return texts.map((text) => `${margin}${text}\n`).join('');
}

function gradeCommand({ minScore, isCourse }: JobOptions): string {
  const threshold = minScore === undefined ? '' : ` --min-score ${minScore}`;
  return `node ${VENDOR_FOLDER}/dist/cli.cjs . --assignment ${VENDOR_FOLDER}/${isCourse ? VENDORED_COURSE : VENDORED_ASSIGNMENT}${threshold}`;
}
