import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { copyOfCourse, launch, saveByRename, serve, set } from "./support.mjs";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function preview(t) {
  const course = copyOfCourse();
  const [server, page] = await Promise.all([serve(course), browser.newPage()]);
  t.after(() => page.close().then(server.stop));
  await page.goto(`${server.url}kumeleme.html`);
  return { course, page, file: (name) => join(course, "lessons/kumeleme", name) };
}

test("saves by rename update the page in place and keep the scroll position", async (t) => {
  const { page, file } = await preview(t);
  await page.evaluate(() => {
    window.sameDocument = true;
    scrollTo(0, 3000);
  });
  for (const word of ["Elma", "Armut"]) {
    saveByRename(file("lesson.md"), (text) => `${text}\n${word} eklendi.\n`);
    await page.getByText(`${word} eklendi.`).waitFor();
  }
  assert.deepEqual(await page.evaluate(() => [window.sameDocument, scrollY]), [true, 3000]);
});

test("a new line leaves the other blocks alone, and their values still name their lines", async (t) => {
  const { page, file } = await preview(t);
  const lastLine = async () => Number((await page.locator("[data-place]").last().getAttribute("data-place")).split(":")[1]);
  const before = await lastLine();
  await page.evaluate(() => (window.blocks = [...document.querySelectorAll("main > *")]));
  saveByRename(file("lesson.md"), (text) => text.replace(/^## .*\n\n/m, "$&Bir cümle daha.\n"));
  await page.getByText("Bir cümle daha.").waitFor();
  assert.equal(await page.evaluate(() => window.blocks.filter((block) => !block.isConnected).length), 0);
  assert.equal(await lastLine(), before + 1);
});

test("an error stands over the last good page, with its line, until it is fixed", async (t) => {
  const { page, file } = await preview(t);
  saveByRename(file("lesson.md"), (text) => `{{ clustr }}\n${text}`);
  const problems = page.getByRole("region", { name: "Problems" });
  assert.match(await problems.textContent(), /lesson\.md:1.*\{\{ clustr \}\}.*did you mean `cluster`/s);
  assert.ok(await page.getByRole("heading", { name: "Kümeleme" }).isVisible());
  saveByRename(file("lesson.md"), (text) => text.replace("{{ clustr }}\n", ""));
  await problems.waitFor({ state: "hidden" });
});

test("the panel re-renders, marks what moved, and saves with comments kept", async (t) => {
  const { course, page, file } = await preview(t);
  const [params, bars] = [readFileSync(file("params.toml"), "utf8"), page.locator("#yuk tbody tr")];
  await set(page, "cluster.nodes", "5");
  await page.locator("#etiketler figcaption .moved", { hasText: "Beş" }).waitFor();
  assert.equal(await bars.count(), 5);
  assert.ok((await page.locator("#etiketler td .moved").count()) > 0);
  assert.equal(await page.locator("#dugum-sayisi .moved").count(), 0);
  assert.equal(readFileSync(file("params.toml"), "utf8"), params);

  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "Save", disabled: true }).waitFor();
  assert.equal(readFileSync(file("params.toml"), "utf8"), params.replace("nodes = 6", "nodes = 5"));
  assert.equal(existsSync(join(course, "out")), false);
});

test("a broken claim shows at its sentence, and a refused value says why", async (t) => {
  const { page } = await preview(t);
  await set(page, "cluster.nodes", "1");
  const flag = page.locator("mark.broken").first();
  assert.match(await flag.evaluate((mark) => mark.previousSibling.textContent), /karşılaştıralım\.$/);
  await set(page, "cluster.books", "üç bin");
  await page.getByRole("alert").getByText("is not a number").waitFor();
  await page.getByRole("button", { name: "Reset" }).click();
  await flag.waitFor({ state: "detached" });
  assert.equal(await page.locator('[name="cluster.nodes"]').inputValue(), "6");
});

test("a stopped sentence is accepted with a button, which writes the lock", async (t) => {
  const { page, file } = await preview(t);
  const sentence = "Yuva sayısı yalnızca {{ p.nodes * 100 }} olabilirdi; bu oldukça azdır.";
  saveByRename(file("lesson.md"), (text) => `${text}\n## Ek\n\n${sentence}\n`);
  await page.getByText("bu oldukça azdır.").waitFor();
  saveByRename(file("params.toml"), (text) => text.replace("nodes = 6", "nodes = 3"));
  const problems = page.getByRole("region", { name: "Problems" });
  await problems.getByRole("button", { name: /^Accept/ }).click();
  await problems.waitFor({ state: "hidden" });
  assert.match(readFileSync(file("lesson.lock"), "utf8"), /accepted: Yuva sayısı yalnızca 600/);
});

test("pointing at a number shows its expression, raw value and line", async (t) => {
  const { page } = await preview(t);
  await page.locator('[data-expression="p.slots"]').first().hover();
  assert.match(await page.locator(".tooltip").textContent(), /^p\.slots\n= 16384\nlessons\/kumeleme\/lesson\.md:\d+$/);
});

test("a new style sheet applies without a restart", async (t) => {
  const { course, page } = await preview(t);
  mkdirSync(join(course, "templates"));
  writeFileSync(join(course, "templates/custom.css"), "h1 { display: none; }");
  await page.locator("h1").waitFor({ state: "hidden" });
});
