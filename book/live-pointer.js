// Follows the mouse, a finger or the arrow keys over a live figure's canvas.

/* global liveElement */
/* exported LivePointer */

"use strict";

/** @typedef {[number, number] | null} LivePlace In the page's pixels, from the canvas's top left corner. */

class LivePointer {
  /** How far an arrow key moves the pointer, in the page's pixels. */
  static #NUDGE = 5;

  /** Shows where the keyboard's pointer is. */
  #dot = liveElement("span", { className: "dot", hidden: true });
  /** @type {LivePlace} */
  #place = null;
  #isPressed = false;
  /** @type {[LivePlace, boolean][]} */
  #trail = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onMove
   */
  constructor(canvas, onMove) {
    this.canvas = canvas;
    this.onMove = onMove;
    Object.assign(canvas, { tabIndex: 0, role: "application" });
    canvas.after(this.#dot);
    canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = (event) => this.#follow(event);
    canvas.onpointerleave = canvas.onblur = () => this.#move(null, false);
    // Otherwise Chromium takes a quick stroke for a fling, and ignores the tap that follows it.
    canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    canvas.onkeydown = canvas.onkeyup = (event) => this.#steer(event);
  }

  /** Each place since the last call, and whether the button was down there. A whole click may fit in one frame. */
  takeTrail() {
    return this.#trail.splice(0);
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    if (!event.isPrimary) return;
    // A quick stroke then reaches the edge, even if its next place is outside the canvas.
    if (event.type === "pointerdown") this.canvas.setPointerCapture(event.pointerId);
    this.#move([event.offsetX, event.offsetY], event.buttons === 1);
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    if (event.key !== " " && !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [x, y] = this.#place ?? [width / 2, height / 2];
    const isDown = event.type === "keydown";
    const by = (/** @type {string} */ key) => (isDown && event.key === `Arrow${key}` ? LivePointer.#NUDGE : 0);
    const across = Math.min(Math.max(x + by("Right") - by("Left"), 0), width);
    const down = Math.min(Math.max(y + by("Down") - by("Up"), 0), height);
    this.#move([across, down], event.key === " " ? isDown : this.#isPressed);
    this.#dot.hidden = false;
    this.#dot.style.translate = `${across}px ${down}px`;
  }

  /**
   * @param {LivePlace} place
   * @param {boolean} isPressed
   */
  #move(place, isPressed) {
    this.#place = place;
    this.#isPressed = isPressed;
    this.#trail.push([place, isPressed]);
    this.#dot.hidden = true;
    this.onMove();
  }
}
