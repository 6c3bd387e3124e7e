// The page is only ever changed through `textContent` and attributes, so text never becomes markup.

/**
 * Returns the element that a selector finds, which the page must have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 */
export function find(selector, type, parent = document) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new TypeError(`The page has no ${type.name} ${selector}.`);
  return found;
}

/**
 * Sets an element's text. An equal text is left alone, so a screen reader does not say it again.
 * @param {string} selector
 * @param {string} text
 * @param {ParentNode} [parent]
 */
export function setText(selector, text, parent = document) {
  const element = find(selector, HTMLElement, parent);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Returns a copy of the one element in a <template>.
 * @param {string} selector
 */
export function fromTemplate(selector) {
  const { content } = find(selector, HTMLTemplateElement);
  return find("*", HTMLElement, document.importNode(content, true));
}

/**
 * Shows a list in copies of a <template>. It keeps those that are there, since an element that is
 * replaced between a press and its release loses the click.
 * @template T
 * @param {string} selector
 * @param {string} template
 * @param {readonly T[]} items
 * @param {(element: HTMLElement, item: T, index: number) => void} draw
 */
export function drawList(selector, template, items, draw) {
  const list = find(selector, HTMLElement);
  while (list.children.length > items.length) list.lastElementChild?.remove();
  items.forEach((item, index) => {
    const element = list.children[index] ?? list.appendChild(fromTemplate(template));
    draw(/** @type {HTMLElement} */ (element), item, index);
  });
}

/**
 * Draws a small picture of a board.
 * @param {Element} picture
 * @param {readonly number[]} cells
 */
export function drawCells(picture, cells) {
  picture.replaceChildren();
  for (const tile of cells)
    picture.appendChild(document.createElement("span")).textContent = `${tile || ""}`;
}

/** Gives the arrow keys back to the tiles. */
export function focusBoard() {
  find("#board", HTMLElement).focus({ preventScroll: true });
}

/**
 * Says what a button does now, and whether that would change anything. Unlike `disabled`, this lets
 * it keep the keyboard's focus.
 * @param {HTMLElement} button
 * @param {boolean} isAvailable
 * @param {(click: MouseEvent) => void} action
 */
export function setAction(button, isAvailable, action) {
  button.ariaDisabled = String(!isAvailable);
  button.onclick = action;
}

/** Connects the button that overrules the system's choice of light or dark. */
export function connectThemeButton() {
  const root = document.documentElement;
  find("#theme", HTMLButtonElement).addEventListener("click", () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.style.colorScheme = (root.style.colorScheme || usual) === "dark" ? "light" : "dark";
  });
}
