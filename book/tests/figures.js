// The live figures, on a phone and on a desktop.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";

import { chapters, root, tab } from "./support.js";

const SCREENS = [
  { viewport: { width: 390, height: 800 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
  { viewport: { width: 1280, height: 800 } },
];
const texts = chapters.map((file) => [file, readFileSync(new URL(file, root), "utf8")]);
const pageOf = (name) => texts.find(([, text]) => text.includes(`data-figure="${name}"`))[0];

/** A figure as its reader uses it: by finger on a phone, and by mouse on a desktop. */
class Reader {
  constructor(page, screen) {
    this.page = page;
    this.screen = screen;
    this.box = page.locator(".live");
    this.canvas = this.box.locator("canvas");
  }

  async open(name) {
    await this.page.goto(new URL(pageOf(name), root).href);
    await this.canvas.waitFor();
  }

  control(name) {
    return this.box.locator(`[name="${name}"]`);
  }

  /** The status, once the figure has had a frame to change in. */
  status() {
    return this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return document.querySelector(".live .status").textContent;
    });
  }

  /** The status and a checksum of the picture. */
  async look() {
    const status = await this.status();
    const checksum = await this.page.evaluate(() => {
      const canvas = document.querySelector(".live canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0);
    });
    return `${status} ${checksum}`;
  }

  push(target, options) {
    return this.screen.hasTouch ? target.tap(options) : target.click(options);
  }

  press(name) {
    return this.push(this.box.getByRole("button", { name, exact: true }));
  }

  /** Types into a box, and presses Enter. */
  async enter(label, text) {
    await this.box.getByLabel(label, { exact: true }).fill(text);
    await this.page.keyboard.press("Enter");
    return this.status();
  }

  /** The message beside the box with this label. */
  async refusal(label) {
    const id = await this.box.getByLabel(label, { exact: true }).getAttribute("aria-describedby");
    return this.box.locator(`#${id}`).textContent();
  }

  /** One quick stroke between two points of the canvas. Returns the status before the pointer lifts. */
  async drag(...points) {
    await this.canvas.evaluate((canvas) => canvas.scrollIntoView({ block: "center" }));
    const corner = await this.canvas.boundingBox();
    const [from, to] = points.map(([x, y]) => ({ x: corner.x + x, y: corner.y + y }));
    let status;
    if (this.screen.hasTouch) {
      const device = await this.page.context().newCDPSession(this.page);
      const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", from);
      await touch("touchMove", to);
      status = await this.status();
      await touch("touchEnd");
    } else {
      await this.page.mouse.move(from.x, from.y);
      await this.page.mouse.down();
      await this.page.mouse.move(to.x, to.y);
      status = await this.status();
      await this.page.mouse.up();
      await this.page.mouse.move(0, 0);
    }
    assert.deepEqual(await this.canvas.boundingBox(), corner, "the page scrolled, or its sidebar opened");
    return status;
  }
}

/** For each figure: whether it agrees with its page, and answers the page's question. */
const QUESTIONS = {
  async archetypes(reader) {
    await reader.control("Entity").selectOption("E");
    assert.match(await reader.status(), /^E is in row 0 of the table for Pos \+ Health/);
    await reader.push(reader.control("has a velocity"));
    await reader.control("Entity").selectOption("A");
    assert.match(await reader.status(), /^A is in row 0 /, "the last row fills the hole");
    for (let press = 0; press < 2; press++) {
      const before = await reader.look();
      await reader.press("Step");
      assert.notEqual(await reader.look(), before);
    }
  },

  async chunk(reader) {
    assert.match(await reader.enter("Extra bytes, as a number", "99"), /^Capacity: 128\./);
    assert.match(await reader.enter("Extra bytes, as a number", "100"), /^Capacity: 12[0-7]\./);
    await reader.control("Example").selectOption("ship with a trail");
    assert.match(await reader.status(), /^Capacity: 73\..* 220 bytes/);
    const fat = "Pos:float3, Vel:12, Accel:12, 4, 4, 4, <b>Cold</b>:128";
    assert.match(await reader.enter("Components", fat), /^Capacity: 87\. Components: 7\..* 184 bytes.*\n.* 248 of padding/);
    assert.match(await reader.enter("Components", `${fat}, Enemy:0`), /^Capacity: 87\. Components: 8\./);

    const before = await reader.look();
    await reader.enter("Components", "<b>bold</b>");
    assert.match(await reader.refusal("Components"), /"<b>bold<\/b>" is neither a size/);
    await reader.enter("Extra bytes, as a number", "401");
    assert.match(await reader.refusal("Extra bytes, as a number"), /from 0 to 400/);
    assert.equal(await reader.look(), before);
  },

  async life(reader) {
    const soup = await reader.status();
    await reader.control("Rule").fill("");
    await reader.page.keyboard.type("B36/S23");
    assert.equal(await reader.status(), soup, "a rule counts only once it is applied");
    await reader.press("Apply");
    const highLife = soup.replace("B3/", "B36/");
    assert.equal(await reader.status(), highLife);
    assert.equal(await reader.enter("Rule", "B9"), highLife);
    assert.match(await reader.refusal("Rule"), /counts from 0 to 8/);

    await reader.press("Clear");
    await reader.drag([52, 302], [52, 102]);
    await reader.drag([22, 22], [222, 22]);
    assert.match(await reader.status(), /generation 0: 82 alive/, "two lines of 41 cells");
    await reader.push(reader.control("Erase"));
    await reader.drag([22, 22], [222, 22]);
    assert.match(await reader.status(), /generation 0: 41 alive/);
    await reader.press("Step");
    assert.match(await reader.status(), /generation 1: 117 alive/, "three lines of 39 cells");
  },

  async lines(reader) {
    const table = reader.page.locator("table", { hasText: "With cold data: calculated" });
    // On a phone the table is stacked, so a row's visible text has no tabs to split at.
    const cellsOf = (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim()));
    const rows = await table.locator("tbody tr").evaluateAll(cellsOf);
    assert.equal(rows.length, 3);
    for (const [cold, column] of Object.entries({ 0: 1, 128: 3 })) {
      await reader.enter("Cold bytes, as a number", cold);
      for (const row of rows) {
        await reader.control("Layout").selectOption(row[0].toLowerCase());
        const [, lines] = (await reader.status()).match(/loads (\S+) lines per entity/);
        assert.equal(Number(lines), Number(row[column]), `${row[0]}, with ${cold} cold bytes`);
      }
    }
    for (const entities of [1, 2]) {
      await reader.press("Step");
      assert.match(await reader.status(), new RegExp(`Entities: ${entities} of 87\\.`));
    }
  },

  async school(reader) {
    await reader.enter("Fish, as a number", "200");
    const sliders = await reader.box.getByRole("group", { name: "Weights" }).getByRole("slider").all();
    const weights = () => Promise.all(sliders.map((slider) => slider.inputValue()));
    assert.deepEqual(await weights(), ["24", "4", "4"]);
    for (const slider of sliders) await reader.push(slider, { position: { x: 2, y: 8 } });
    await reader.press("Step");
    assert.match(await reader.status(), /Time: 0\.05 s\. Fleeing: 0\./);
    assert.deepEqual(await weights(), ["0", "0", "0"]);

    const middle = (await reader.canvas.boundingBox()).width / 2;
    assert.match(await reader.drag([middle, 340], [middle, 190]), /Fleeing: [1-9]/);
    assert.match(await reader.status(), /Fleeing: 0\./);
  },

  async terrain(reader) {
    const settings = ["Octaves", "Frequency", "Lacunarity", "Persistence"];
    const values = await Promise.all(settings.map((name) => reader.control(name).inputValue()));
    assert.deepEqual(values, ["5", "0.004", "2", "0.5"]);
    const before = await reader.look();
    await reader.push(reader.control("Octaves"), { position: { x: 2, y: 8 } });
    assert.notEqual(await reader.look(), before);
    assert.equal(await reader.box.getByLabel("Octaves, as a number").inputValue(), "1");
  },
};

async function isSharpAndOutlastsAResize(reader) {
  const { page, screen } = reader;
  const [pixels, shown] = await reader.canvas.evaluate((canvas) => [canvas.width, canvas.clientWidth]);
  assert.equal(pixels, shown * (screen.deviceScaleFactor ?? 1));

  const before = await reader.look();
  await page.setViewportSize({ width: 600, height: 800 });
  await page.waitForFunction((pixels) => document.querySelector(".live canvas").width !== pixels, pixels);
  await page.setViewportSize(screen.viewport);
  await page.waitForFunction((pixels) => document.querySelector(".live canvas").width === pixels, pixels);
  assert.equal(await reader.look(), before);
}

describe("the live figures", { concurrency: true }, () => {
  for (const screen of SCREENS) {
    test(`at ${screen.viewport.width} pixels`, { concurrency: 1 }, async (t) => {
      const reader = new Reader(await tab(t, { reducedMotion: "reduce", ...screen }), screen);
      for (const [name, ask] of Object.entries(QUESTIONS)) {
        await t.test(`the ${name} figure agrees with its page, is sharp, and outlasts a resize`, async () => {
          await reader.open(name);
          await ask(reader);
          await isSharpAndOutlastsAResize(reader);
        });
      }
    });
  }
});
