// The page's tools go live first, and its dialogs next. The renderer is far larger, and nothing waits for it.
import loadPage, { finish, start, withoutRenderer } from './leeway_page.js';

const { port1, port2 } = new MessageChannel();
const toolsReady = loadPage().then(() => start(port1));
document.modelContext?.waitForToolsUntil?.(toolsReady);

// Under device emulation Chromium misreports sizes in device pixels, and the renderer would believe it.
new ResizeObserver(([{ devicePixelContentBoxSize: size, contentRect }]) => {
  if (size && Math.abs(size[0].inlineSize - contentRect.width * devicePixelRatio) > 2) {
    delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  }
}).observe(document.body);

// A copy is counted, because the browser keeps compiled code only for a response that is untouched.
async function showProgress(response) {
  const [bar, reader] = [document.getElementById('loading-bar'), response.body.getReader()];
  for (let part; (part = (await reader.read()).value); ) bar.value += part.length;
}

try {
  await toolsReady;
  await finish();
} catch (error) {
  document.getElementById('loading').textContent = `Leeway could not start: ${error.message}.`;
  throw error;
}
try {
  if (!document.createElement('canvas').getContext('webgl2')) throw new Error('this browser has no WebGL 2');
  const [view, response] = await Promise.all([import('./leeway_view.js'), fetch('leeway_view_bg.wasm')]);
  await Promise.all([showProgress(response.clone()), view.default({ module_or_path: response })]);
  view.start(port2);
} catch (error) {
  withoutRenderer(error.message);
}
// Without it the studio only needs the network to start.
navigator.serviceWorker?.register('offline.js').catch(() => {});
