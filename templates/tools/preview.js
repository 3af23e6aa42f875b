// Keeps a page of the preview current, and says which state it shows. The server joins the preview's scripts into one.
/* global createPanel, element, noteServed, showOrigin, showText */

/**
 * @typedef {{ is_error: boolean, text: string, accepts: string | null }} Problem
 * @typedef {{ lesson: string, version: number, frame: string | null, files: Record<string, string>,
 *   is_computing: boolean, is_current: boolean, is_unsaved: boolean, unsaved_elsewhere: string[],
 *   problems: Problem[], panel: Panel | null }} State
 */

/** An update that takes less than this many milliseconds is not announced. */
const NOTICEABLE = 150;
const RETRY = 500;

/** @type {(page: Document) => State} */
const stateOf = (page) => JSON.parse(page.getElementById("_state")?.textContent ?? "");
let state = stateOf(document);
/** The server's newest version, as far as we have heard. */
let newest = state.version;
let [isConnected, isUpdating, isLate, shownProblems] = [true, false, false, ""];
/** @type {EventSource | undefined} */
let changes;

const panel = createPanel(post);
const badge = element("p", { id: "_status", role: "status" });
const problems = element("section", { id: "_problems", ariaLabel: "Problems", ariaLive: "polite", tabIndex: 0 });

/** @type {Post} */
async function post(action) {
  const body = JSON.stringify({ ...action, lesson: state.lesson });
  try {
    const response = await fetch("_ders/panel", { method: "POST", headers: { "content-type": "application/json" }, body });
    const text = await response.text();
    return response.ok ? { refusal: "", version: Number(text) } : { refusal: text || response.statusText, version: 0 };
  } catch {
    return { refusal: "the server does not answer", version: 0 };
  }
}

/** @param {Problem} problem */
function problemOf({ is_error, text, accepts }) {
  const card = element("div", { className: is_error ? "problem error" : "problem" }, element("pre", {}, text));
  if (accepts) {
    const accept = element("button", { className: "primary" }, "Accept: it is true as it stands");
    const refusal = element("span", { role: "alert" });
    accept.onclick = async () => (refusal.textContent = (await post({ action: "accept", message: accepts })).refusal);
    card.prepend(element("div", { className: "accept" }, accept, refusal));
  }
  return card;
}

/** @returns {[string, string]} The state, and what it means for the text. */
function standing() {
  const old = state.frame ? "this is the last good page" : "";
  const sources = [...(state.is_unsaved ? ["the panel"] : []), ...state.unsaved_elsewhere];
  const unsaved = sources.length ? `with values from ${sources.join(" and ")}` : "";
  if (!isConnected) return ["Disconnected", "this page may be out of date"];
  if (state.is_computing || isLate) return ["Computing", state.is_current && !isLate ? "" : old];
  if (state.problems.some((problem) => problem.is_error)) return ["Broken", state.is_current ? unsaved : old];
  if (state.panel?.conflicts.length) return ["Unsaved", "in conflict with params.toml"];
  return unsaved ? ["Unsaved", unsaved] : ["Saved", ""];
}

function showStanding() {
  const [name, meaning] = standing();
  if (badge.textContent !== name + (meaning && ` ${meaning}`)) badge.replaceChildren(element("b", {}, name), meaning && ` ${meaning}`);
  badge.dataset.state = name.toLowerCase();
  document.body.classList.toggle("_outdated", name === "Computing" || name === "Disconnected");
}

function showState() {
  panel.show(state);
  problems.hidden = !state.problems.length;
  document.body.classList.toggle("_with-problems", !problems.hidden);
  if (shownProblems !== JSON.stringify(state.problems)) problems.replaceChildren(...state.problems.map(problemOf));
  shownProblems = JSON.stringify(state.problems);
  showStanding();
}

/** False if the page is being left. */
async function fetchPage() {
  const response = await fetch(location.pathname, { headers: { "ders-update": "1" } });
  if (response.status === 404) {
    location.assign("index.html");
    return false;
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const { frame } = state;
  state = stateOf(page);
  if (state.frame && state.frame !== frame) {
    location.reload();
    return false;
  }
  if (state.is_current) showText(page, state.files);
  return true;
}

/** One request at a time, until the page has the newest version. */
async function catchUp() {
  if (isUpdating || state.version >= newest) return;
  isUpdating = true;
  const timer = setTimeout(() => ((isLate = true), showStanding()), NOTICEABLE);
  try {
    if (!(await fetchPage())) return;
  } catch {
    lose();
  }
  clearTimeout(timer);
  isUpdating = isLate = false;
  showState();
  if (isConnected) void catchUp();
}

function lose() {
  changes?.close();
  isConnected = false;
  showStanding();
  setTimeout(listen, RETRY);
}

/** A browser allows few connections to one host, so a hidden tab gives its own up. */
function listen() {
  changes?.close();
  if (document.hidden) return;
  changes = new EventSource("_ders/events");
  changes.onerror = lose;
  changes.onmessage = ({ data }) => {
    [isConnected, newest] = [true, Number(data)];
    if (state.version >= newest) showStanding();
    void catchUp();
  };
}

noteServed(document, state.files);
document.body.append(element("div", { id: "_ders", lang: "en" }, badge, panel.node, problems));
showState();
document.addEventListener("pointerover", showOrigin);
document.addEventListener("visibilitychange", listen);
// Also after Back, which may bring the page out of the browser's memory.
addEventListener("pageshow", ({ persisted }) => persisted && listen());
addEventListener("pagehide", () => changes?.close());
listen();
