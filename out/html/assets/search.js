// Course-wide search. The index is a script that loads on first use, because a file:// page cannot fetch.
"use strict";
(() => {
  /** @typedef {{ id: string, heading: string, text: string }} Section */
  /** @typedef {{ url: string, title: string, sections: Section[] }} Lesson */
  /** @typedef {{ url: string, title: string, text: string, foldedTitle: string, foldedText: string }} Entry */

  const SHOWN = 30;
  const CONTEXT = 70;

  /** @type {Promise<Entry[]> | undefined} */
  let index;

  /**
   * Folds case and accents, letter for letter, so that offsets hold for the original too.
   * @param {string} text
   */
  function fold(text) {
    const plain = text.replace(/[ıİI]/g, "i").replace(/[’‘]/g, "'");
    return plain.replace(/[\u00c0-\u024f]/g, (letter) => letter.normalize("NFD").charAt(0)).toLowerCase();
  }

  /**
   * Matches a word that starts with `term`. A final consonant may soften: kitap finds kitabı, and renk finds rengi.
   * @param {string} term
   */
  function pattern(term) {
    const softened = { p: "b", t: "d", k: "g" }[term.slice(-1)];
    const literal = term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    const stem = softened && term.length > 2 ? `(?:${literal}|${literal.slice(0, -1)}${softened}(?=[aeiou]))` : literal;
    return new RegExp(`(?<![\\p{L}\\p{N}])${stem}\\p{L}*`, "gu");
  }

  /** @returns {Promise<Entry[]>} */
  async function load() {
    const script = Object.assign(document.createElement("script"), { src: "assets/search-index.js" });
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
    const lessons = /** @type {Lesson[]} */ (Reflect.get(window, "dersIndex"));
    return lessons.flatMap((lesson) =>
      lesson.sections.map(({ id, heading, text }) => {
        const title = heading && heading !== lesson.title ? `${lesson.title} › ${heading}` : lesson.title;
        const url = id ? `${lesson.url}#${encodeURIComponent(id)}` : lesson.url;
        return { url, title, text, foldedTitle: fold(title), foldedText: fold(text) };
      }),
    );
  }

  /**
   * Zero unless every term is there. A heading counts for more than the text below it.
   * @param {Entry} entry
   * @param {RegExp[]} terms
   */
  function score(entry, terms) {
    let total = 0;
    for (const term of terms) {
      const found = 5 * (entry.foldedTitle.match(term)?.length ?? 0) + Math.log2(1 + (entry.foldedText.match(term)?.length ?? 0));
      if (!found) return 0;
      total += found;
    }
    return total;
  }

  /**
   * Builds nodes, never HTML, so that a lesson's text stays text.
   * @param {string} tag
   * @param {string} text
   * @param {RegExp[]} terms
   */
  function highlighted(tag, text, terms) {
    const element = document.createElement(tag);
    let done = 0;
    for (const match of fold(text).matchAll(new RegExp(terms.map((term) => term.source).join("|"), "gu"))) {
      const end = match.index + match[0].length;
      element.append(text.slice(done, match.index));
      element.append(Object.assign(document.createElement("mark"), { textContent: text.slice(match.index, end) }));
      done = end;
    }
    element.append(text.slice(done));
    return element;
  }

  /**
   * @param {Entry} entry
   * @param {RegExp[]} terms
   */
  function result({ url, title, text, foldedText }, terms) {
    const at = terms.map((term) => foldedText.search(term)).find((position) => position >= 0) ?? 0;
    const start = at > CONTEXT ? text.lastIndexOf(" ", at - CONTEXT) + 1 : 0;
    const end = text.indexOf(" ", at + 2 * CONTEXT);
    const excerpt = (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
    const link = Object.assign(document.createElement("a"), { href: url });
    link.append(highlighted("b", title, terms), highlighted("span", excerpt, terms));
    const item = document.createElement("li");
    item.append(link);
    return item;
  }

  const dialog = Object.assign(document.createElement("dialog"), { className: "search", ariaLabel: "Derslerde ara" });
  dialog.innerHTML = `<form role="search"><input type="search" aria-label="Aranacak sözcükler" placeholder="Derslerde ara">
    <button type="button">Kapat</button></form><p role="status"></p><ul></ul>`;
  const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  const status = /** @type {HTMLElement} */ (dialog.querySelector("p"));
  const list = /** @type {HTMLElement} */ (dialog.querySelector("ul"));

  async function search() {
    const entries = await (index ??= load()).catch(() => (index = undefined));
    if (!entries) {
      status.textContent = "Arama dizini yüklenemedi.";
      return;
    }
    const words = fold(input.value.normalize("NFC")).split(/\s+/);
    const terms = words.map((word) => word.replace(/^["“(]+|["”).,;:?!]+$/g, "")).filter(Boolean).map(pattern);
    const found = entries.map((entry) => ({ entry, score: score(entry, terms) })).filter(({ score }) => score > 0);
    found.sort((a, b) => b.score - a.score);
    list.replaceChildren(...found.slice(0, SHOWN).map(({ entry }) => result(entry, terms)));
    const more = found.length > SHOWN ? `; ilk ${SHOWN} sonuç gösteriliyor` : "";
    status.textContent = !terms.length ? "" : found.length ? `${found.length} sonuç${more}` : "Sonuç bulunamadı.";
  }

  function open() {
    document.body.append(dialog);
    dialog.showModal();
    input.select();
    void search();
  }

  input.addEventListener("input", search);
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    void search().then(() => list.querySelector("a")?.click());
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target instanceof Element && target.closest("a, button"))) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Escape") dialog.close();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a")];
    stops.at((stops.findIndex((stop) => stop === document.activeElement) + step) % stops.length)?.focus();
  });
  document.querySelector(".open-search")?.addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (dialog.open || !((event.key === "/" && !isTyping) || (event.key === "k" && (event.ctrlKey || event.metaKey)))) return;
    event.preventDefault();
    open();
  });
  document.addEventListener("ders:update", () => (index = undefined));
})();
