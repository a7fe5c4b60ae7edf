import { chmodSync, cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { ECHO_CASE, file, folder, read, run, SMALL_SUITE, sourceOf } from '../helpers.js';

const cases = file(
  'cases.yaml',
  `${SMALL_SUITE}  - { name: secret, part: 2, populate: "0770000000000000", keys: a, hidden: true }\n`,
);
const forbidding = `${folder({ bwrap: '#!/bin/sh\nexit 1\n' })}:${process.env.PATH}`;
const isRoot = process.getuid() === 0;

async function repository(...args) {
  const cwd = folder({ '0x800.c': sourceOf('faulty/merges-twice.c') });
  await run(['ci', ...args, '--cases', cases], { cwd });
  return cwd;
}

test('the GitHub workflow marks the repository with the copy in it, and hands the mark to Classroom', async () => {
  const cwd = await repository('github', '--classroom', '--min-score', '60');
  const { steps } = parse(read(cwd, '.github/workflows/classroom.yml')).jobs['run-autograding-tests'];
  const RUNNER_TEMP = folder();
  const env = { RUNNER_TEMP, GITHUB_OUTPUT: join(RUNNER_TEMP, 'output') };
  for (const step of steps.filter(({ name }) => /^(Mark|Hand)/.test(name)))
    await execa('bash', ['-ec', step.run], { cwd, env });
  const value = JSON.parse(Buffer.from(read(env.GITHUB_OUTPUT).replace('result=', ''), 'base64').toString());
  expect(value.tests.map(({ score }) => score)).toEqual([10, 20, 15, 5, 10]);
  expect(read(cwd, '.grade/cases/course/assignment/cases.yaml')).not.toContain('0770');
});

describe('Classroom 50', async () => {
  const bundle = folder();
  await run(['ci', 'classroom50', '--cases', cases, '--out', bundle]);
  const env = {
    CLASSROOM: 'comp',
    ASSIGNMENT: 'hex',
    ASSIGNMENT_TYPE: 'group',
    USERNAME: 'team-1',
    SUBMISSION_TAG: 'submit/2027-04-23T10-00-00Z-a1b2c3d',
    COMMIT_URL: 'https://example.com/commit',
    RELEASE_URL: 'https://example.com/release',
    RUNNER_ENVIRONMENT: undefined,
    GITHUB_ACTIONS: undefined,
  };
  async function autograde(files, more = {}) {
    const cwd = folder({ 'result.json': '{"score": 75}', ...files });
    const { exitCode } = await execa('python3', [join(bundle, 'autograder.py')], {
      cwd,
      env: { ...env, ...more },
      reject: false,
    });
    return { exitCode, cwd, result: existsSync(join(cwd, 'result.json')) && JSON.parse(read(cwd, 'result.json')) };
  }

  test('autograder.py writes the result that the runner asks for, in whole numbers', async () => {
    const { exitCode, cwd, result } = await autograde({ '0x800.c': sourceOf('faulty/merges-twice.c') });
    expect([exitCode, read(cwd, 'release-body.md')]).toEqual([0, expect.stringContaining('0x800.c:')]);
    expect(result).toMatchObject({
      schema: 'classroom50/result/v1',
      classroom: 'comp',
      assignment: 'hex',
      assignment_type: 'group',
      owner: 'team-1',
      submission: env.SUBMISSION_TAG,
      commit: env.COMMIT_URL,
      release: env.RELEASE_URL,
      review: env.COMMIT_URL,
      datetime: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:]{8}Z$/),
      score: 60,
      'max-score': 75,
    });
    expect(result.tests[2]).toMatchObject({ 'test-name': 'Part 2: Moves', passed: false, score: 15, 'max-score': 30 });
  });

  test("work that is not there is a 0, and the grader's own failure is no result", async () => {
    expect(await autograde({})).toMatchObject({ exitCode: 0, result: { score: 0, 'max-score': 75 } });
    expect(await autograde({ '0x800.c': sourceOf('right.c') }, { CC: 'no-such-compiler' })).toMatchObject({
      exitCode: 2,
      result: false,
    });
  });
});

test('the GitLab job works on a host that forbids bubblewrap', async () => {
  const cwd = await repository('gitlab');
  const script = parse(read(cwd, '.gitlab-ci.yml')).grade.script.filter((line) => !line.startsWith('apt-get'));
  const job = await execa('bash', ['-ec', script.join('\n')], { cwd, env: { PATH: forbidding }, reject: false });
  expect(job).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('60/75'),
    stderr: expect.stringContaining('without a sandbox'),
  });
  expect(readdirSync(join(cwd, 'grade-report')).sort()).toEqual(['junit.xml', 'report.html']);
});

test('a pipeline that holds other jobs is left as it is', async () => {
  const cwd = folder({ '.gitlab-ci.yml': 'grade:\n  script: [old]\nlint:\n  script: [lint]\n' });
  await run(['ci', 'gitlab'], { cwd });
  expect([read(cwd, '.gitlab-ci.yml'), read(cwd, 'grade.gitlab-ci.yml')]).toEqual([
    expect.stringContaining('lint'),
    expect.stringContaining('junit'),
  ]);
});

describe('the Gradescope zip', () => {
  async function autograder(submission, createdAt, suite = cases) {
    const metadata = {
      created_at: createdAt,
      assignment: { due_date: '2027-04-23T20:00:00.000000-07:00' },
      users: [{ name: 'x' }],
    };
    const root = folder({ ...submission, 'submission_metadata.json': JSON.stringify(metadata) });
    await run(['ci', 'gradescope', '--cases', suite, '--out', root]);
    await execa('unzip', ['-q', 'autograder.zip', '-d', 'source'], { cwd: root });
    await execa('bash', ['-n', 'source/setup.sh'], { cwd: root });
    cpSync(join(root, 'source/run_autograder'), join(root, 'run_autograder'));
    chmodSync(root, 0o755);
    const results = async () => {
      await execa(join(root, 'run_autograder'), { env: { PATH: forbidding }, reject: false });
      return JSON.parse(read(root, 'results/results.json'));
    };
    return { root, results };
  }
  const right = { 'submission/0x800.c': sourceOf('right.c') };

  test.each([
    ['2027-04-23T19:59:59.365935-07:00', 75],
    ['2027-04-25T02:30:00.000000-07:00', 70],
  ])('a right program handed in at %s gets %i', async (createdAt, score) => {
    const results = await (await autograder(right, createdAt)).results();
    expect([results.score, results.tests.length, results.output.includes('30 hours late')]).toEqual([
      score,
      7,
      score < 75,
    ]);
  });

  test('as root, the program cannot read the cases', async () => {
    const { root, results } = await autograder({}, '2027-04-01T00:00:00Z', file('cases.yaml', ECHO_CASE));
    const probe = `#!/bin/sh\ncat ${root}/source/grade/cases/course/assignment/cases.yaml 2>/dev/null\necho $1; echo $1\n`;
    cpSync(folder({ game: probe }), join(root, 'submission'), { recursive: true });
    // Only root can run the program as someone else, as Gradescope does.
    expect((await results()).score).toBe(isRoot ? 20 : 0);
  });

  test('a results file says whose fault it is', async () => {
    const { root, results } = await autograder({ 'submission/essay.txt': '' }, '2027-04-01T00:00:00Z');
    expect((await results()).output).toContain('Your submission could not be marked');
    writeFileSync(join(root, 'submission_metadata.json'), '{');
    expect((await results()).output).toMatch(/submission_metadata[\s\S]*grader's fault/);
    rmSync(join(root, 'source/grade/dist'), { recursive: true });
    expect((await results()).output).toContain("grader's fault");
  });
});
