// Scores the book's quizzes. crates/dotlings-book/src/quiz/markup.rs writes the elements that this
// file starts from.

"use strict";

/**
 * How many tries the reader has made at one quiz. The count stops at the first right one.
 * @typedef {{tries: number, solved: boolean}} QuizResult
 */

(() => {
  /** Each quiz has its own key, so two tabs cannot overwrite each other's results. */
  const KEY_PREFIX = "dotlings-v1-";
  const NOT_SAVED = "This browser does not let the book save results, so they last only until you leave this page.";
  /** @type {QuizResult} */
  const UNTRIED = { tries: 0, solved: false };
  /** @type {Map<string, QuizResult>} The results that the browser refused to store. */
  const unsaved = new Map();

  /**
   * @param {string} id
   * @returns {QuizResult}
   */
  function load(id) {
    try {
      const { tries, solved } = unsaved.get(id) ?? JSON.parse(localStorage.getItem(KEY_PREFIX + id) ?? "{}");
      return Number.isSafeInteger(tries) && tries > 0 && typeof solved === "boolean" ? { tries, solved } : UNTRIED;
    } catch {
      // The storage is switched off, or this result is damaged.
      return UNTRIED;
    }
  }

  /**
   * @param {string} id
   * @param {QuizResult} result
   */
  function save(id, result) {
    try {
      if (result.tries === 0) localStorage.removeItem(KEY_PREFIX + id);
      else localStorage.setItem(KEY_PREFIX + id, JSON.stringify(result));
      unsaved.delete(id);
    } catch {
      unsaved.set(id, result);
    }
  }

  /** @param {QuizResult} result */
  const scores = ({ tries, solved }) => solved && tries === 1;

  /** @param {QuizResult} result */
  function describe({ tries, solved }) {
    if (tries === 0) return "Only your first try counts for your score.";
    if (!solved) return `You have made ${tries} ${tries === 1 ? "try" : "tries"}, and have not found the answer yet.`;
    return tries === 1 ? "You were right on your first try." : `You found the answer on try ${tries}.`;
  }

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
   * @param {(Node | string)[]} children
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  /**
   * @param {ParentNode} parent
   * @param {string} selector
   * @returns {HTMLElement[]}
   */
  const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));

  /** @param {Node} node */
  const copy = (node) => node.cloneNode(true);

  /**
   * Turns a quiz's list of choices into a form.
   * @param {HTMLElement} quiz
   * @returns {() => void} Shows the stored result again.
   */
  function setUpQuiz(quiz) {
    const [list] = all(quiz, ".choices");
    const [fold] = all(quiz, ":scope > details");
    const [sections] = all(fold, ".sections");
    const reasons = all(fold, ".reasons li > span");
    const choices = all(list, "li > span").map((text, index) => {
      const radio = element("input", { type: "radio", name: "choice" });
      const letter = element("b", {}, `${"ABCD"[index]}. `);
      return { radio, label: element("label", {}, radio, letter, text) };
    });
    const legend = element("legend", {}, "Choose one answer");
    const fieldset = element("fieldset", {}, legend, ...choices.map(({ label }) => label));
    fieldset.setAttribute("aria-describedby", `${quiz.id}-question`);
    const record = element("span", { className: "record" });
    const actions = element("p", { className: "actions" }, element("button", {}, "Check my answer"), record);
    const feedback = element("div", { className: "feedback", role: "status" });
    const form = element("form", {}, fieldset, actions, feedback);
    list.replaceWith(form);

    function clearFeedback() {
      delete form.dataset.verdict;
      feedback.replaceChildren();
    }

    function refresh() {
      const result = load(quiz.id);
      record.textContent = describe(result);
      fold.hidden = result.tries === 0;
      if (fold.hidden && form.dataset.verdict) {
        form.reset();
        clearFeedback();
      }
      if (fold.hidden) fold.removeAttribute("open");
    }

    /** @param {HTMLElement} reason The chosen choice's entry in the fold. */
    function commit(reason) {
      const isRight = reason.matches(".correct");
      const { tries, solved } = load(quiz.id);
      if (!solved) save(quiz.id, { tries: tries + 1, solved: isRight });
      form.dataset.verdict = isRight ? "right" : "wrong";
      const verdict = element("strong", {}, isRight ? "That is right. " : "That is not right. ");
      const next = isRight ? "" : " Then choose again, or open the answer below.";
      feedback.replaceChildren(
        element("p", {}, verdict, isRight ? "The answer below explains why." : copy(reason)),
        element("p", {}, isRight ? "Read more: " : "Read again: ", copy(sections), ".", next),
        ...(unsaved.has(quiz.id) ? [element("p", {}, NOT_SAVED)] : []),
      );
      if (isRight) fold.setAttribute("open", "");
      refreshAll();
    }

    form.addEventListener("change", clearFeedback);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const chosen = choices.findIndex(({ radio }) => radio.checked);
      if (chosen < 0) feedback.replaceChildren(element("p", {}, "Choose an answer first."));
      // A second press with the same choice is not another try.
      else if (!form.dataset.verdict) commit(reasons[chosen]);
    });
    return refresh;
  }

  /**
   * Turns a lesson's hidden list of quizzes into its score.
   * @param {HTMLElement} score
   * @returns {() => void} Shows the stored results again.
   */
  function setUpScore(score) {
    const quizzes = all(score, "[data-quiz]").map((entry) => {
      const [link, sections] = entry.children;
      return { id: entry.dataset.quiz ?? "", link, sections };
    });
    const total = element("p", { role: "status", tabIndex: -1 });
    const revisit = element("div", { className: "revisit" });
    const summary = element("summary");
    const remaining = element("ul");
    const untried = element("details", {}, summary, remaining);
    const restart = element("button", {}, "Start this lesson's quizzes again");
    score.replaceChildren(total, revisit, untried, restart);

    restart.addEventListener("click", () => {
      if (!confirm("Erase your quiz results for this lesson? Other lessons keep theirs.")) return;
      for (const { id } of quizzes) save(id, UNTRIED);
      // The button is about to be hidden.
      total.focus();
      refreshAll();
    });

    let shown = "";
    return () => {
      const results = quizzes.map((quiz) => ({ ...quiz, ...load(quiz.id) }));
      // Replacing the links would take the keyboard's focus from them.
      if (shown === JSON.stringify(results)) return;
      shown = JSON.stringify(results);

      const tried = results.filter(({ tries }) => tries > 0);
      const missed = tried.filter((result) => !scores(result));
      const right = element("strong", {}, `Your score is ${tried.length - missed.length} out of ${tried.length}. `);
      const progress = `You have answered ${tried.length} of this lesson's ${quizzes.length} quizzes.`;
      total.replaceChildren(...(tried.length > 0 ? [right, progress, " Only first tries count."] : [progress]));

      const items = missed.map((result) => {
        const advice = element("div", {}, describe(result), " Read again: ", copy(result.sections), ".");
        return element("li", {}, copy(result.link), advice);
      });
      revisit.replaceChildren(element("h3", {}, "What to revisit"), element("ul", {}, ...items));
      revisit.hidden = missed.length === 0;

      const rest = results.filter(({ tries }) => tries === 0);
      summary.textContent = `Quizzes that you have not answered (${rest.length})`;
      remaining.replaceChildren(...rest.map(({ link }) => element("li", {}, copy(link))));
      untried.hidden = rest.length === 0;
      restart.hidden = tried.length === 0;
    };
  }

  // On paper, a quiz is a list of choices.
  if (location.pathname.endsWith("/print.html")) return;
  const refreshers = [...all(document, ".quiz[id]").map(setUpQuiz), ...all(document, ".score").map(setUpScore)];

  function refreshAll() {
    for (const refresh of refreshers) refresh();
  }

  refreshAll();
  // The results can change in another tab, or on a page that the reader comes back from.
  addEventListener("storage", refreshAll);
  addEventListener("pageshow", refreshAll);
})();
