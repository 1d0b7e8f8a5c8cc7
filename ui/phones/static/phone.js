// Shows the pages that the kiosk sends, and sends it the taps. It knows no game, and holds no words.
// A TV's browser may be old, so this keeps to the JavaScript of 2017.
"use strict";

const PING_MS = 5000;
const PATIENCE_MS = 8000; // For an answer from the kiosk.
const RETRY_MS = [300, 600, 1200, 2500];
const SAME_PLACE = 24; // Pixels between the two halves of a double tap.

const door = location.pathname.slice(1) || "seat";
const body = document.body;
let socket = null;
let attempt = 0; // Counts the tries to connect, so that a late answer to an old one is ignored.
let failures = 0;
let timer = 0;
let awaited = false; // A sign of life from the kiosk.
let page = null;
let finger = null; // Where it came down, on what, and at which prompt.
let lastTap = null;

// The link.

function after(ms, job) {
  clearTimeout(timer);
  timer = setTimeout(job, ms);
}

function hangUp() {
  attempt += 1;
  clearTimeout(timer);
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
}

function lost() {
  hangUp();
  body.classList.add("offline");
  after(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)], connect);
}

async function connect() {
  hangUp();
  const mine = attempt;
  awaitKiosk();
  const hello = await fetch(`/${door}/hello`, { method: "POST", credentials: "same-origin" }).catch(() => null);
  if (mine !== attempt) return;
  if (!hello || !hello.ok) return lost();
  socket = new WebSocket(`ws://${location.host}/${door}/link?language=${encodeURIComponent(languages())}`);
  socket.onclose = lost;
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    if (awaited) after(PING_MS, ping);
    awaited = false;
    if (message.root) show(message);
  };
}

function ping() {
  send({ type: "ping" });
  awaitKiosk();
}

function awaitKiosk() {
  awaited = true;
  after(PATIENCE_MS, lost);
}

function send(message) {
  if (socket && socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

// A phone that sleeps loses its link without being told.
function wakeOrSleep() {
  hold(false);
  if (document.hidden) {
    hangUp();
    body.classList.add("offline");
  } else {
    connect();
  }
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
  patchChildren(document.getElementById("root"), [page.root]);
  if (body.classList.contains("offline")) {
    body.classList.remove("offline");
    for (const image of document.images) if (image.complete && !image.naturalWidth) image.src = image.getAttribute("src");
  }
  const newcomer = document.querySelector("[autofocus]:not([data-focused])");
  for (const one of document.querySelectorAll("[autofocus]")) one.dataset.focused = "";
  if (newcomer) (newcomer.querySelector("[autofocus]") || newcomer).focus();
  if (before && before.prompt !== page.prompt) drawTheEye(!isMine(before) && isMine(page));
  if (before && before.language !== page.language) {
    try {
      localStorage.language = page.language;
    } catch (_refused) {
      // As above.
    }
  }
}

function drawTheEye(becameMine) {
  const lit = document.querySelector("main .lit");
  if (lit) lit.scrollIntoView({ block: "nearest" });
  else if (becameMine) document.querySelector("main").scrollTop = 0;
  if (becameMine && navigator.vibrate) navigator.vibrate(60);
}

function isMine(one) {
  return one.root[1].class.split(" ").includes("mine");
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
  const button = event.target.closest("[data-tap]");
  if (!button) return;
  const tap = event.detail && finger && finger.button === button ? finger : { key: button.dataset.tap, prompt: page.prompt };
  const again = !!lastTap && (tap.key === lastTap.key || Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < SAME_PLACE);
  send({ type: "tap", key: tap.key, prompt: tap.prompt, again });
  lastTap = tap;
  finger = null;
}

function typed(event) {
  event.preventDefault();
  send({ type: "tap", key: event.target.dataset.key, prompt: page.prompt, text: event.target.elements.text.value });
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
window.addEventListener("online", wakeOrSleep);
window.addEventListener("offline", lost);
connect();
