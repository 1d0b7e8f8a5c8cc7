// Shows the pages that the kiosk sends, and sends it the taps. It knows no game, and holds no words.
// A TV's browser may be old, so this keeps to the JavaScript of 2017.
"use strict";

const PATIENCE_MS = 7000; // For an answer. The kiosk gives a sign of life every three seconds.
const RETRY_MS = [300, 600, 1200, 2500];
const SAME_PLACE = 24; // Pixels between the two halves of a double tap.

const body = document.body;
const role = body.dataset.role;
const film = Object.assign(document.createElement("canvas"), { width: 16, height: 16 }); // For stayAwake.
let line = new AbortController(); // Ends all requests of one try to reach the kiosk.
let failures = 0;
let timer = 0;
let sending = Promise.resolve(); // Taps go one after the other, so that they keep their order.
let page = null;
let finger = null; // Where it came down, on what, and at which prompt.
let lastTap = null;
let goingBack = false; // The script has pressed the browser's Back, and that has not happened yet.

// The link.

function after(ms, job) {
  clearTimeout(timer);
  timer = setTimeout(job, ms);
}

function hangUp() {
  clearTimeout(timer);
  line.abort();
  line = new AbortController();
}

// The game is hidden meanwhile, since the seat may have been taken back.
function lost() {
  hangUp();
  body.classList.add("offline");
  after(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)], connect);
}

function ask(what, signal, options) {
  return fetch(`/${role}/${what}`, Object.assign({ signal, credentials: "same-origin", cache: "no-store" }, options));
}

async function connect() {
  hangUp();
  const signal = line.signal;
  let tag = "";
  try {
    after(PATIENCE_MS, lost);
    let answer = await ask(`hello?language=${encodeURIComponent(languages())}`, signal, { method: "POST" });
    while (answer.ok && !signal.aborted) {
      after(PATIENCE_MS, lost);
      answer = await ask(`page?have=${tag}`, signal);
      body.classList.toggle("cookieless", answer.status === 403 && !tag);
      if (answer.status === 200) {
        const next = await answer.json();
        tag = answer.headers.get("Page-Tag");
        if (!signal.aborted) show(next);
      }
    }
  } catch (error) {
    if (!(error instanceof TypeError || signal.aborted)) console.error(error); // A TypeError is the network's.
  }
  if (!signal.aborted) lost();
}

function send(tap) {
  const signal = line.signal;
  sending = sending.then(() => ask("tap", signal, { method: "POST", body: JSON.stringify(tap) })).catch(() => null);
}

// A phone that sleeps loses its connection without being told.
function wakeOrSleep() {
  hold(false);
  if (document.hidden) {
    hangUp();
    body.classList.add("offline");
  } else {
    connect();
  }
}

// Plain http has no wake lock, but a browser keeps the screen on while a live video plays.
function stayAwake() {
  const video = document.getElementById("awake");
  if (!film.captureStream) return;
  const pen = film.getContext("2d");
  if (!video.srcObject) video.srcObject = film.captureStream();
  pen.fillRect(0, 0, film.width, film.height); // A frame, since the first may come too early.
  if (video.paused) video.play().catch(() => null);
}

// The browser's Back closes what is open, and does not leave the game.
function followPanel() {
  const isOpen = !!document.querySelector("main.opened");
  if (goingBack || isOpen === (history.state === "panel")) return;
  if (isOpen) return history.pushState("panel", "");
  goingBack = true;
  history.back();
}

function wentBack() {
  const byPlayer = !goingBack;
  goingBack = false;
  if (byPlayer && document.querySelector("main.opened")) send({ key: "close", prompt: page.prompt });
  else followPanel();
}

function languages() {
  if (page) return page.language;
  try {
    if (localStorage.language) return localStorage.language;
  } catch (_refused) {
    // A private window may keep nothing.
  }
  return (navigator.languages || [navigator.language]).join(",");
}

// The page.

function show(next) {
  const before = page;
  page = next;
  failures = 0;
  document.documentElement.lang = page.language;
  document.documentElement.style.cssText = page.style;
  document.querySelector("meta[name=theme-color]").content = document.documentElement.style.getPropertyValue("--ground");
  keepFooter();
  patchChildren(document.getElementById("root"), [page.root]);
  if (body.classList.contains("offline")) {
    body.classList.remove("offline");
    for (const image of document.images) if (image.complete && !image.naturalWidth) image.src = image.getAttribute("src");
  }
  const newcomer = document.querySelector("[autofocus]:not([data-focused])");
  for (const one of document.querySelectorAll("[autofocus]")) one.dataset.focused = "";
  if (newcomer) (newcomer.querySelector("[autofocus]") || newcomer).focus();
  if (before && before.prompt !== page.prompt && !has(page, "bystander")) drawTheEye(!has(before, "mine") && has(page, "mine"));
  followPanel();
  if (has(page, "game") || has(page, "joining")) stayAwake();
  else document.getElementById("awake").pause();
  if (before && before.language !== page.language) {
    try {
      localStorage.language = page.language;
    } catch (_refused) {
      // As above.
    }
  }
}

// Another's entry must not move the board under this player's finger.
function keepFooter() {
  const footer = document.querySelector("footer");
  if (footer) footer.style.height = has(page, "still") ? `${footer.getBoundingClientRect().height}px` : "";
}

function drawTheEye(becameMine) {
  const lit = document.querySelector("main .lit");
  if (lit) lit.scrollIntoView({ block: "nearest" });
  else if (becameMine) document.querySelector("main").scrollTop = 0;
  if (becameMine && navigator.vibrate) navigator.vibrate(60);
}

function has(one, name) {
  return one.root[1].class.split(" ").includes(name);
}

// Elements stay where they can, so that focus, scrolling and animations carry on.
function patchChildren(parent, nodes) {
  nodes.forEach((node, at) => {
    const old = parent.childNodes[at];
    const child = fits(old, node) ? old : typeof node === "string" ? new Text() : document.createElement(node[0]);
    if (typeof node !== "string") patch(child, node);
    else if (child.data !== node) child.data = node;
    if (!old) parent.appendChild(child);
    else if (child !== old) parent.replaceChild(child, old);
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild.remove();
}

function fits(old, node) {
  if (!old) return false;
  if (typeof node === "string") return old.nodeType === Node.TEXT_NODE;
  return old.localName === node[0] && old.dataset.id === node[1]["data-id"];
}

function patch(element, [, attributes, ...children]) {
  const before = element.sent || {};
  for (const name in before) if (!(name in attributes)) element.removeAttribute(name);
  for (const name in attributes) {
    if (attributes[name] === before[name]) continue;
    if (name === "style") element.style.cssText = attributes[name];
    else element.setAttribute(name, attributes[name]);
  }
  element.sent = attributes;
  patchChildren(element, children);
}

// Fingers.

function hold(held) {
  body.classList.toggle("holding", held);
}

function fingerDown(event) {
  const button = event.target.closest("[data-tap]");
  finger = button && { button, key: button.dataset.tap, prompt: page.prompt, x: event.clientX, y: event.clientY };
  if (event.target.closest("[data-hold]")) hold(true);
}

// A tap means what the button meant when the finger came down.
function tapped(event) {
  if (page && has(page, "game")) stayAwake(); // Some browsers play only after a touch.
  const banner = event.target.closest(".moments > div");
  if (banner) banner.hidden = true;
  const button = event.target.closest("[data-tap]");
  if (!button) return;
  const tap = event.detail && finger && finger.button === button ? finger : { key: button.dataset.tap, prompt: page.prompt };
  const again = !!lastTap && (tap.key === lastTap.key || Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < SAME_PLACE);
  send({ key: tap.key, prompt: tap.prompt, again });
  lastTap = tap;
  finger = null;
}

function typed(event) {
  event.preventDefault();
  send({ key: event.target.dataset.key, prompt: page.prompt, text: event.target.elements.text.value });
}

async function fileChosen(event) {
  const field = event.target;
  const file = field.files && field.files[0];
  if (!file) return;
  body.dataset.transfer = "sending";
  const query = new URLSearchParams({ name: file.name, language: page.language });
  const options = { method: "POST", body: file, credentials: "same-origin" };
  const answer = await fetch(`${field.dataset.send}?${query}`, options).catch(() => null);
  field.value = "";
  // The kiosk words its own refusals. It hangs up on a file that is too large, and has then said so too.
  const told = (answer && (answer.ok || answer.status === 422)) || file.size > Number(field.dataset.most);
  body.dataset.transfer = told ? "done" : "failed";
}

document.addEventListener("pointerdown", fingerDown);
for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, () => hold(false));
document.addEventListener("contextmenu", (event) => event.target.closest("[data-hold]") && event.preventDefault());
document.addEventListener("click", tapped);
document.addEventListener("submit", typed);
document.addEventListener("change", fileChosen);
document.addEventListener("visibilitychange", wakeOrSleep);
window.addEventListener("pageshow", (event) => event.persisted && wakeOrSleep());
window.addEventListener("popstate", wentBack);
window.addEventListener("online", wakeOrSleep);
window.addEventListener("offline", lost);
connect();
