import load, { work } from './leeway_worker.js';

const loaded = load();
onmessage = ({ data }) => loaded.then(() => work(data, (share) => postMessage(share))).then(postMessage, () => postMessage(null));
