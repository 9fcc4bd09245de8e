// Reading the book on a phone and on a desktop, by touch and by keyboard, in each theme.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";

import axe from "axe-core";

import { chapters, root, tab } from "./support.js";

const PHONE = 390;
const DESKTOP = 1280;
const THEMES = ["light", "rust", "coal", "navy", "ayu"];
const CHAPTER = "2-jobs-simd/jobs03_rules.html";
const filePages = chapters.filter((file) => file.startsWith("files"));

async function open(t, width, file, base = root) {
  const options = { viewport: { width, height: 800 }, hasTouch: width === PHONE, reducedMotion: "reduce" };
  const page = await tab(t, options, base.href);
  await page.addInitScript(() => (window.print = () => {}));
  await page.goto(new URL(file, base).href);
  await settle(page);
  return page;
}

/** Opens every fold, and waits until the layout has stopped changing. */
const settle = (page) =>
  page.evaluate(async () => {
    document.querySelectorAll("details").forEach((fold) => (fold.open = true));
    await new Promise(requestAnimationFrame);
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });

const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

/** In the page: whatever is hidden, chopped or unmarked. */
function layoutFaults(listingsMayScroll) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const overflows = (box) => box.scrollWidth > box.clientWidth;
  const sign = (element) => getComputedStyle(element, "::before").content;
  const faults = [];
  const fault = (what, element) => faults.push(`${what}: ${element.textContent.trim().slice(0, 60)}`);

  // One range for all words: each range that exists slows down every later change to the page.
  const range = new Range();
  for (const box of all("main .table-wrapper")) {
    if (overflows(box)) fault("a table hides columns", box);
    const headings = [...box.querySelectorAll("th")];
    for (const cell of box.querySelectorAll("td")) {
      const heading = headings[cell.cellIndex];
      const name = heading.textContent.trim();
      if (name && !heading.checkVisibility() && !sign(cell).includes(name)) fault("a cell has no heading", cell);
    }
    const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode;
      // A line of prose may end at a hyphen. A line of code may end only at a space.
      for (const word of text.data.matchAll(text.parentElement.closest("code") ? /\S+/g : /\w+/g)) {
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        if (range.getClientRects().length > 1) faults.push(`a word is chopped: ${word[0]}`);
      }
    }
  }
  for (const code of all("main pre > code").filter(overflows)) {
    const saysSo = sign(code.parentElement).includes("Scroll") && code.tabIndex === 0;
    if (!listingsMayScroll || !saysSo) fault("a listing is clipped", code);
  }
  for (const link of all("main p a")) {
    if (getComputedStyle(link).textDecorationLine !== "underline") fault("only colour marks a link", link);
  }
  for (const picture of all("main img")) {
    if (!picture.closest("button.enlarge")) faults.push(`cannot be enlarged: ${picture.src}`);
  }
  return faults;
}

/** In the page: keeps a few words of each kind of text, because axe is slow. Returns how many kinds there are. */
function keepOneOfEachKind() {
  const roots = [...document.querySelectorAll("main, .sidebar")];
  const backgroundOf = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? backgroundOf(element.parentElement) : colour;
  };
  const samples = new Map();
  for (const element of roots.flatMap((root) => [...root.querySelectorAll("*")])) {
    const text = [...element.childNodes].find((node) => node instanceof Text && /\w\w/.test(node.data));
    if (!text) continue;
    const isInFirstCell = element.closest("td:first-child") !== null;
    const kind = [element.localName, element.classList, getComputedStyle(element).color, backgroundOf(element), isInFirstCell].join();
    if (!samples.has(kind)) samples.set(kind, text);
  }

  const texts = [...samples.values()];
  const prune = (node) => {
    if (texts.includes(node)) node.data = node.data.trim().slice(0, 20);
    else if (texts.some((text) => node.contains(text))) [...node.childNodes].forEach(prune);
    // Removing a row or a cell would change the colours of the others.
    else if (node instanceof Element && node.matches("tr, td")) node.replaceChildren();
    else node.remove();
  };
  roots.forEach(prune);
  return samples.size;
}

/** In the page: the text that axe finds too faint, and any icon of the menu bar below 3:1. */
async function contrastFaults() {
  const { violations, passes } = await window.axe.run({ runOnly: ["color-contrast"], resultTypes: ["violations"] });
  if (!passes.some((rule) => rule.id === "color-contrast")) return ["axe measured nothing"];
  const faults = violations.flatMap((rule) => rule.nodes.map((node) => `${node.html.slice(0, 80)}: ${node.failureSummary}`));

  const { Color, getContrast } = window.axe.commons.color;
  const colour = (element, property) => new Color().parseString(getComputedStyle(element)[property]);
  const background = colour(document.documentElement, "backgroundColor");
  for (const icon of document.querySelectorAll(".menu-bar .fa-svg")) {
    if (getContrast(background, colour(icon, "color")) < 3) faults.push(`the icon "${icon.parentElement.title}"`);
  }
  return faults;
}

async function chooseTheme(page, theme) {
  await page.locator("#mdbook-theme-toggle").press("Enter");
  await page.locator(`#mdbook-theme-${theme}`).press("Enter");
  await page.locator("main").dispatchEvent("click");
  // The sheet for code is loaded when it is chosen.
  await page.waitForFunction(() => [...document.querySelectorAll("link[rel=stylesheet]")].every((link) => link.disabled || link.sheet));
  await page.evaluate(() => document.getAnimations().forEach((fade) => fade instanceof CSSTransition && fade.finish()));
}

// The page for printing holds every chapter.
test("the whole book", async (t) => {
  const page = await open(t, PHONE, "print.html");
  const resize = async (width) => {
    await page.setViewportSize({ width, height: 800 });
    await settle(page);
  };
  const faultsInEachTheme = async () => {
    const faults = [];
    for (const theme of THEMES) {
      await chooseTheme(page, theme);
      faults.push(...(await page.evaluate(contrastFaults)).map((fault) => `${theme}: ${fault}`));
    }
    return faults;
  };

  for (const width of [PHONE, DESKTOP]) {
    await t.test(`hides and chops nothing at ${width} px`, async () => {
      await resize(width);
      assert.ok(await page.evaluate(() => document.querySelectorAll("main table").length > 100));
      assert.deepEqual(await page.evaluate(layoutFaults, width === PHONE), []);
      const stacked = await page.evaluate(() => document.querySelectorAll(".stacked").length);
      assert.equal(stacked > 0, width === PHONE, "only a phone needs stacked tables");
    });
  }

  assert.ok((await page.evaluate(keepOneOfEachKind)) > 50);
  await page.evaluate(axe.source);

  await t.test(`has enough contrast at ${PHONE} px, with its tables stacked`, async () => {
    await resize(PHONE);
    await page.evaluate(() => document.querySelectorAll(".table-wrapper").forEach((box) => box.classList.add("stacked")));
    assert.deepEqual(await faultsInEachTheme(), []);
  });

  await t.test(`has enough contrast at ${DESKTOP} px, with its sidebar open`, async () => {
    await page.locator("#mdbook-sidebar-toggle").click();
    await resize(DESKTOP);
    assert.deepEqual(await faultsInEachTheme(), []);
  });
});

for (const width of [PHONE, DESKTOP]) {
  test(`at ${width} px, a chapter`, async (t) => {
    const page = await open(t, width, CHAPTER);
    const press = (key) => page.keyboard.press(key);
    const sidebarButton = page.getByRole("button", { name: "Toggle Table of Contents" });

    await t.test("starts with a link that skips to its text", async () => {
      await press("Tab");
      assert.ok(await hasFocus(page.getByRole("link", { name: "Skip to the text" })));
      await press("Enter");
      await press("Tab");
      assert.ok(await hasFocus(page.locator("main h1 a")));
    });

    await t.test("opens and closes its sidebar by keyboard", async () => {
      await page.getByRole("link", { name: "Skip to the menu bar" }).press("Enter");
      assert.ok(await hasFocus(sidebarButton));
      const entry = page.locator("#mdbook-sidebar a.active");
      for (const key of ["Enter", "Space"]) {
        const wasOpen = await entry.isVisible();
        await press(key);
        await entry.waitFor({ state: wasOpen ? "hidden" : "visible" });
        if (!wasOpen) {
          assert.ok(await hasFocus(entry));
          await press("Escape");
        }
        assert.ok(await hasFocus(sidebarButton));
      }
    });

    await t.test("enlarges a diagram by pointer and by keyboard", async () => {
      const button = page.locator(".enlarge:has(img[src$='.svg'])").first();
      const picture = page.getByRole("dialog").getByRole("img");
      await (width === PHONE ? button.tap() : button.click());
      const scale = await picture.evaluate((picture) => picture.width / picture.naturalWidth);
      assert.ok(12 * scale >= 14, "a label of 12 units is at least 14 px high");
      await page.getByRole("button", { name: "Close" }).click();
      await picture.waitFor({ state: "detached" });

      await button.press("Enter");
      await press("ArrowRight");
      if (width === PHONE) await page.waitForFunction(() => document.querySelector("dialog .view").scrollLeft > 0);
      await press("Escape");
      await picture.waitFor({ state: "detached" });
      assert.ok(await hasFocus(button));
    });

    await t.test("lets the keyboard reach a listing's Copy button", async () => {
      const copy = page.getByRole("button", { name: "Copy to clipboard" }).first();
      await copy.press("ArrowRight");
      await settle(page);
      assert.ok(await hasFocus(copy));
    });

    await t.test("links to a file's page, which has the chosen theme", async () => {
      const colours = () =>
        page.evaluate(() => ["html", "pre code", "pre .hljs-keyword"].map((selector) => {
          const style = getComputedStyle(document.querySelector(selector));
          return [style.color, style.backgroundColor];
        }));
      for (const theme of width === PHONE ? ["rust", "navy"] : ["coal", "ayu", "light"]) {
        await chooseTheme(page, theme);
        const inChapter = await colours();
        await page.getByRole("link", { name: "jobs03_rules.rs" }).first().press("Enter");
        await page.waitForURL(/files/);
        await settle(page);
        assert.deepEqual(await colours(), inChapter, theme);
        assert.deepEqual(await page.evaluate(layoutFaults, width === PHONE), []);
        await page.getByRole("link").press("Enter");
        await page.waitForURL(new URL(CHAPTER, root).href);
      }
    });
  });
}

test("a wide listing scrolls by arrow key and by swipe, and nothing else moves", async (t) => {
  const page = await open(t, PHONE, CHAPTER);
  const listing = page.locator(".scrolls > code").first();
  const element = await listing.elementHandle();
  await listing.press("ArrowRight");
  await page.waitForFunction((code) => code.scrollLeft > 0, element);

  // mdBook acts on a swipe of 150 px that starts near the left edge, and takes under 250 ms.
  await listing.evaluate((target) => {
    for (const [type, clientX] of [["touchstart", 40], ["touchmove", 240]]) {
      const touches = [new Touch({ identifier: 0, target, clientX })];
      target.dispatchEvent(new TouchEvent(type, { touches, bubbles: true }));
    }
  });
  assert.equal(await page.locator("#mdbook-sidebar-toggle").getAttribute("aria-expanded"), "false");
  assert.ok(page.url().endsWith(CHAPTER));

  await page.locator("main h1 a").press("ArrowRight");
  await page.waitForURL((url) => !url.href.endsWith(CHAPTER));
});

test("the search box and its results have enough contrast in each theme", async (t) => {
  const page = await open(t, PHONE, "index.html?search=prefetcher");
  await page.waitForSelector("#mdbook-searchresults a");
  await page.evaluate(axe.source);
  await page.locator("main").evaluate((main) => main.replaceChildren());
  for (const theme of THEMES) {
    await chooseTheme(page, theme);
    assert.ok(await page.locator("#mdbook-searchresults a").first().isVisible());
    assert.deepEqual(await page.evaluate(contrastFaults), [], theme);
  }
});

test("no file's page shows the marks of the book's listings", () => {
  assert.ok(filePages.length > 80);
  assert.deepEqual(filePages.filter((file) => readFileSync(new URL(file, root), "utf8").includes("ANCHOR")), []);
});

test("only a book that knows its repository gives commands for getting the course", async (t) => {
  const address = "https://example.org/some_one/dot-lings";
  const folder = mkdtempSync(join(tmpdir(), "hosted-"));
  t.after(() => rmSync(folder, { recursive: true }));

  // A book of three pages is quick to build. The search needs the glossary.
  const course = fileURLToPath(new URL("../..", import.meta.url));
  const source = join(course, "book");
  const generated = [join(source, "book"), join(source, "node_modules")];
  cpSync(source, folder, { recursive: true, filter: (path) => !generated.includes(path) });
  const pages = ["index.md", "appendix/install.md", "appendix/glossary.md"];
  writeFileSync(join(folder, "src/SUMMARY.md"), pages.map((page) => `[${page}](${page})\n`).join(""));

  // `cargo learn book` has left the builder here.
  const builder = resolve(course, process.env.CARGO_TARGET_DIR ?? "target", "course/debug/dotlings-book");
  await promisify(execFile)(builder, [folder], {
    env: { ...process.env, MDBOOK_OUTPUT__HTML__GIT_REPOSITORY_URL: address },
  });

  const hosted = pathToFileURL(`${folder}/book/`);
  const clone = `git clone ${address} dotlings\ncd dotlings\n`;
  for (const [width, file, commands] of [
    [PHONE, "index.html", [`${clone}cargo run\n`]],
    [DESKTOP, "appendix/install.html", [clone, `cargo install --locked --git ${address} dotlings\ndotlings init dotlings\ncd dotlings\n`]],
  ]) {
    const page = await open(t, width, file, hosted);
    assert.deepEqual(await page.locator("pre code", { hasText: address }).allTextContents(), commands);

    const local = await open(t, width, file);
    const text = await local.locator("main").innerText();
    assert.match(text, /you already have it|this copy of the book does not have/);
    assert.doesNotMatch(text, /\bURL\b|\{\{|-->/);
  }
});
