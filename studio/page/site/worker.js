import load, { work } from './leeway_worker.js';

onmessage = ({ data }) => load().then(() => work(data, (share) => postMessage(share))).then(postMessage, () => postMessage(null));
