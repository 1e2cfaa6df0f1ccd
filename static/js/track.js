// The phone page for races and plans. It records and shows; the server does all the measuring.

import { clock } from "./times.js";
import { Cues } from "./track-cues.js";
import { Outbox } from "./track-outbox.js";

const BATCH = 500;
const CONFIRM_FINISH_MS = 15_000; // Later points may yet show a finish to be a GPS spike.
const DAY_MS = 86_400_000;

const page = document.querySelector("#tracker");
const find = (id) => page.querySelector(`#${id}`);
const name = `track:${page.dataset.name}`;
const outbox = new Outbox(name);
const cues = new Cues(find("voice"));

// The phase is "idle", "running" or "stopping". All of this survives a reload.
const state = { phase: "idle", skew: 0, reply: null, ...JSON.parse(localStorage.getItem(name)) };
let watch = null;
let wakeLock = null;
let finishedAt = null;
let timer = null;
let sending = false;

const now = () => Date.now() + state.skew;

function update(changes) {
  Object.assign(state, changes);
  draw();
  try {
    localStorage.setItem(name, JSON.stringify(state));
  } catch {
    problem("storage");
  }
}

function problem(kind) {
  for (const note of page.querySelectorAll("[data-problem]")) {
    note.hidden = note.dataset.problem !== kind;
  }
}

function draw() {
  const { phase, reply } = state;
  find("start").hidden = phase !== "idle" || Boolean(reply?.finished || reply?.over);
  find("stop").hidden = phase !== "running";
  find("result").hidden = phase !== "idle" || !(reply?.finished || reply?.over);
  page.dataset.phase = phase;
  if (!reply) return;
  page.dataset.mood = reply.display.mood;
  for (const slot of page.querySelectorAll("[data-show]")) {
    slot.textContent = reply.display.text[slot.dataset.show] ?? "";
  }
  for (const marker of page.querySelectorAll("[data-marker]")) {
    marker.setAttribute("x", `${reply.display.markers[marker.dataset.marker]}%`);
  }
  drawClock();
}

function drawClock() {
  const { phase, reply } = state;
  if (!reply) return;
  const seconds = reply.clock_started ? (now() - Date.parse(reply.clock_started)) / 1000 : 0;
  const ticking = !reply.finished && !reply.over && (phase === "running" || seconds < 0);
  const shown = ticking ? Math.floor(seconds) : Math.round(reply.time_s ?? 0);
  find("clock").textContent = (shown < 0 ? "−" : "") + clock(Math.abs(shown));
}

function record({ coords, timestamp }) {
  // Some browsers stamp fixes from another epoch, and some phones' clocks are wrong.
  const trusted = !state.skew && Math.abs(timestamp - Date.now()) < DAY_MS;
  const time = new Date(trusted ? timestamp : now()).toISOString();
  outbox.add({ time, lat: coords.latitude, lon: coords.longitude, accuracy: coords.accuracy });
  find("gps").textContent = `GPS ±${Math.round(coords.accuracy)} m`;
  problem(coords.accuracy > Number(page.dataset.worstAccuracy) ? "vague" : null);
}

function lost(error) {
  find("gps").textContent = "No GPS";
  if (error.code !== error.PERMISSION_DENIED) return problem("signal");
  problem("permission");
  release();
  update({ phase: "idle" });
}

async function keepAwake() {
  if (watch === null || document.hidden) return;
  try {
    wakeLock = await navigator.wakeLock.request("screen");
    find("asleep").hidden = true;
  } catch {
    find("asleep").hidden = false;
  }
}

function start() {
  problem(null);
  find("gps").textContent = "Finding GPS…";
  const options = { enableHighAccuracy: true, maximumAge: 0 };
  watch = navigator.geolocation.watchPosition(record, lost, options);
  keepAwake();
  update({ phase: "running" });
}

function release() {
  if (watch !== null) navigator.geolocation.clearWatch(watch);
  watch = null;
  wakeLock?.release();
}

function stop() {
  release();
  find("gps").textContent = "GPS off";
  update({ phase: "stopping" });
}

function post(body) {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  return fetch(page.dataset.url, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": cookie?.[1] ?? page.dataset.csrf },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(15_000),
  });
}

// Returns whether more points are waiting. A point leaves the outbox only once it is acknowledged.
async function send() {
  const waiting = outbox.keys();
  const keys = waiting.slice(0, BATCH);
  const more = waiting.length > BATCH;
  const stopped = state.phase === "stopping" && !more;
  const body = { points: outbox.read(keys).filter(Boolean) };
  if (state.phase !== "idle") body.stopped = stopped;
  const sentAt = Date.now();
  const response = await post(body);
  if ([401, 403].includes(response.status)) throw new Refusal("Log in again in another tab.");
  if ([400, 404, 409, 413].includes(response.status)) {
    throw new Refusal((await response.json()).detail ?? "The server refused these points.");
  }
  if (!response.ok) throw new Error(response.statusText);
  const reply = await response.json();
  outbox.remove(keys);
  if (state.phase === "idle" && Date.now() - sentAt < 2000) {
    const skew = Date.parse(reply.now) - (sentAt + Date.now()) / 2;
    state.skew = Math.abs(skew) > 2000 ? Math.round(skew) : 0;
  }
  if (state.phase !== "idle") cues.offer(reply.cue);
  update(stopped ? { reply, phase: "idle" } : { reply });
  finishedAt = reply.finished ? (finishedAt ?? Date.now()) : null;
  const confirmed = finishedAt && Date.now() - finishedAt > CONFIRM_FINISH_MS;
  if (state.phase === "running" && (confirmed || reply.over)) stop();
  return more;
}

class Refusal extends Error {}

async function sync() {
  if (sending) return;
  sending = true;
  clearTimeout(timer);
  let more = false;
  try {
    more = await send();
    page.dataset.link = "online";
    find("link").textContent = "All points sent";
  } catch (error) {
    const reason = error instanceof Refusal ? error.message : "Offline.";
    const waiting = outbox.keys().length;
    page.dataset.link = "offline";
    find("link").textContent = `${reason} ${waiting} ${waiting === 1 ? "point" : "points"} kept on this phone`;
  }
  sending = false;
  timer = setTimeout(sync, more ? 0 : 1000 * (state.reply?.report_every_s ?? 2));
}

find("start").addEventListener("click", () => {
  cues.say("Tracking."); // Phones allow speech only once it has followed a tap.
  start();
});
find("stop").addEventListener("click", () => {
  if (!state.reply?.finished && !confirm("Stop tracking?")) return;
  stop();
  sync();
});
document.addEventListener("visibilitychange", keepAwake);
addEventListener("online", sync);
setInterval(drawClock, 250);

if (!isSecureContext || !navigator.geolocation) {
  problem(isSecureContext ? "unsupported" : "https");
  find("start").disabled = true;
} else {
  navigator.serviceWorker?.register(page.dataset.worker).then(async () => {
    const assets = performance.getEntriesByType("resource").map((entry) => entry.name);
    const kept = [location.href, ...assets.filter((url) => /\.(js|css)$/.test(url))];
    await (await caches.open("track")).addAll([...new Set(kept)]);
    page.dataset.kept = "yes";
  });
  if (state.phase === "running") start();
}
draw();
sync();
