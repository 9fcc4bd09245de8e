// The book's search, in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";

import { root, tab } from "./support.js";

const RESULTS = "#mdbook-searchresults a";

test("each term of the glossary has its chapter among the first three results", async (t) => {
  const page = await tab(t);
  await page.goto(new URL("appendix/glossary.html?search=cache", root).href);
  await page.waitForSelector(RESULTS);
  const { count, misses } = await page.evaluate((selector) => {
    // Chromium ignores, with a warning, a page that changes its address hundreds of times at once.
    history.replaceState = () => {};
    // Drawing the other results would take most of this test's time.
    window.search.results_options.limit_results = 3;
    const bar = document.getElementById("mdbook-searchbar");
    const terms = [...document.querySelectorAll("main td:first-child")].map((cell) => cell.querySelector("a"));
    const misses = terms.flatMap((term) => {
      // As it is written, and as a reader would type it: without the text in brackets.
      const written = term.textContent.toLowerCase();
      return [...new Set([written, written.replace(/ \(.*/, "")])].filter((query) => {
        bar.value = query;
        bar.dispatchEvent(new KeyboardEvent("keyup"));
        const first = [...document.querySelectorAll(selector)].slice(0, 3);
        return !first.some((result) => result.pathname === term.pathname);
      });
    });
    return { count: terms.length, misses };
  }, RESULTS);
  assert.ok(count > 300);
  assert.deepEqual(misses, []);
});

for (const width of [390, 1280]) {
  test(`at ${width} px, a search needs every word, and opens only the fold that has them`, async (t) => {
    const page = await tab(t, { viewport: { width, height: 800 } });
    await page.goto(new URL("index.html?search=false+sharing", root).href);
    await page.waitForSelector(RESULTS);
    const results = await page.locator(RESULTS).allInnerTexts();
    assert.match(results[0], /^jobs09.* » False sharing$/);
    assert.ok(!results.slice(0, 5).some((result) => result.includes("shared cliff")), results.join("\n"));

    await page.getByRole("searchbox").fill("GraphicsBuffer");
    await page.keyboard.press("End");
    await page.locator(RESULTS, { hasText: "jobs16" }).click();
    await page.waitForSelector("details[open] mark");
    assert.deepEqual(await page.locator("main details[open] summary").allInnerTexts(), ["What Unity calls this"]);
    const { y } = await page.locator("details[open]").boundingBox();
    assert.ok(y >= 0 && y < 700, `the fold is at ${y}`);
  });
}

test("a result never opens an answer or a solution, even if its words are there", async (t) => {
  const page = await tab(t);
  for (const section of ["predict", "when-this-loses"]) {
    await page.goto(new URL(`1-ecs-basics/ecs04_handles.html?highlight=generation%20slot#${section}`, root).href);
    assert.ok((await page.locator("main details:not(.searchable) mark").count()) > 0);
    assert.equal(await page.locator("main details[open]:not(.searchable)").count(), 0);
  }
});
