// The preview with a slow program, several tabs and a server that goes away.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { courseOf, ders, launch, saveByRename, says, serve, set, until } from "./support.mjs";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Notes a child's id, and prints its parameters once the gate with its number is open. */
const GATED = `read p; n=$(echo "$p" | tr -cd 0-9)
sleep 600 & echo $! >> ../../../started-$n
until [ -e ../../../gate-$n ]; do sleep 0.02; done; echo "$p"`;
const SLOW = {
  "lessons/a/lesson.md": "{# Adlar #}\n{% set n = m.n %}\n{% component k(x) %}{{ x }}{% endcomponent %}\n# Yavaş\n\nSonuç: {{ n }}\n",
  "lessons/a/params.toml": '[m]\ncommand = ["sh", "m.sh"]\nn = 1\n',
  "lessons/a/m.sh": GATED,
  "lessons/b/lesson.md": "# Hızlı\n\nDeğer: {{ k }}\n",
  "lessons/b/params.toml": "k = 7\n",
  "../gate-1": "",
};

async function preview(t, files) {
  const course = courseOf(files);
  const [server, context] = await Promise.all([serve(course), browser.newContext()]);
  t.after(() => context.close().then(server.stop));
  const started = (n) => join(course, `../started-${n}`);
  return {
    course,
    server,
    edit: (file, from, to) => saveByRename(join(course, file), (text) => text.replace(from, to)),
    release: (n) => writeFileSync(join(course, `../gate-${n}`), ""),
    runs: (n) => (existsSync(started(n)) ? readFileSync(started(n), "utf8").split("\n").filter(Boolean) : []),
    async open(name) {
      const page = await context.newPage();
      await page.goto(`${server.url}${name}.html`);
      return page;
    },
  };
}

const shows = (page, text) => page.locator("main", { hasText: text }).waitFor();
const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

function isAlive(id) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${id}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("of three saves during a slow program the last stays, in two tabs, a hidden one and after a reload", async (t) => {
  const { open, edit, release, runs } = await preview(t, SLOW);
  const [first, second, hidden] = [await open("a"), await open("a"), await open("a")];
  await shows(hidden, "Sonuç: 1");
  await setHidden(hidden, true);
  for (const n of [2, 3, 4]) {
    edit("lessons/a/params.toml", /n = \d/, `n = ${n}`);
    await until(() => runs(n).length);
  }
  await until(() => ![...runs(2), ...runs(3)].some(isAlive), "the outdated runs end, with what they started");
  await Promise.all([says(first, "Computing"), says(second, "Computing")]);
  await shows(await open("b"), "Değer: 7");
  edit("lessons/a/lesson.md", "Sonuç", "Çıktı");
  [4, 3, 2].forEach(release);
  for (const page of [first, second]) await Promise.all([shows(page, "Çıktı: 4"), says(page, "Saved")]);
  await shows(hidden, "Sonuç: 1");
  await setHidden(hidden, false);
  await shows(hidden, "Çıktı: 4");
  assert.equal(runs(4).length, 1);
  await first.reload();
  await shows(first, "Çıktı: 4");
  await until(() => runs(4).length === 2, "a reload repeats a program that declares no inputs");
});

test("a program that is edited while it runs is ended, though no page is open", async (t) => {
  const { open, edit, release, runs } = await preview(t, SLOW);
  edit("lessons/a/params.toml", "n = 1", "n = 2");
  const page = await open("a");
  await says(page, "Computing");
  await until(() => runs(2).length);
  await page.close();
  edit("lessons/a/m.sh", 'done; echo "$p"', `done; echo '{"n": 99}'`);
  await until(() => !isAlive(runs(2)[0]));
  release(2);
  await shows(await open("a"), "Sonuç: 99");
});

test("the outline and the index name every lesson while a program runs", async (t) => {
  const more = { "lessons/c/lesson.md": "---\ntitle: Üçüncü\n---\n\nMetin.\n", "lessons/d/lesson.md": "# {{ ad }} Dersi\n", "lessons/d/params.toml": 'ad = "Van"' };
  const { open, edit, release, runs } = await preview(t, { ...SLOW, ...more });
  edit("lessons/a/params.toml", "n = 1", "n = 2");
  const page = await open("b");
  assert.deepEqual(await page.locator(".outline li").allTextContents(), ["1 Yavaş", "2 Hızlı", "3 Üçüncü", "4 Van Dersi"]);
  assert.deepEqual(runs(2), []);
  const index = await open("index");
  await Promise.all([shows(index, "Yavaş"), says(index, "Computing")]);
  release(2);
  await Promise.all([shows(index, "Sonuç: 2"), says(index, "Saved")]);
});

test("Save waits for a slow program, and is refused if that fails", async (t) => {
  const { course, open, release } = await preview(t, { ...SLOW, "lessons/a/m.sh": `${GATED}; [ $n != 3 ]` });
  const [page, params] = [await open("a"), () => readFileSync(join(course, "lessons/a/params.toml"), "utf8")];
  for (const [n, outcome] of [["2", page.locator("#_status", { hasText: /^Saved/ })], ["3", page.getByText("Not saved")]]) {
    await set(page, "m.n", n);
    await page.getByRole("button", { name: "Save" }).click();
    await Promise.all([page.getByRole("button", { name: "Saving…" }).waitFor(), says(page, "Computing")]);
    release(n);
    await outcome.waitFor();
    assert.match(params(), /n = 2/);
  }
});

test("a stopped server is marked, and the page catches up when it is back", async (t) => {
  const { course, server, open, edit } = await preview(t, SLOW);
  const page = await open("b");
  server.stop();
  await says(page, "Disconnected");
  edit("lessons/b/params.toml", "7", "8");
  t.after((await serve(course, new URL(server.url).port)).stop);
  await Promise.all([shows(page, "Değer: 8"), says(page, "Saved")]);
});

test("a replaced image, a new course title and a page reached with Back are current", async (t) => {
  const image = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`;
  const files = { "lessons/a/lesson.md": "# Bir\n\n![Çizim](çizim.svg)\n", "lessons/a/çizim.svg": image(10), "lessons/course.toml": 'title = "Eski"' };
  const { open, edit } = await preview(t, files);
  const page = await open("a");
  edit("lessons/a/çizim.svg", image(10), image(20));
  await page.waitForFunction(() => document.querySelector("main img").naturalWidth === 20);
  edit("lessons/course.toml", "Eski", "Yeni");
  await page.locator(".bar .course", { hasText: "Yeni" }).click();
  await page.waitForURL(/index/);
  edit("lessons/a/lesson.md", "Bir", "İki");
  await page.goBack();
  await shows(page, "İki");
});

test("a page says when it shows another lesson's unsaved value", async (t) => {
  const like = { "lessons/c/lesson.md": "# Ek\n\nAdet: {{ r.n }}\n", "lessons/c/params.toml": '[r]\nlike = "a.m"\n', "../gate-2": "" };
  const { open } = await preview(t, { ...SLOW, ...like });
  const [base, unrelated, dependent] = [await open("a"), await open("b"), await open("c")];
  await set(base, "m.n", "2");
  await Promise.all([shows(dependent, "Adet: 2"), says(dependent, "Unsaved with values from a"), says(unrelated, /^Saved/)]);
});

test("the passage in view stays when text above it grows", async (t) => {
  const paragraphs = Array.from({ length: 60 }, (_, index) => `Paragraf ${"x".repeat(index + 1)}: {{ k }}.\n\n`);
  const { open, edit } = await preview(t, { "lessons/a/lesson.md": `# Uzun\n\n${paragraphs.join("")}`, "lessons/a/params.toml": "k = 7" });
  const page = await open("a");
  const top = () => page.getByText(`Paragraf ${"x".repeat(30)}:`).evaluate((block) => block.getBoundingClientRect().top);
  await page.evaluate(() => scrollTo(0, 1200));
  const before = await top();
  edit("lessons/a/lesson.md", "\n\n", "\n\nYeni.\n\nDaha yeni.\n\n");
  await shows(page, "Daha yeni.");
  assert.ok(Math.abs((await top()) - before) < 1);
});

/** The same numbers for the same seed. */
function randomFrom(seed) {
  return (below) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) % below;
}

for (const seed of [1, 2, 3]) {
  test(`after random saves and panel changes the page equals a fresh build (seed ${seed})`, async (t) => {
    const random = randomFrom(seed);
    const { course, open, edit } = await preview(t, {
      "lessons/a/lesson.md": "# Deney\n\nSöz a\n\n## Sayılar\n\n{{ m.p.x }}\n\n{{ m.p.y }}\n\n{{ m.code }}\n\n{{ m.data }}\n",
      "lessons/a/params.toml": '[m]\ncommand = ["sh", "m.sh"]\nx = 1 # iks\ny = 1\n',
      "lessons/a/m.sh": `read p; sleep 0.$(( $(echo ${seed} "$p" | cat - m.sh veri | cksum | cut -d' ' -f1) % 4 ))
echo "{\\"p\\": $p, \\"code\\": 1, \\"data\\": $(cat veri)}"`,
      "lessons/a/veri": "1",
    });
    const tabs = [await open("a"), await open("a")];
    const [tab, digit] = [() => tabs[random(2)], () => String(1 + random(4))];
    const press = (page, name) => page.getByRole("button", { name }).evaluateAll((buttons) => buttons[0]?.click());
    const moves = [
      () => edit("lessons/a/params.toml", /x = \d/, `x = ${digit()}`),
      () => edit("lessons/a/m.sh", /": \d/, `": ${digit()}`),
      () => writeFileSync(join(course, "lessons/a/veri"), digit()),
      () => edit("lessons/a/lesson.md", /Söz \w/, `Söz ${"abcd"[random(4)]}`),
      () => set(tab(), "m.x", digit()),
      () => set(tab(), "m.y", digit()),
      () => press(tab(), "Save"),
      () => press(tab(), "Reset"),
    ];
    for (let step = 0; step < 30; step += 1) {
      await moves[random(moves.length)]();
      await pause(random(120));
    }

    const blocks = (page) => page.locator("main > :is(h1, p)").allTextContents();
    const built = await tabs[0].context().newPage();
    let [fresh, shown] = [];
    const isSettled = async () => {
      const settings = [];
      for (const path of ["m.x", "m.y"]) settings.push("--set", `a.${path}=${await tabs[0].locator(`[name="${path}"]`).inputValue()}`);
      ders(course, "build", "--out", join(course, "../out"), ...settings);
      await built.goto(`file://${join(course, "../out/html/a.html")}`);
      const standing = async (page) => [await blocks(page), /saved/i.test(await page.locator("#_status b").textContent())];
      [fresh, shown] = [[await blocks(built), true], await Promise.all(tabs.map(standing))];
      return isDeepStrictEqual(shown, [fresh, fresh]);
    };
    await until(isSettled).finally(() => assert.deepEqual(shown, [fresh, fresh]));
    assert.equal(fresh[0].length, 6);
    assert.match(readFileSync(join(course, "lessons/a/params.toml"), "utf8"), /x = \d # iks\ny = \d\n$/);
  });
}
