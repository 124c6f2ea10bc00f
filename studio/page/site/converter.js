import load, { convert, refuseSize } from './leeway_converter.js';

const fill = async (order, file) => refuseSize(file.size) ?? convert(order, new Uint8Array(await file.arrayBuffer()), (share) => postMessage(share));
onmessage = ({ data }) => load().then(() => fill(...data)).then(postMessage, () => postMessage(null));
