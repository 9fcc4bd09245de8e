// The page of a course file has none of mdBook's scripts. This gives it the reader's theme, and highlights its code.

"use strict";

/* global hljs */

{
  /** Each theme's style sheet for code, as mdBook pairs them. */
  const CODE_STYLES = new Map([
    ["light", "highlight"],
    ["rust", "highlight"],
    ["coal", "tomorrow-night"],
    ["navy", "tomorrow-night"],
    ["ayu", "ayu-highlight"],
  ]);

  const chosenTheme = () => {
    try {
      return localStorage.getItem("mdbook-theme") ?? "";
    } catch {
      // The reader's browser forbids storage, so mdBook could not save a choice either.
      return "";
    }
  };

  const chosen = chosenTheme();
  const automatic = matchMedia("(prefers-color-scheme: dark)").matches ? "navy" : "light";
  const theme = CODE_STYLES.has(chosen) ? chosen : automatic;
  document.documentElement.classList.add("js", theme);
  for (const sheet of document.querySelectorAll("link")) {
    if (sheet.dataset.code) sheet.disabled = sheet.dataset.code !== CODE_STYLES.get(theme);
  }

  // @ts-expect-error: mdBook's highlight.js, which defines `hljs`, comes with no types.
  hljs.highlightBlock(document.querySelector("code"));
}
