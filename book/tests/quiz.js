// The quizzes and the lessons' scores, in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";

import { root, tab } from "./support.js";

const CHAPTER = new URL("1-ecs-basics/ecs04_handles.html", root).href;
const RECAP = new URL("1-ecs-basics/recap.html", root).href;

/** A quiz's parts, and the places of its right choice and of a wrong one. */
async function quizOn(page, index = 0) {
  const quiz = page.locator(".quiz").nth(index);
  const reasons = quiz.locator(".reasons li > span");
  const isRight = await reasons.evaluateAll((all) => all.map((reason) => reason.matches(".correct")));
  const check = quiz.getByRole("button", { name: "Check my answer" });
  /** Answers without a pointer, for tests that are about something else. */
  const answer = (choice) =>
    quiz.evaluate((quiz, choice) => {
      quiz.querySelectorAll("form input")[choice].click();
      quiz.querySelector("form button").click();
    }, choice);
  const right = isRight.indexOf(true);
  const wrong = isRight.indexOf(false);
  return { quiz, reasons, check, answer, right, wrong, status: quiz.getByRole("status"), fold: quiz.locator("details") };
}

const totalOf = (page) => page.locator(".score").getByRole("status").innerText();

for (const width of [390, 1280]) {
  const isPhone = width === 390;
  test(`at ${width} px, a wrong first try is explained, retried, scored and listed to revisit`, async (t) => {
    const page = await tab(t, { viewport: { width, height: 800 }, hasTouch: isPhone });
    const press = (target) => (isPhone ? target.tap() : target.click());
    await page.goto(CHAPTER);
    const { quiz, reasons, check, status, fold, right, wrong } = await quizOn(page);
    const id = await quiz.getAttribute("id");
    await press(check);
    assert.equal(await status.innerText(), "Choose an answer first.");
    assert.ok(await fold.isHidden());

    await press(quiz.locator("form label").nth(wrong));
    await press(check);
    await press(check);
    assert.ok((await status.textContent()).startsWith(`That is not right. ${await reasons.nth(wrong).textContent()}`));
    assert.ok((await fold.isVisible()) && (await reasons.first().isHidden()));
    const section = await status.locator(".sections a").first().evaluate((link) => link.href);

    await page.reload();
    assert.match(await quiz.innerText(), /You have made 1 try,/);
    await press(quiz.locator("form label").nth(right));
    await press(check);
    assert.match(await status.innerText(), /^That is right/);
    assert.ok(await reasons.first().isVisible());

    await page.goto(RECAP);
    const second = await quizOn(page);
    await second.answer(second.right);
    await second.answer(second.wrong);
    assert.match(await totalOf(page), /^Your score is 1 out of 2\. You have answered 2 of/);
    const revisit = page.locator(".revisit li");
    assert.match(await revisit.innerText(), /^ecs04: Handles.*\nYou found the answer on try 2\./);
    assert.equal(await revisit.locator(".sections a").first().evaluate((link) => link.href), section);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await press(revisit.getByRole("link").first());
    await page.waitForURL(`${CHAPTER}#${id}`);
  });
}

test("a quiz works from the keyboard, and has names for a screen reader", async (t) => {
  const page = await tab(t);
  await page.goto(CHAPTER);
  const { quiz, status, right } = await quizOn(page);
  const group = quiz.getByRole("group", { name: "Choose one answer" });
  const question = page.locator(`#${await group.getAttribute("aria-describedby")}`);
  assert.match(await question.innerText(), /\?/);
  await group.getByRole("radio", { name: /^A\. \S/ }).press("Space");
  const keys = ["ArrowRight", "ArrowLeft", ...Array(right).fill("ArrowDown"), "Tab", "Enter"];
  for (const key of keys) await page.keyboard.press(key);
  assert.match(await status.innerText(), /^That is right/);
  assert.equal(page.url(), CHAPTER);
});

test("starting again asks first, and erases only this lesson", async (t) => {
  const page = await tab(t);
  await page.goto(RECAP);
  await page.evaluate(() => localStorage.setItem("dotlings-v1-quiz-of-another-lesson", "kept"));
  const { quiz, answer, right, fold } = await quizOn(page);
  await answer(right);
  const restart = page.getByRole("button", { name: "Start this lesson's quizzes again" });
  page.once("dialog", (dialog) => dialog.dismiss());
  await restart.click();
  assert.match(await totalOf(page), /1 out of 1/);
  page.once("dialog", (dialog) => dialog.accept());
  await restart.click();
  assert.match(await totalOf(page), /^You have answered 0 of/);
  assert.ok((await fold.isHidden()) && (await quiz.locator(":checked").count()) === 0);
  const keys = await page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("dotlings")));
  assert.deepEqual(keys, ["dotlings-v1-quiz-of-another-lesson"]);
});

test("a stored result is read, and a damaged one counts as unanswered", async (t) => {
  const page = await tab(t);
  await page.goto(RECAP);
  const damaged = ["{", "null", "[]", '{"tries":-1,"solved":true}', '{"tries":"<b>","solved":true}', '{"tries":1}'];
  await page.evaluate((values) => {
    const entries = document.querySelectorAll(".quiz");
    values.forEach((value, index) => localStorage.setItem(`dotlings-v1-${entries[index].id}`, value));
  }, [...damaged, '{"tries":1,"solved":true}']);
  await page.reload();
  assert.match(await totalOf(page), /1 out of 1/);
  const { answer, wrong } = await quizOn(page);
  await answer(wrong);
  assert.match(await totalOf(page), /1 out of 2/);
});

test("with no storage, a quiz is scored until the page is left, and says so", async (t) => {
  const page = await tab(t);
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await page.goto(RECAP);
  const { answer, right, status } = await quizOn(page);
  await answer(right);
  assert.match(await status.innerText(), /does not let the book save/);
  assert.match(await totalOf(page), /1 out of 1/);
});

test("with no JavaScript, the choices are unmarked and the fold has the answer", async (t) => {
  const page = await tab(t, { javaScriptEnabled: false });
  await page.goto(CHAPTER);
  const quiz = page.locator(".quiz").first();
  assert.ok((await quiz.locator(".choices li:visible").count()) >= 3);
  assert.equal(await quiz.locator(".choices input, .reasons:visible").count(), 0);
  await quiz.locator("summary").click();
  assert.match(await quiz.locator(".reasons").innerText(), /This is the right choice/);
});

test("the quizzes and the score have AA contrast in every theme", async (t) => {
  const page = await tab(t);
  await page.goto(RECAP);
  for (const [index, choice] of ["right", "wrong"].entries()) {
    const quiz = await quizOn(page, index);
    await quiz.answer(quiz[choice]);
  }
  const faults = await page.evaluate(() => {
    const luminance = (colour) => {
      const channels = colour.match(/[\d.]+/g).map((value) => value / 255);
      const [red, green, blue] = channels.map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    return ["light", "rust", "coal", "navy", "ayu"].flatMap((theme) => {
      document.getElementById(`mdbook-theme-${theme}`).click();
      const background = luminance(getComputedStyle(document.documentElement).backgroundColor);
      const parts = [...document.querySelectorAll(":is(.quiz form, .score) :not(input, code)")];
      const faint = parts.filter((part) => {
        const ratio = luminance(getComputedStyle(part).color) / background;
        return Math.max(ratio, 1 / ratio) < 4.5;
      });
      return [...new Set(faint.map((part) => `${theme}: ${part.localName}`))];
    });
  });
  assert.deepEqual(faults, []);
});
