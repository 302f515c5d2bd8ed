// Keeps one whole version of the site, for use offline. The next visit gets any newer one.

declare const VERSION: string;
declare const FILES: string[];

interface ExtendableEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface FetchEvent extends ExtendableEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
}
// TypeScript cannot have a page's types and a service worker's in one program.
const worker = self as unknown as {
  registration: { scope: string; unregister(): Promise<boolean> };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
};

// One host may have several copies of the site, under different paths.
const { scope } = worker.registration;
const OWN_CACHE = `${scope} ${VERSION}`;

async function keepThisVersion(): Promise<void> {
  const cache = await caches.open(OWN_CACHE);
  await cache.addAll(FILES.map((name) => `${VERSION}/${name}`));
  await worker.skipWaiting();
}

async function dropOldVersions(): Promise<void> {
  const names = await caches.keys();
  const others = names.filter((name) => name.startsWith(`${scope} `) && name !== OWN_CACHE);
  // The version before this one stays, since a page that is open now may still need its files.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const address = new URL(request.url);
  const name = (address.origin + address.pathname).slice(scope.length) || "index.html";
  const isThePage = name.endsWith(".html") && FILES.includes(name);
  const wanted = isThePage ? `${VERSION}/${name}` : request;
  const kept = await caches.match(wanted, { ignoreVary: true });
  if (!kept) return fetch(request);
  // Some hosts redirect index.html to its folder, and a browser refuses such an answer for a page.
  return isThePage ? new Response(kept.body, kept) : kept;
}

/** Stop answering for a site that has been taken down, or whose address another now has. */
async function leaveIfGone(): Promise<void> {
  const own = await fetch(location.href, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (own?.status !== 404 && own?.status !== 410) return;
  await worker.registration.unregister();
  for (const name of await caches.keys())
    if (name.startsWith(`${scope} `)) await caches.delete(name);
}

addEventListener("install", (event) => (event as ExtendableEvent).waitUntil(keepThisVersion()));
addEventListener("activate", (event) => (event as ExtendableEvent).waitUntil(dropOldVersions()));
addEventListener("fetch", (event) => {
  const fetching = event as FetchEvent;
  if (!fetching.request.url.startsWith(scope)) return;
  const answering = answer(fetching.request);
  fetching.respondWith(answering);
  if (fetching.request.mode === "navigate") fetching.waitUntil(answering.then(leaveIfGone));
});
