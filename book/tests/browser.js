// The built book in Chromium.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { chapters, root, tab } from "./support.js";

const livePages = chapters.filter((file) => readFileSync(new URL(file, root), "utf8").includes("data-module"));
const pageOf = (figure) => livePages.find((file) => readFileSync(new URL(file, root), "utf8").includes(`data-figure="${figure}"`));

async function openFigure(page, file, base = root) {
  await page.goto(new URL(file, base).href);
  await page.locator(".live canvas").scrollIntoViewIfNeeded();
}

/** What the figure shows, once it has had some frames to change in. */
const look = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    return document.querySelector(".live canvas").toDataURL() + document.querySelector(".status").textContent;
  });

test("every page loads with no error, shows its pictures, and fits a phone", async (t) => {
  const page = await tab(t, { reducedMotion: "reduce" });
  assert.ok(chapters.length > 80);
  const faults = [];
  await page.addInitScript(() => (window.print = () => {}));
  for (const file of [...chapters, "print.html"]) {
    await page.goto(new URL(file, root).href);
    if (livePages.includes(file)) await page.waitForSelector(".live canvas");
    const found = await page.evaluate(() => {
      document.querySelectorAll("details").forEach((fold) => (fold.open = true));
      // Listings and tables scroll inside their own boxes.
      const parts = [...document.querySelectorAll("main *")].filter((part) => !part.parentElement.closest("pre, .table-wrapper"));
      const edge = document.querySelector("main").getBoundingClientRect().right + 1;
      return [
        ...(document.documentElement.scrollWidth > 380 ? ["the page"] : []),
        ...parts.filter((part) => part.getBoundingClientRect().right > edge).map((part) => part.outerHTML.slice(0, 80)),
        ...[...document.images].filter((image) => image.naturalWidth === 0).map((image) => image.src),
      ];
    });
    faults.push(...found.map((what) => `${file}: ${what}`));
  }
  assert.deepEqual(faults, []);
});

test("all six figures are live", () => assert.equal(livePages.length, 6));

/** The controls that do not change a paused picture by themselves. */
const INDIRECT = ["Change them at random", "Generations a second", "Erase", "Reset the weights"];

test("the controls that do not change a paused picture answer the keyboard too", async (t) => {
  const page = await tab(t, { reducedMotion: "reduce" });
  const control = (name) => page.locator(`.live [name="${name}"]`);
  // A frame later, a control shows what the figure has made of the change.
  const press = (name, key) => control(name).press(key).then(() => look(page));

  await openFigure(page, pageOf("archetypes"));
  await press("Change them at random", "Space");
  assert.ok(!(await control("Change them at random").isChecked()));

  await openFigure(page, pageOf("life"));
  await press("Generations a second", "End");
  assert.equal(await page.getByLabel("Generations a second, as a number").inputValue(), "60");
  await press("Erase", "Space");
  assert.ok(await control("Erase").isChecked());

  await openFigure(page, pageOf("school"));
  await press("Weights Cohesion", "End");
  await press("Reset the weights", "Enter");
  assert.equal(await control("Weights Cohesion").inputValue(), "4");
});

for (const file of livePages) {
  test(`each control in ${file} answers the keyboard`, async (t) => {
    const page = await tab(t, { reducedMotion: "reduce" });
    await openFigure(page, file);
    const step = page.getByRole("button", { name: "Step" });
    const takeSteps = () => step.evaluateAll((buttons) => buttons.forEach((button) => Array.from({ length: 3 }, () => button.click())));
    const shown = async (act) => {
      await openFigure(page, file);
      await act();
      const atOnce = await look(page);
      await takeSteps();
      return atOnce + (await look(page));
    };

    // Against the same figure, left alone for the same steps.
    const untouched = await shown(() => {});
    assert.ok(untouched === (await shown(() => {})), "the figure is repeatable");
    const names = await page.locator(".live [name]").evaluateAll((all) => all.map((control) => control.name));
    assert.ok(names.length >= 2);
    for (const name of names.filter((name) => !INDIRECT.includes(name))) {
      const changed = await shown(async () => {
        const control = page.locator(`.live [name="${name}"]`);
        const type = await control.evaluate((control) => control.type);
        const keys = { range: ["End"], "select-one": ["ArrowDown"], text: ["End", "4", "Enter"] }[type] ?? ["Space"];
        for (const key of keys) await control.press(key);
      });
      assert.ok(changed !== untouched, name);
      assert.ok(page.url().endsWith(file), `${name} turned the page`);
    }
  });
}

test("the school flees the pointer, be it the mouse's or the keyboard's", async (t) => {
  const page = await tab(t, { reducedMotion: "reduce" });
  await openFigure(page, pageOf("school"));
  const canvas = page.locator(".live canvas");
  for (const point of [() => canvas.hover(), () => canvas.press("ArrowRight")]) {
    await page.mouse.move(0, 0);
    assert.match(await look(page), /Fleeing: 0\.$/);
    await point();
    assert.match(await look(page), /Fleeing: [1-9]\d+\.$/);
  }
});

test("a click or the space bar draws one cell of Life", async (t) => {
  const page = await tab(t, { reducedMotion: "reduce" });
  await openFigure(page, pageOf("life"));
  await page.getByRole("button", { name: "Clear" }).click();
  await page.locator(".live canvas").click({ position: { x: 20, y: 20 } });
  assert.match(await look(page), /: 1 alive/);
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  assert.match(await look(page), /: 2 alive/);
});

test("a figure moves only in view, unpaused, and where motion is welcome", async (t) => {
  const page = await tab(t);
  const moves = async () => (await look(page)) !== (await look(page));
  await openFigure(page, pageOf("school"));
  assert.ok(await moves());
  await page.setViewportSize({ width: 380, height: 300 });
  await page.locator("main > :last-child").scrollIntoViewIfNeeded();
  assert.ok(!(await moves()), "off screen");
  await page.locator(".live canvas").scrollIntoViewIfNeeded();
  assert.ok(await moves());
  await page.setViewportSize({ width: 380, height: 900 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.ok(!(await moves()), "reduced motion");
  await page.getByRole("button", { name: "Play" }).press("Enter");
  assert.ok(await moves());
  await page.getByRole("button", { name: "Pause" }).press("Enter");
  assert.ok(!(await moves()), "paused");
});

test("from a folder of a static host, figures, links to files and the search all work", async (t) => {
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
  const server = createServer((request, response) => {
    const file = fileURLToPath(new URL(request.url.replace("/course/", "./"), root));
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(file)] ?? "font/woff2" }).end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const base = `http://127.0.0.1:${server.address().port}/course/`;
  const page = await tab(t, {}, base);
  t.after(() => server.close());

  await openFigure(page, pageOf("life"), base);
  await page.getByRole("link", { name: "jobs03_rules.rs" }).click();
  assert.match(await page.locator("pre").textContent(), /^\/\/! jobs03/);
  await page.goto(`${base}index.html?search=prefetcher`);
  await page.waitForSelector("#mdbook-searchresults a");
});
