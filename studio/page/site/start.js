// The page's tools go live first. The renderer is far larger, and nothing waits for it.
import loadPage, { start, withoutRenderer } from './leeway_page.js';

const { port1, port2 } = new MessageChannel();
const toolsReady = loadPage().then(() => start(port1));
document.modelContext?.waitForToolsUntil?.(toolsReady);

// Under device emulation Chromium misreports sizes in device pixels, and the renderer would believe it.
new ResizeObserver(([{ devicePixelContentBoxSize: size, contentRect }]) => {
  if (size && Math.abs(size[0].inlineSize - contentRect.width * devicePixelRatio) > 2) {
    delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  }
}).observe(document.body);

try {
  await toolsReady;
} catch (error) {
  document.getElementById('loading').textContent = `Leeway could not start: ${error.message}.`;
  throw error;
}
try {
  if (!document.createElement('canvas').getContext('webgl2')) throw new Error('this browser has no WebGL 2');
  const view = await import('./leeway_view.js');
  await view.default();
  view.start(port2);
} catch (error) {
  withoutRenderer(error.message);
}
