// The preview's panel of parameters.
/* exported element, createPanel */

/**
 * @typedef {{ list: string, index: number, count: number, order: string }} Row
 * @typedef {{ path: string, label: string, text: string, is_unsaved: boolean, error: string | null, choices: string[],
 *   slider: { min: number, max: number, step: number, value: number } | null, row: Row | null }} Field
 * @typedef {{ fields: Field[], conflicts: { path: string, message: string }[] }} Panel
 * @typedef {{ refusal: string, version: number }} Reply The version that has the change, unless it was refused.
 * @typedef {(action: Record<string, string | number | undefined>) => Promise<Reply>} Post
 */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[T]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const created = document.createElement(tag);
  Object.assign(created, properties);
  created.append(...children);
  return created;
}

/**
 * Shows a message with what it has in backticks as code. An unchanged one is not announced again.
 * @param {HTMLElement} place
 * @param {string} message
 */
function say(place, message) {
  if (place.textContent === message.replaceAll("`", "")) return;
  place.replaceChildren(...message.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part)));
}

/**
 * One parameter. From a keystroke until the server has the value, the field is ahead and keeps what was typed.
 * @param {Field} field
 * @param {(step: () => Promise<unknown>) => void} enqueue
 * @param {Post} post
 * @param {() => void} touched
 */
function createField({ path, label, slider, choices, row }, enqueue, post, touched) {
  const options = choices.map((choice) => element("option", {}, choice));
  const input = choices.length ? element("select", {}, ...options) : element("input", { spellcheck: false, autocomplete: "off" });
  const range = slider && element("input", { type: "range", ariaLabel: path });
  const error = element("p", { id: `_error-${path}`, className: "refusal", role: "alert" });
  const name = element("code", {}, row ? path.slice(`${row.list}.${row.index}.`.length) || path : path);
  const caption = element("label", {}, name, element("span", { lang: "tr" }, label), input);
  const node = element("div", { className: "field" }, caption, range || "", error);
  input.name = path;
  input.setAttribute("aria-describedby", error.id);
  let [aheadUntil, keystrokes, refusal] = [0, 0, ""];

  function typed() {
    aheadUntil = Infinity;
    keystrokes += 1;
    touched();
  }
  let commits = 0;
  function commit() {
    typed();
    const [turn, keystroke, text] = [++commits, keystrokes, input.value];
    enqueue(async () => {
      if (turn !== commits) return;
      const reply = await post({ action: "set", path, text, order: row?.order });
      refusal = reply.refusal;
      if (!refusal && keystroke === keystrokes) aheadUntil = reply.version;
    });
  }
  input.oninput = typed;
  input.onchange = commit;
  // Typing that ends on the text it began with fires no change.
  const finish = () => void (aheadUntil === Infinity && !refusal && commit());
  input.onblur = finish;
  input.onkeydown = ({ key }) => void (key === "Enter" && finish());
  if (range) {
    range.oninput = () => {
      input.value = range.value.replace(".", ",");
      commit();
    };
  }

  return {
    node,
    isTyped: () => aheadUntil === Infinity,
    isRefused: () => refusal !== "",
    /** @param {number} version from which it follows the server again */
    reset: (version) => void ([aheadUntil, refusal] = [version, ""]),
    /** @type {(field: Field, version: number) => void} */
    show(field, version) {
      const isAhead = version < aheadUntil;
      if (!isAhead && input.value !== field.text) input.value = field.text;
      if (!isAhead && range) Object.assign(range, field.slider);
      say(error, refusal || field.error || "");
      input.ariaInvalid = String(error.textContent !== "");
      node.classList.toggle("unsaved", field.is_unsaved);
    },
  };
}

/** @param {Post} post */
function createPanel(post) {
  /** @type {Map<string, ReturnType<typeof createField>>} */
  let controls = new Map();
  /** @type {{ panel: Panel, version: number, is_unsaved: boolean }} */
  let latest = { panel: { fields: [], conflicts: [] }, version: 0, is_unsaved: false };
  let [queue, isSaving, shownConflicts] = [Promise.resolve(), false, ""];

  const [fields, conflicts] = [element("div", { className: "fields" }), element("div", { role: "alert" })];
  const message = element("p", { className: "refusal", role: "alert" });
  const save = element("button", { className: "primary", onclick: () => enqueue(startSaving) });
  const reset = element("button", { onclick: () => enqueue(resetAll) }, "Reset");
  const footer = element("div", { className: "actions" }, conflicts, message, save, reset);
  const drawer = element("details", { open: innerWidth > 900, ontoggle: draw }, element("summary", {}, "Parameters"), fields, footer);
  const node = element("aside", { id: "_panel", ariaLabel: "Parameters" }, drawer);
  const keyOf = (/** @type {Field} */ { path, row, choices, slider }) => [path, row?.order, choices, !slider].join();

  /**
   * In order, so that Save comes after the change that was just typed.
   * @param {() => Promise<unknown>} step
   */
  function enqueue(step) {
    queue = queue.then(() => say(message, "")).then(step).then(draw, console.error);
  }

  /** Does not hold the queue, since it waits for the runs to take the values. */
  async function startSaving() {
    const refused = latest.panel.fields.find((field) => controls.get(keyOf(field))?.isRefused());
    if (refused) return say(message, `Not saved: \`${refused.path}\` has a value that was refused.`);
    isSaving = true;
    void post({ action: "save" }).then(({ refusal }) => {
      isSaving = false;
      say(message, refusal && `Not saved: ${refusal}`);
      draw();
    });
  }

  async function resetAll() {
    const { refusal, version } = await post({ action: "reset" });
    if (refusal) say(message, refusal);
    else controls.forEach((control) => control.reset(version));
  }

  /**
   * @param {Parameters<Post>[0]} action
   * @param {Partial<HTMLButtonElement>} properties
   */
  function button(action, properties) {
    return element("button", { ...properties, onclick: () => enqueue(async () => say(message, (await post(action)).refusal)) });
  }

  /** @param {Field[]} all */
  function arrange(all) {
    // A row's controls are made anew when the rows change, so the focus goes by name.
    const nameOf = (/** @type {Element} */ control) => control.ariaLabel ? `label ${control.ariaLabel}` : control.getAttribute("name");
    const focused = document.activeElement && nameOf(document.activeElement);
    controls = new Map(all.map((field) => [keyOf(field), controls.get(keyOf(field)) ?? createField(field, enqueue, post, draw)]));
    /** @type {Map<string, HTMLElement>} */
    const groups = new Map();
    const last = new Map(all.map((field) => [field.row?.list, field]));
    fields.replaceChildren();
    for (const field of all) {
      const control = controls.get(keyOf(field))?.node ?? "";
      if (!field.row) {
        fields.append(control);
        continue;
      }
      const { list, index, count, order } = field.row;
      const path = `${list}.${index}`;
      if (!groups.has(path)) {
        const look = { textContent: "Remove", ariaLabel: `Remove ${path}`, disabled: count === 1 };
        const remove = button({ action: "remove", path: list, row: index, order }, look);
        const heading = element("div", { className: "heading" }, element("code", {}, path), remove);
        groups.set(path, fields.appendChild(element("div", { className: "row", role: "group", ariaLabel: path }, heading)));
      }
      groups.get(path)?.append(control);
      if (last.get(list) === field) {
        const look = { className: "add", textContent: "Add a row", ariaLabel: `Add a row to ${list}` };
        fields.append(button({ action: "add", path: list, order }, look));
      }
    }
    const candidates = /** @type {HTMLElement[]} */ ([...fields.querySelectorAll("input, select, button")]);
    candidates.find((control) => nameOf(control) === focused)?.focus({ preventScroll: true });
  }

  function draw() {
    const { panel, version, is_unsaved } = latest;
    if (panel.fields.map(keyOf).join() !== [...controls.keys()].join()) arrange(panel.fields);
    for (const field of panel.fields) controls.get(keyOf(field))?.show(field, version);
    if (shownConflicts !== JSON.stringify(panel.conflicts)) {
      shownConflicts = JSON.stringify(panel.conflicts);
      conflicts.replaceChildren();
      for (const conflict of panel.conflicts) {
        say(conflicts.appendChild(element("p", { className: "refusal" })), `${conflict.message}. Set it again, or:`);
        conflicts.append(button({ action: "reset", only: conflict.path }, { className: "wide", textContent: "Keep the file’s value" }));
      }
    }
    reset.disabled = !is_unsaved && ![...controls.values()].some((control) => control.isTyped());
    save.disabled = reset.disabled || isSaving;
    say(save, isSaving ? "Saving…" : "Save");
    node.hidden = !controls.size && !is_unsaved;
    document.body.classList.toggle("_with-panel", drawer.open && !node.hidden);
  }

  return {
    node,
    /** While params.toml cannot be read, the last fields stay. @type {(state: State) => void} */
    show({ panel, version, is_unsaved }) {
      latest = { panel: panel ?? latest.panel, version, is_unsaved };
      draw();
    },
  };
}
