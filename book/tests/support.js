// What every test of the built book needs. Build it first, with its live figures: `cargo learn book --no-open`.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

export const root = new URL("../book/", import.meta.url);
const pages = readdirSync(root, { recursive: true }).filter((file) => file.endsWith(".html"));
export const chapters = pages.filter((file) => !["404.html", "toc.html", "print.html"].includes(file));

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
after(() => browser.close());

/** A tab that fails its test on any error, and on any request that leaves the book. */
export async function tab(t, options = {}, base = root.href) {
  const page = await browser.newPage({ viewport: { width: 380, height: 800 }, ...options });
  const faults = [];
  const fault = (text) => faults.push(`${page.url()}: ${text}`);
  page.on("console", (message) => message.type() === "error" && fault(message.text()));
  page.on("pageerror", fault);
  page.on("request", (request) => request.url().startsWith(base) || fault(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}
