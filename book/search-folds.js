// Opens the fold that a search result is in. The builder marks the folds that are in the search
// index, and an answer or a solution is never one of those.

"use strict";

addEventListener("load", () => {
  const query = new URLSearchParams(location.search).get("highlight");
  const heading = document.querySelector("main :target");
  if (!query || !heading) return;

  const { tokenizer, trimmer, stopWordFilter, stemmer } = Reflect.get(window, "elasticlunr");
  /**
   * A text's words, as the search compares them.
   * @param {string} text
   * @returns {string[]}
   */
  const stems = (text) => tokenizer(text).map(trimmer).filter(stopWordFilter).map(stemmer);
  const wanted = stems(query);

  /**
   * How many of the reader's words these elements have.
   * @param {Element[]} elements
   */
  function found(elements) {
    const present = stems(elements.map((element) => element.textContent).join(" "));
    return wanted.filter((word) => present.some((stem) => stem.startsWith(word))).length;
  }

  const section = [heading];
  for (let next = heading.nextElementSibling; next && !next.matches("h1, h2, h3"); next = next.nextElementSibling) {
    section.push(next);
  }
  const folds = section.filter((element) => element.matches("details.searchable") && found([element]) > 0);
  for (const fold of folds) fold.setAttribute("open", "");
  const unfolded = section.filter((element) => !element.matches("details"));
  if (found(unfolded) < wanted.length) folds[0]?.scrollIntoView();
});
