// What is too wide for the page: a table is stacked, row by row, and a listing says that it scrolls.

"use strict";

{
  /** A cell with more characters than this holds a sentence, and needs a column wide enough for one. */
  const LONGEST_PHRASE = 40;

  /** @param {Element} box */
  const overflows = (box) => box.scrollWidth > box.clientWidth;

  /**
   * Marks the boxes that overflow: at once, and again whenever a width or a font changes.
   * @param {string} selector
   * @param {(box: Element, isTooWide: boolean) => void} mark
   */
  const keepFitted = (selector, mark) => {
    const boxes = [...document.querySelectorAll(selector)];
    /** @type {number[]} */
    let widths = [];

    // All boxes are measured before any is marked, so that the page is laid out once, and not once for each.
    const fit = () => {
      boxes.forEach((box) => mark(box, false));
      widths = boxes.map((box) => box.clientWidth);
      boxes.filter(overflows).forEach((box) => mark(box, true));
    };
    fit();
    document.fonts.addEventListener("loadingdone", fit);

    const observer = new ResizeObserver(() => {
      // An observer must not resize its own boxes before the next frame.
      if (boxes.some((box, index) => box.clientWidth !== widths[index])) requestAnimationFrame(fit);
    });
    boxes.forEach((box) => observer.observe(box));
  };

  /**
   * Marks each word, so that a line does not end inside a name such as `--no-open`.
   * @param {Element} code
   */
  const markWords = (code) => {
    for (const node of [...code.childNodes]) {
      if (!(node instanceof Text)) continue;
      const pieces = node.data.split(/(\s+)/).map((text) => {
        if (text.trim() === "") return text;
        return Object.assign(document.createElement("span"), { className: "word", textContent: text });
      });
      node.replaceWith(...pieces);
    }
  };

  /**
   * Gives each cell its column's heading, which a stacked table shows beside it.
   * @param {HTMLTableElement} table
   */
  const labelCells = (table) => {
    const headings = [...table.querySelectorAll("th")].map((heading) => heading.textContent.trim());
    for (const cell of table.querySelectorAll("td")) {
      const heading = headings[cell.cellIndex];
      if (heading) cell.dataset.heading = heading;
      cell.classList.toggle("sentence", cell.textContent.length > LONGEST_PHRASE);
    }
  };

  document.querySelectorAll("main table code").forEach(markWords);
  document.querySelectorAll("table").forEach(labelCells);

  keepFitted("main .table-wrapper", (box, isTooWide) => box.classList.toggle("stacked", isTooWide));
  keepFitted("main pre > code", (code, isTooWide) => {
    code.parentElement?.classList.toggle("scrolls", isTooWide);
    // The keyboard can scroll only what it can focus.
    code.setAttribute("tabindex", isTooWide ? "0" : "-1");
  });
}
