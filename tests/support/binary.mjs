// Runs the real `leeway` binary.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export const root = join(import.meta.dirname, '../..');
export const { LEEWAY: leeway, LEEWAY_SITES: sites } = process.env;

/** A file of the test data that lies beside the checkout, and the options that skip a test without it. */
export function testData(name) {
  const path = join(root, '..', 'shared', name);
  return [path, { skip: !existsSync(path) && `the test data ../shared/${name} is absent` }];
}

export const temporaryFolder = () => mkdtempDisposableSync(join(tmpdir(), 'leeway-'));

export function scratchFolder(t) {
  const { path, remove } = temporaryFolder();
  t.after(() => remove());
  return path;
}

export function run(args, input = '') {
  return spawnSync(leeway, args, { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/** The results of piping `calls` through `leeway call`. */
export function callAll(calls, ...args) {
  const { stdout } = run(['call', ...args], calls.map((call) => JSON.stringify(call)).join('\n'));
  return stdout.trim().split('\n').map((line) => JSON.parse(line));
}

/** A `leeway call` that stays open, to be asked one thing at a time. */
export function session(...args) {
  const child = spawn(leeway, ['call', ...args], { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async call(tool, args = {}) {
      child.stdin.write(`${JSON.stringify({ tool, args })}\n`);
      return JSON.parse((await lines.next()).value);
    },
    pid: child.pid,
    close: () => child.stdin.end(),
  };
}

const servers = [];
process.on('exit', () => servers.forEach((child) => child.kill()));

/** `signIn` is the owner's link, on the first start with `--data`. */
export async function serve(...flags) {
  const port = flags.includes('--port') ? [] : ['--port', '0'];
  const child = spawn(leeway, ['serve', ...port, ...(sites && !flags.includes('--sites') ? ['--sites', sites] : []), ...flags], { stdio: ['ignore', 'pipe', 'inherit'] });
  servers.push(child);
  const [said, ended] = [{}, new Promise((resolve) => child.on('exit', resolve))];
  for await (const line of createInterface({ input: child.stdout })) {
    if (line.startsWith('Press')) break;
    said[line.split(':')[0]] = line.match(/https?:\S+/)?.[0];
  }
  return { studio: said.Leeway, shop: said.Birchline, signIn: said['Sign in'], pid: child.pid, close: () => (child.kill(), ended), kill: () => (child.kill('SIGKILL'), ended) };
}

/** Numbers from 0 to 1, the same for the same seed. */
export function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}
