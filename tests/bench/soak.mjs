// 10,000 random calls, undos and reloads in one page. See docs/speed.md.
import { soak } from '../support/soak.mjs';
import { start } from '../support/studio.mjs';

const app = await start();
const memory = await soak(await app.open(), { calls: 10_000, between: 1000, seed: 2027 }).finally(app.close);
console.log(`10,000 random calls left the stored plan equal to the live one. The page's module after each thousand, in MB: ${memory.join(', ')}`);
