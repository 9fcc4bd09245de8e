// Moving through the book by keyboard or by touch, where mdBook's own handling falls short.

"use strict";

{
  /**
   * @param {string} text
   * @param {string} id
   */
  const skipLink = (text, id) => {
    const link = document.createElement("a");
    link.textContent = text;
    link.href = new URL(`#${id}`, location.href).href;
    return link;
  };

  const addSkipLinks = () => {
    const links = document.createElement("nav");
    links.className = "skip";
    links.ariaLabel = "Shortcuts";
    links.append(skipLink("Skip to the text", "mdbook-content"), skipLink("Skip to the menu bar", "mdbook-sidebar-toggle"));
    document.body.prepend(links);

    // The sidebar has scrolled to this chapter's entry, and Chromium would start the first Tab there.
    if (location.hash === "" && document.activeElement === document.body) {
      links.tabIndex = -1;
      links.focus({ preventScroll: true });
      links.blur();
    }
  };

  /**
   * mdBook's button is a label, which the keyboard cannot reach.
   * @param {HTMLElement} button
   * @param {HTMLElement} sidebar
   */
  const connectSidebar = (button, sidebar) => {
    button.tabIndex = 0;
    button.role = "button";
    button.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      button.click();
      if (button.ariaExpanded !== "true") return;
      const entry = sidebar.querySelector("a.active") ?? sidebar.querySelector("a");
      if (entry instanceof HTMLElement) entry.focus();
    });
    sidebar.addEventListener("keydown", (event) => {
      if (event.key === "Escape") button.focus();
    });
  };

  addSkipLinks();

  const button = document.getElementById("mdbook-sidebar-toggle");
  const sidebar = document.getElementById("mdbook-sidebar");
  if (button && sidebar) connectSidebar(button, sidebar);

  // In a listing, the arrow keys scroll. mdBook, which listens on the document, would turn the page.
  for (const listing of document.querySelectorAll("pre")) {
    listing.addEventListener("keydown", (event) => {
      if (event.key.startsWith("Arrow")) event.stopPropagation();
    });
  }

  // mdBook takes any quick swipe as meant for the sidebar, even one that scrolls a listing or a picture.
  document.body.addEventListener("touchmove", (event) => event.stopPropagation(), { passive: true });
}
