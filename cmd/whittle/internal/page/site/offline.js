// The service worker, which keeps one whole edition of the site. In the site, a line before this
// gives the edition's hash and its files, so a browser sees a newer site as a change to this file.

/* global edition */

const { scope } = self.registration;
const prefix = `whittle ${scope} `; // other sites may share the host
const cacheName = prefix + edition.hash;

async function download(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  // Many servers redirect index.html, and a browser shows no page that remembers a redirect.
  return new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

async function install() {
  const responses = await Promise.all(edition.files.map(download));
  const cache = await caches.open(cacheName);
  await Promise.all(edition.files.map((name, i) => cache.put(name, responses[i])));
  await self.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const name = address.slice(scope.length) || "index.html";
  if (!address.startsWith(scope) || !edition.files.includes(name)) return;
  event.respondWith(caches.match(name, { cacheName }).then((kept) => kept ?? fetch(event.request)));
});
