// Drives the real page in Chromium, as an agent and as a person.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { root, serve } from './binary.mjs';

// Software rendering on a busy machine is slow. Tests wait for a state, so this costs nothing when they pass.
export const PATIENCE = Number(process.env.PATIENCE ?? 90_000);

// The side panel is drawn on the canvas, so its controls are found by their distance from the top right corner.
const PANEL = {
  Findings: [252, 156],
  Trips: [184, 156],
  Person: [116, 156],
  'first card': [150, 196],
  'Fix it': [255, 261],
  'Fix it, under three lines': [255, 277],
  Width: [110, 254],
  'Width of the selection': [100, 212],
  'second piece of furniture': [140, 120],
  'Lock the selected item': [66, 506],
  Rulebook: [333, 70],
  Adopt: [248, 182],
  Activity: [333, 107],
  'Revert the second entry': [187, 267],
  Tools: [333, 143],
  add_wall: [230, 351],
  'its first argument': [103, 197],
  'its second argument': [103, 231],
  'Run as an agent': [227, 602],
};

/** Polls until `read` gives something truthy, and returns that. */
export async function until(read, what, timeout = PATIENCE) {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; await sleep(30)) {
    const value = await read();
    if (value) return value;
  }
  assert.fail(`gave up waiting until ${what}`);
}

/** What axe finds wrong with a page. */
export async function violations(page) {
  await page.evaluate(readFileSync(join(root, 'tests/node_modules/axe-core/axe.min.js'), 'utf8'));
  return page.evaluate(async () => (await window.axe.run({ iframes: false })).violations.map(({ id, nodes }) => [id, nodes[0].html]));
}

/** Calls a method that reads the browser's store of plans. */
export function askStore(page, method, ...args) {
  return page.evaluate(async ([method, args]) => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open('leeway'));
    return answer(database.transaction('plans').objectStore('plans')[method](...args)).finally(() => database.close());
  }, [method, args]);
}

/** The barest runtime that is reported: frozen, one method, nothing returned, one argument passed. */
export function registerToolOnly() {
  const tools = new Map();
  window.bareRuntime = { tools, changes: 0 };
  const registerTool = (tool, { signal }) => {
    tools.set(tool.name, tool);
    window.bareRuntime.changes += 1;
    signal?.addEventListener('abort', () => {
      tools.delete(tool.name);
      window.bareRuntime.changes += 1;
    });
  };
  Object.defineProperty(document, 'modelContext', { value: Object.freeze({ registerTool }) });
}

/**
 * Starts both sites and a browser. `runtime` is 'native', 'bare' or 'none'. Without `graphics` there
 * is no WebGL, which is much quicker.
 */
export async function start({ runtime = 'native', graphics = false, server: given } = {}) {
  const server = given ?? (await serve());
  const args = [
    '--disable-quic',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
    ...(graphics ? ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] : ['--disable-3d-apis']),
    ...(runtime === 'native' ? ['--enable-features=WebMCP'] : []),
  ];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const newContext = async (options) => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, serviceWorkers: 'block', ...options });
    context.setDefaultTimeout(PATIENCE);
    if (runtime === 'bare') await context.addInitScript(registerToolOnly);
    return context;
  };
  return {
    ...server,
    browser,
    newContext,
    /** The studio as a first visit finds it, once it has set `mark`. Any uncaught error in the page fails the test `t`. */
    async open(t, { access, before, address, mark = graphics ? 'first-frame' : 'page-ready', ...options } = {}) {
      const context = await newContext(options);
      await before?.(context);
      const studio = new Studio(await context.newPage(), server.studio, { runtime, graphics, mark });
      t?.after(async () => {
        await context.close();
        assert.deepEqual(studio.errors, []);
      });
      await studio.load(address);
      if (access) await studio.setAccess(access);
      return studio;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export class Studio {
  errors = [];

  constructor(page, address, setUp) {
    Object.assign(this, { page, address, setUp });
    this.bar = page.getByRole('alertdialog');
    this.canvas = page.locator('canvas').first();
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('console', (message) => /panicked|%cERROR/.test(message.text()) && this.errors.push(message.text()));
  }

  async load(address = this.address) {
    await this.page.goto(address);
    await this.page.waitForFunction((name) => performance.getEntriesByName(name).length, this.setUp.mark, { polling: 20 });
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  isOpen(name) {
    return until(async () => (await this.page.title()) === `${name} · Leeway`, `${name} is open`);
  }

  async secondTab() {
    const tab = new Studio(await this.page.context().newPage(), this.address, this.setUp);
    await tab.load();
    return tab;
  }

  /** The descriptors that the runtime holds. */
  tools() {
    return this.page.evaluate(async () => {
      const tools = window.bareRuntime ? [...window.bareRuntime.tools.values()] : await document.modelContext.getTools();
      return tools.map(({ name, description, inputSchema, annotations }) => ({ name, description, inputSchema, annotations }));
    });
  }

  async lists(name) {
    return (await this.tools()).some((tool) => tool.name === name);
  }

  /** Calls a tool as an agent. `window.abortCall()` aborts the latest call. */
  async call(name, args = {}) {
    const result = await this.callOnce(name, args);
    return result.code === 'RATE_LIMITED' ? (await this.skip(result.retry_after_ms), this.call(name, args)) : result;
  }

  /** Sets the page's date on, as if that many milliseconds had gone by. Tests poll faster than an agent may. */
  skip(milliseconds) {
    return this.page.evaluate((by) => {
      const now = (window.trueNow ??= Date.now);
      window.skipped = (window.skipped ?? 0) + by;
      Date.now = () => now() + window.skipped;
    }, milliseconds);
  }

  callOnce(name, args) {
    return this.page.evaluate(
      async ([name, args]) => {
        if (window.bareRuntime) return window.bareRuntime.tools.get(name).execute(args);
        const controller = new AbortController();
        window.abortCall = () => controller.abort();
        const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name);
        return JSON.parse(await document.modelContext.executeTool(tool, args, { signal: controller.signal }));
      },
      [name, args],
    );
  }

  async ok(name, args) {
    const result = await this.call(name, args);
    assert.equal(result.ok, true, `${name}: ${result.message}`);
    return result;
  }

  /** Calls a tool that asks, and answers as the person. */
  async answered(button, name, args) {
    const result = this.call(name, args);
    await this.bar.getByRole('button', { name: button }).click();
    return result;
  }

  /** A timer of the page's own. Its timers fire in order, so a race with one holds on a busy machine too. */
  timer(milliseconds) {
    return this.page.evaluate((delay) => new Promise((resolve) => setTimeout(resolve, delay, 'time is up')), milliseconds).catch(() => {});
  }

  setAccess(access) {
    return this.page.getByLabel('Agent access').selectOption(access);
  }

  async select(name) {
    const row = this.page.getByRole('treeitem', { name, exact: true });
    await row.press('Enter');
    await until(async () => (await row.getAttribute('aria-selected')) === 'true', `${name} is selected`);
  }

  /** Waits until `wanted` holds of the plan, and returns the plan. */
  planWhere(wanted, what) {
    return until(async () => {
      const plan = await this.ok('get_plan');
      return wanted(plan) && plan;
    }, what);
  }

  /** Waits until the renderer has dealt with everything so far and stopped drawing. */
  idle() {
    return this.page.evaluate(async () => {
      const request = window.requestAnimationFrame;
      let asked;
      window.requestAnimationFrame = (callback) => ((asked = true), request.call(window, callback));
      for (let quiet = 0; quiet < 4; quiet = asked ? 0 : quiet + 1) {
        asked = false;
        await new Promise((resolve) => request.call(window, () => setTimeout(resolve, 10)));
      }
      window.requestAnimationFrame = request;
    });
  }

  /** Where a point of the plan is in the window. */
  async pixel([x, y]) {
    await this.idle();
    const [{ screen }, box] = [await this.ok('get_view'), await this.canvas.boundingBox()];
    return [box.x + screen.origin[0] + x * screen.scale, box.y + screen.origin[1] - y * screen.scale];
  }

  async click(point) {
    await this.page.mouse.click(...(await this.pixel(point)));
  }

  /** The verdict in the top bar, once the chair search has finished. */
  verdict() {
    return this.page.locator('#verdict[aria-busy=false]').textContent();
  }

  async clickPanel(name) {
    await this.idle();
    const [box, [fromRight, fromTop]] = [await this.canvas.boundingBox(), PANEL[name]];
    await this.page.mouse.move(box.x + box.width - fromRight, box.y + fromTop);
    await this.idle();
    await this.page.mouse.down();
    await this.page.mouse.up();
    await this.idle();
  }

  /** How many pixels of the drawing are violet, and how many red. */
  async tinted() {
    await this.idle();
    const box = await this.canvas.boundingBox();
    const picture = await this.page.screenshot({ clip: { x: box.x + 80, y: box.y + 70, width: box.width - 480, height: box.height - 150 } });
    return this.page.evaluate(async (base64) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
      context.drawImage(bitmap, 0, 0);
      const [{ data }, counts] = [context.getImageData(0, 0, bitmap.width, bitmap.height), { violet: 0, red: 0 }];
      for (let at = 0; at < data.length; at += 4) {
        const [red, green, blue] = data.subarray(at, at + 3);
        counts.violet += blue > green + 35 && red > green + 8;
        counts.red += red > green + 55 && red > blue + 55 && green < blue + 25;
      }
      return counts;
    }, picture.toString('base64'));
  }

  /** Whether the screen is red round a point of the plan. */
  async isRed(point) {
    const [x, y] = await this.pixel(point);
    const picture = await this.page.screenshot({ clip: { x: x - 6, y: y - 6, width: 12, height: 12 } });
    return this.page.evaluate(async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0, 1, 1);
      const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
      return red > green + 40 && red > blue + 40;
    }, [...picture]);
  }

  async drag(from, to) {
    const [start, end] = [await this.pixel(from), await this.pixel(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 3 });
    await this.page.mouse.up();
  }

  async press(key) {
    await this.idle();
    await this.canvas.press(key);
  }

  /** Drops a file on the page. */
  async drop(name, type, bytes) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, type, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.fromBase64(base64)], name, { type }));
        return transfer;
      },
      [name, type, Buffer.from(bytes).toString('base64')],
    );
    await this.canvas.dispatchEvent('drop', { dataTransfer });
  }
}
