// Imports run one way, in the order that docs/architecture.md lists the crates.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/binary.mjs';

test('each crate imports only those above it, and none imports a site or the binary', () => {
  const order = [...readFileSync(`${root}/docs/architecture.md`, 'utf8').matchAll(/^\| `([a-z/-]+)` \|/gm)].map(([, path]) => path);
  const { packages } = JSON.parse(execFileSync('cargo', ['metadata', '--no-deps', '--format-version=1'], { cwd: root }));
  const folder = ({ manifest_path }) => relative(root, dirname(manifest_path));
  assert.deepEqual(packages.map(folder).sort(), order.toSorted());
  for (const crate of packages) {
    for (const imported of crate.dependencies.filter(({ path }) => path).map(({ path }) => relative(root, path))) {
      assert.ok(order.indexOf(imported) < order.indexOf(folder(crate)), `${folder(crate)} imports ${imported}`);
      assert.ok(!['partner-shop', 'studio/page', 'studio/worker', 'studio/converter', 'studio/view', 'studio/cli'].includes(imported), imported);
    }
  }
});
