// The service worker that keeps the studio for use with no network. The packer fills in the first two lines.
const files = 'ALL FILES'.split(' ');
const version = `${registration.scope} THIS VERSION`;

addEventListener('install', (event) => event.waitUntil(caches.open(version).then((cache) => cache.addAll([new Request('./', { cache: 'no-cache' }), ...files]))));

// A new version waits until no tab runs the old one, whose workers may be yet to load.
addEventListener('activate', (event) => {
  const isOld = (name) => name !== version && name.startsWith(`${registration.scope} `);
  event.waitUntil(caches.keys().then((names) => Promise.all([clients.claim(), ...names.filter(isOld).map((name) => caches.delete(name))])));
});

addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.mode === 'navigate') {
    event.respondWith(fetch(request).catch(() => caches.match('./', { cacheName: version })));
  } else if (request.url.startsWith(registration.scope) && /-[0-9a-f]{12}\.\w+$/.test(request.url)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});
