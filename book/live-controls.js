// Turns the controls that a live figure asks for into HTML.

/* exported LiveControls */

"use strict";

/**
 * @typedef {boolean | number | string} LiveSetting
 * @typedef {{group: string, label: string, name: string, value: LiveSetting, refusal: string | null,
 *   kind: "button" | "toggle" | "choice" | "slider" | "text",
 *   min: number, max: number, step: number, options: string[]}} LiveControl
 * @typedef {{node: HTMLElement, show: (control: LiveControl) => void}} LiveWidget
 * @typedef {(control: LiveControl, change: (value: LiveSetting) => void) => LiveWidget} LiveWidgetMaker
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function liveElement(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

class LiveControls {
  static #messages = 0;

  /**
   * A place for the reason why the value of `input` was refused.
   * @param {HTMLInputElement} input
   */
  static #messageFor(input) {
    const id = `live-refusal-${LiveControls.#messages++}`;
    const node = liveElement("span", { id, className: "refusal", role: "alert" });
    input.setAttribute("aria-describedby", id);
    const say = (/** @type {string | null} */ refusal) => {
      node.textContent = refusal;
      input.ariaInvalid = `${refusal !== null}`;
    };
    return { node, say };
  }

  /** @type {Record<LiveControl["kind"], LiveWidgetMaker>} */
  static #makers = {
    button({ label, name }, change) {
      return { node: liveElement("button", { name, onclick: () => change(true) }, label), show() {} };
    },

    toggle({ label, name }, change) {
      const box = liveElement("input", { name, type: "checkbox", oninput: () => change(box.checked) });
      return { node: liveElement("label", {}, box, label), show: ({ value }) => (box.checked = value === true) };
    },

    choice({ label, name, options }, change) {
      const list = liveElement("select", { name, oninput: () => change(list.value) });
      list.append(...options.map((option) => new Option(option)));
      return { node: liveElement("label", {}, label, list), show: ({ value }) => (list.value = `${value}`) };
    },

    /** A slider may have more values than pixels, so a box beside it takes an exact number. */
    slider({ label, name, min, max, step }, change) {
      const limits = { min: `${min}`, max: `${max}`, step: `${step}` };
      const slider = liveElement("input", { name, type: "range", ...limits });
      const ariaLabel = `${label}, as a number`;
      const number = liveElement("input", { type: "number", required: true, ariaLabel, ...limits });
      const message = LiveControls.#messageFor(number);
      slider.oninput = () => change(slider.valueAsNumber);
      number.onchange = () => {
        if (number.validity.valid) change(number.valueAsNumber);
        else message.say(`Enter a number from ${min} to ${max}, in steps of ${step}.`);
      };
      return {
        node: liveElement("div", { className: "field" }, liveElement("label", {}, label, slider), number, message.node),
        show({ value, refusal }) {
          slider.value = number.value = `${value}`;
          message.say(refusal);
        },
      };
    },

    /** Half-typed text may be valid too, so the text counts only once the reader applies it. */
    text({ label, name }, change) {
      const input = liveElement("input", { name, type: "text", spellcheck: false, autocapitalize: "off", autocomplete: "off" });
      const apply = liveElement("button", {}, "Apply");
      const message = LiveControls.#messageFor(input);
      const form = liveElement("form", { className: "field" }, liveElement("label", {}, label, input), apply, message.node);
      form.onsubmit = (event) => {
        event.preventDefault();
        change(input.value);
      };
      return {
        node: form,
        show({ value, refusal }) {
          input.value = `${value}`;
          message.say(refusal);
        },
      };
    },
  };

  node = liveElement("div", { className: "controls" });
  /** @type {Map<string, LiveWidget>} */
  #widgets = new Map();
  /** @type {Map<string, LiveControl>} What each widget was last told to show. */
  #shown = new Map();
  /** @type {[string, LiveSetting][]} */
  #changes = [];

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** The reader's changes since the last call. */
  takeChanges() {
    return this.#changes.splice(0);
  }

  /**
   * Leaves a control alone unless it has changed, because the reader may be typing in it.
   * @param {LiveControl} control
   */
  show(control) {
    const shown = this.#shown.get(control.name);
    if (shown?.value === control.value && shown.refusal === control.refusal) return;
    const widget = this.#widgets.get(control.name) ?? this.#add(control);
    widget.show(control);
    this.#shown.set(control.name, control);
  }

  /** @param {LiveControl} control */
  #add(control) {
    const { name, group, kind } = control;
    const widget = LiveControls.#makers[kind](control, (value) => {
      this.#changes.push([name, value]);
      // The figure may not take the change, so its answer is shown whatever that is.
      this.#shown.delete(name);
      this.onChange();
    });
    if (group && this.node.lastElementChild?.querySelector("legend")?.textContent !== group) {
      this.node.append(liveElement("fieldset", {}, liveElement("legend", {}, group)));
    }
    (group ? this.node.lastElementChild : this.node)?.append(widget.node);
    this.#widgets.set(name, widget);
    return widget;
  }
}
