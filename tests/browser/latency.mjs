// For `cargo bench`: the time from saving a lesson of the given course until its open page shows the change.
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { launch, saveByRename, serve } from "./support.mjs";

const SAVES = 21;
const course = process.argv[2];
const [server, browser] = await Promise.all([serve(course), launch()]);
const page = await browser.newPage();
await page.goto(`${server.url}ders-1.html`);

async function median(file, change) {
  const times = [];
  for (let save = 0; save < SAVES; save += 1) {
    await pause(250);
    await page.evaluate(() => {
      window.updated = new Promise((resolve) => {
        // The swap has forced a layout by the time that the next task runs.
        document.addEventListener("ders:update", () => setTimeout(() => resolve(Date.now())), { once: true });
      });
    });
    const saved = Date.now();
    saveByRename(join(course, "lessons/ders-1", file), (text) => change(text, save));
    times.push((await page.evaluate(() => window.updated)) - saved);
  }
  return times.sort((a, b) => a - b)[(SAVES - 1) / 2];
}

const prose = await median("lesson.md", (text) => `${text}Bir cümle daha.\n`);
const parameter = await median("params.toml", (text, save) => text.replace(/seed = \d+/, `seed = ${save}`));
console.log(`${prose} ms for prose, ${parameter} ms for a parameter`);
await browser.close();
server.stop();
