// The lesson's text in the preview: takes in a new version, and leaves alone what did not change.
/* exported showText, noteServed, showOrigin */

/** Each block as it was served, before any script or reader touched it. @type {WeakMap<Node, string | undefined>} */
const asServed = new WeakMap();

const textOf = (/** @type {Document} */ page) => page.querySelector(".page") ?? page.querySelector("main");
/** Without the values' line numbers, or one new line would replace all the blocks below it. @param {Node} node */
const markupOf = (node) => (node instanceof Element ? node.outerHTML.replace(/ data-place="[^"]*"/g, "") : `#${node.nodeValue}`);
const valuesIn = (/** @type {Document} */ page) => /** @type {HTMLElement[]} */ ([...page.querySelectorAll("[data-expression]")]);
const holdsBlocks = (/** @type {Node} */ node) => node.nodeName === "MAIN";
/** @param {Node} node @returns {node is HTMLParagraphElement} */
const isParagraph = (node) => node instanceof HTMLParagraphElement && !node.hasAttributes();

/**
 * Puts each file's digest into its address, so that a replaced image is fetched again.
 * @param {Document} page
 * @param {Record<string, string>} files
 */
function noteServed(page, files) {
  const base = new URL(".", location.href).pathname;
  for (const media of page.querySelectorAll("main [src]")) {
    const address = URL.parse(media.getAttribute("src") ?? "", location.href);
    const digest = address?.origin === location.origin && files[decodeURIComponent(address.pathname.slice(base.length))];
    if (digest) media.setAttribute("src", `${address.pathname.slice(base.length)}?${digest}${address.hash}`);
  }
  for (const parent of page.querySelectorAll(".page, main")) {
    for (const node of parent.childNodes) if (!holdsBlocks(node)) asServed.set(node, markupOf(node));
  }
}

/**
 * Makes `shown` like `fresh`. A block that stays is not laid out again, and keeps what the reader did to it.
 * @param {Node} shown
 * @param {Node} fresh
 */
function patch(shown, fresh) {
  const keyOf = (/** @type {Node} */ node) => (holdsBlocks(node) ? "main" : asServed.get(node));
  /** @type {Map<string | undefined, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...shown.childNodes].reverse()) {
    spare.set(keyOf(node), spare.get(keyOf(node)) ?? []).get(keyOf(node))?.push(node);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const same = spare.get(keyOf(node))?.pop();
    if (same && holdsBlocks(node)) patch(same, node);
    return same ?? node;
  });
  const unwanted = new Set([...spare.values()].flat());
  // An edited paragraph is refilled, since Chromium may restyle all of `main` when a child of that comes or goes.
  shown.childNodes.forEach((old, index) => {
    const node = wanted[index];
    if (node?.parentNode !== fresh || !isParagraph(node) || !isParagraph(old) || !unwanted.delete(old)) return;
    old.replaceChildren(...node.childNodes);
    asServed.set(old, keyOf(node));
    wanted[index] = old;
  });
  unwanted.forEach((node) => node.remove());
  let next = shown.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else shown.insertBefore(node, next);
  }
}

/**
 * The values, by their expression and by which time round a loop it is.
 * @returns {Map<string, HTMLElement>}
 */
function valuesShown() {
  const seen = new Map();
  return new Map(
    valuesIn(document).map((span) => {
      const { expression } = span.dataset;
      seen.set(expression, (seen.get(expression) ?? 0) + 1);
      return [`${expression}#${seen.get(expression)}`, span];
    }),
  );
}

const originTip = Object.assign(document.createElement("div"), { id: "_origin", className: "tooltip" });

/**
 * Says where the value under the pointer came from.
 * @param {PointerEvent} event
 */
function showOrigin({ target }) {
  const value = target instanceof Element && target.closest("[data-expression]");
  if (!(value instanceof HTMLElement)) return originTip.remove();
  const [{ expression, raw, place }, { left, top, bottom }] = [value.dataset, value.getBoundingClientRect()];
  originTip.textContent = `${expression}\n= ${raw}\n${place}`;
  document.body.append(originTip);
  const { offsetWidth, offsetHeight } = originTip;
  originTip.style.left = `${scrollX + Math.max(4, Math.min(left, document.documentElement.clientWidth - offsetWidth - 4))}px`;
  originTip.style.top = `${scrollY + (top > offsetHeight + 8 ? top - offsetHeight - 4 : bottom + 4)}px`;
}

/** Returns a function that puts the passage now in view back where it is, whatever has changed above it. */
function holdView() {
  if (scrollY === 0) return () => {};
  const blocks = () => [...document.querySelectorAll("main > *")];
  const places = blocks().map((block, index) => ({ block, index, box: block.getBoundingClientRect() }));
  const inView = places.filter(({ box }) => box.bottom > 0 && box.top < innerHeight);
  // A block is served anew when only its values change.
  const wording = (/** @type {Element} */ block) =>
    [...block.childNodes].map((node) => (node instanceof HTMLElement && node.dataset.expression ? "" : node.textContent)).join();
  return () => {
    const now = blocks();
    const successor = (/** @type {Element} */ block, /** @type {number} */ index) => {
      if (block.isConnected) return block;
      const [words, distance] = [wording(block), (/** @type {Element} */ other) => Math.abs(now.indexOf(other) - index)];
      return now.filter((other) => wording(other) === words).sort((a, b) => distance(a) - distance(b))[0];
    };
    for (const { block, index, box } of inView) {
      const found = successor(block, index);
      if (found) return scrollBy({ top: found.getBoundingClientRect().top - box.top, behavior: "instant" });
    }
  };
}

/**
 * @param {Document} page
 * @param {Record<string, string>} files
 */
function showText(page, files) {
  const [shown, fresh] = [document, page].map(textOf);
  if (!shown || !fresh) return location.reload();
  noteServed(page, files);
  const [before, restoreView] = [valuesShown(), holdView()];
  const folds = () => [...document.querySelectorAll("details:not(#_ders *)")];
  const markup = () => [...document.querySelectorAll("main > *")].map((block) => asServed.get(block)).join();
  const [oldMarkup, unfolded] = [markup(), folds().map((fold) => fold.hasAttribute("open"))];
  originTip.remove();
  const places = valuesIn(page).map((value) => value.dataset.place);
  patch(shown, fresh);
  valuesIn(document).forEach((value, index) => (value.dataset.place = places[index]));
  document.title = page.title;
  if (folds().length === unfolded.length) folds().forEach((fold, index) => fold.toggleAttribute("open", unfolded[index]));
  // The marks stay until the text changes again.
  if (markup() !== oldMarkup) {
    for (const [key, span] of valuesShown()) span.classList.toggle("moved", before.get(key)?.textContent !== span.textContent);
  }
  document.dispatchEvent(new Event("ders:update"));
  restoreView();
}
