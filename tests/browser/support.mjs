import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = process.env.DERS ?? join(root, "target/debug/ders");

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export function ders(course, ...args) {
  return execFileSync(binary, ["-C", course, ...args], { encoding: "utf8", stdio: "pipe" });
}

/** A scratch copy of the repository's lessons. */
export function copyOfCourse() {
  const course = mkdtempSync(join(tmpdir(), "ders-"));
  process.on("exit", () => rmSync(course, { recursive: true, force: true }));
  cpSync(join(root, "lessons"), join(course, "lessons"), { recursive: true });
  return course;
}

export async function serve(course) {
  const server = spawn(binary, ["-C", course, "serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(server.stdout, "data");
  return { url: String(line).match(/http:\S+/)[0], stop: () => server.kill() };
}

/** As most editors save. */
export function saveByRename(path, change) {
  writeFileSync(`${path}.tmp`, change(readFileSync(path, "utf8")));
  renameSync(`${path}.tmp`, path);
}
