// Plays the book's live figures. All that they show is worked out and drawn by the course's Rust, in
// crates/dotlings-live. This file decides when to ask for a frame, and puts that frame on the page.

/* global LiveControls, LiveEngine, LivePointer, liveElement */

"use strict";

(() => {
  const HEIGHT = 380;
  /** In seconds. */
  const LONGEST_FRAME = 0.05;
  /** The figures leave this much room for each character of a label, as the kit's font needs. */
  const CHAR_WIDTH = 7;
  const LINE_HEIGHT = 16;
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  class Figure {
    controls = new LiveControls(() => this.wake());
    status = liveElement("p", { className: "status" });
    play = liveElement("button", { onclick: () => this.setPlaying(!this.isPlaying) });
    isPlaying = !reducedMotion.matches;
    isInView = false;
    moves = false;
    /** The frame that has been asked for, and when the one before it began, if time is passing. */
    request = 0;
    lastTime = NaN;

    /**
     * @param {HTMLElement} box
     * @param {LiveEngine} engine
     */
    constructor(box, engine) {
      this.box = box;
      this.engine = engine;
      const ariaLabel = box.querySelector("img")?.alt ?? "";
      this.canvas = liveElement("canvas", { role: "img", ariaLabel });
      this.canvas.style.height = `${HEIGHT}px`;
      const stage = liveElement("div", { className: "stage" }, this.canvas);
      const help = box.dataset.pointer;
      this.pointer = help ? new LivePointer(this.canvas, () => this.wake()) : null;

      // A figure that cannot draw leaves its still picture alone.
      this.draw(0);
      const step = liveElement("button", { onclick: () => this.step() }, "Step");
      if (this.moves) this.controls.node.prepend(this.play, step);
      box.replaceChildren(stage, this.status, this.controls.node);
      if (help) box.append(liveElement("p", { className: "help" }, help));

      this.setPlaying(this.isPlaying);
      reducedMotion.addEventListener("change", () => this.setPlaying(!reducedMotion.matches));
      new ResizeObserver(() => this.wake()).observe(box);
      // Zooming changes the resolution, even where the box keeps its size.
      addEventListener("resize", () => this.wake());
      new IntersectionObserver((entries) => {
        this.isInView = entries[entries.length - 1].isIntersecting;
        this.wake();
      }).observe(box);
    }

    /** @param {boolean} isPlaying */
    setPlaying(isPlaying) {
      this.isPlaying = isPlaying;
      this.play.textContent = isPlaying ? "Pause" : "Play";
      // A screen reader is told of a change, but not of every frame.
      this.status.ariaLive = isPlaying && this.moves ? "off" : "polite";
      this.wake();
    }

    step() {
      this.setPlaying(false);
      this.draw(0, true);
    }

    /** Asks for a frame, which asks for the next while there is anything to see. */
    wake() {
      this.request ||= requestAnimationFrame((time) => {
        const runs = this.moves && this.isPlaying && this.isInView;
        const dt = runs ? Math.min((time - this.lastTime) / 1000, LONGEST_FRAME) || 1 / 60 : 0;
        this.request = 0;
        this.lastTime = runs ? time : NaN;
        this.draw(dt);
        if (runs) this.wake();
      });
    }

    /**
     * @param {number} dt
     * @param {boolean} step Whether to take one step first.
     */
    draw(dt, step = false) {
      const answer = this.engine.ask({
        figure: this.box.dataset.figure,
        changes: this.controls.takeChanges(),
        trail: this.pointer?.takeTrail() ?? [],
        step,
        dt,
        size: [Math.max(this.box.clientWidth, 1), HEIGHT],
        scale: devicePixelRatio,
      });
      this.paint(answer.image, answer.labels);
      if (this.status.textContent !== answer.status) this.status.textContent = answer.status;
      this.moves = answer.moves;
      answer.controls.forEach((control) => this.controls.show(control));
    }

    /**
     * @param {ImageData} image
     * @param {LiveLabel[]} labels
     */
    paint(image, labels) {
      const { canvas } = this;
      if (canvas.width !== image.width) canvas.width = image.width;
      if (canvas.height !== image.height) canvas.height = image.height;
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      context.putImageData(image, 0, 0);
      context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      context.font = "12px monospace";
      context.textBaseline = "middle";
      for (const { corner, text, colour } of labels) {
        const [x, y] = corner;
        context.fillStyle = `#${colour.toString(16).padStart(6, "0")}`;
        context.fillText(text, x, y + LINE_HEIGHT / 2 + 1, text.length * CHAR_WIDTH);
      }
    }
  }

  // The page for printing keeps its still pictures.
  if (/\/print(\.html)?$/.test(location.pathname)) return;
  /** @type {NodeListOf<HTMLElement>} */
  const boxes = document.querySelectorAll(".live[data-module]");
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  boxes.forEach(async (box) => {
    // Unless a figure keeps them, mdBook turns the page on an arrow key, and opens the sidebar on a swipe.
    box.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && event.stopPropagation());
    box.addEventListener("touchmove", (event) => event.stopPropagation(), { passive: true });
    const engine = await LiveEngine.start(new URL(box.dataset.module ?? "", script.src).href);
    new Figure(box, engine);
  });
})();
