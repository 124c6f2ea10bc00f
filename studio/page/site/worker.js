import load, { work } from './leeway_worker.js';

const loaded = load();
// A number is progress, a string the answer, and anything else says that the job failed.
onmessage = ({ data }) => loaded.then(() => work(data, (share) => postMessage(share))).then(postMessage, () => postMessage(null));
