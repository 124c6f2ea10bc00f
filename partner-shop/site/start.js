import init from './partner_shop.js';

await init();
