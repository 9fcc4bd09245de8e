// A tap, a click or Enter opens a picture at a size at which its labels can be read.
// This replaces mdBook's own zoom, which never makes a picture wider than the screen.

"use strict";

{
  /** @param {HTMLImageElement} picture */
  const enlarge = (picture) => {
    const close = document.createElement("button");
    close.textContent = "Close";

    const view = document.createElement("div");
    view.className = "view";
    view.tabIndex = 0;
    view.autofocus = true;
    view.append(picture.cloneNode());

    const help = document.createElement("span");
    help.textContent = "Scroll to see the whole picture.";
    const bar = document.createElement("header");
    bar.append(help, close);

    const dialog = document.createElement("dialog");
    dialog.className = "enlarged";
    dialog.ariaLabel = "Enlarged picture";
    dialog.append(bar, view);
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    // mdBook would turn the page on an arrow key, and would keep Escape from closing the dialog.
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
    document.body.append(dialog);
    dialog.showModal();
    help.hidden = view.scrollWidth <= view.clientWidth && view.scrollHeight <= view.clientHeight;
  };

  for (const zoom of document.querySelectorAll("main .checkbox-label")) {
    const picture = zoom.querySelector("img");
    if (!picture) continue;
    const caption = document.createElement("span");
    caption.textContent = "Enlarge";

    const button = document.createElement("button");
    button.className = "enlarge";
    button.ariaHasPopup = "dialog";
    button.append(picture, caption);
    button.addEventListener("click", () => enlarge(picture));
    zoom.replaceWith(button);
  }
}
