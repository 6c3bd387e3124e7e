import { paint } from "./painting.js";
/** @import { Moment, TreeNode } from "./trace.js" */
/** @typedef {{x: number, y: number}} Point */

/** A row is this many times as high as a column is wide, where boards are drawn. */
const ROW = 1.5;

/**
 * Gives each leaf a column of its own, and puts each parent over the middle of its leaves.
 * @param {Moment} moment
 */
function layOut(moment) {
  const boxes = new Map(
    [...moment.tree].map((node) => [node, { x: 0, y: 0.5, leaves: 0, next: 0 }]),
  );
  const pairs = [...boxes]
    .slice(1)
    .map(([node, box]) => [box, boxes.get(moment.parentOf(node)) ?? box]);
  for (const [box, parent] of pairs.toReversed()) parent.leaves += box.leaves ||= 1;
  const [root] = boxes.values();
  const extent = { x: root.leaves || 1, y: 1 };
  root.x = extent.x / 2;
  for (const [box, parent] of pairs) {
    Object.assign(box, { x: parent.next + box.leaves / 2, y: parent.y + 1, next: parent.next });
    parent.next += box.leaves;
    extent.y = Math.max(extent.y, box.y + 0.5);
  }
  return { boxes, extent };
}

/** A TreeView fits a tree into a canvas. Once it is zoomed in, it follows the search. */
export class TreeView {
  /** The width of a column in pixels, unless it takes more to fill the canvas. */
  zoom = 0;
  centre = { x: 0, y: 0 };
  /** @type {Map<TreeNode, Point>} Where each node is drawn, on its way to its place. */
  drawn = new Map();
  /** @type {{moment: Moment, showsTruth: boolean, onPick: (node: TreeNode) => void} & ReturnType<typeof layOut> | null} */
  shown = null;
  frame = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    new ResizeObserver(() => this.redraw()).observe(canvas);
    let travel = 0;
    canvas.addEventListener("pointerdown", ({ pointerId }) => {
      canvas.setPointerCapture(pointerId);
      travel = 0;
    });
    canvas.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
      travel += Math.hypot(movementX, movementY);
      if (canvas.hasPointerCapture(pointerId)) this.pan(-movementX, -movementY);
    });
    canvas.addEventListener(
      "click",
      (event) => travel < 8 && this.pick(event.offsetX, event.offsetY),
    );
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const [x, y] = [
        event.offsetX - canvas.clientWidth / 2,
        event.offsetY - canvas.clientHeight / 2,
      ];
      this.pan(x, y);
      this.zoomBy(2 ** (-event.deltaY / 200), false);
      this.pan(-x, -y);
    });
  }

  /**
   * @param {Moment} moment
   * @param {boolean} showsTruth
   * @param {(node: TreeNode) => void} onPick Is told of a node that is clicked.
   */
  show(moment, showsTruth, onPick) {
    this.shown = { moment, showsTruth, onPick, ...layOut(moment) };
    this.zoomBy(null);
  }

  /** Returns the pixels for a column and a row, and the `size` of a node. */
  get scale() {
    const { x, y } = this.shown?.extent ?? { x: 1, y: 1 };
    const largest = 7 * parseFloat(getComputedStyle(this.canvas).fontSize);
    const wide = Math.min(this.canvas.clientWidth / x, largest);
    const high = Math.min(this.canvas.clientHeight / y / ROW, largest);
    const size = Math.max(Math.min(wide, high), Math.min(this.zoom, 2 * largest));
    return {
      x: Math.max(wide, size),
      y: ROW * Math.max(high, size),
      size,
      fits: size <= Math.min(wide, high),
    };
  }

  /**
   * @param {number | null} factor With 0 the whole tree fits.
   * @param {boolean} follows Brings the board of this step to the middle.
   */
  zoomBy(factor, follows = true) {
    if (factor !== null) this.zoom = this.scale.size * factor;
    if (factor !== null && this.scale.fits) this.zoom = 0;
    if (follows)
      this.centre = { ...this.centre, ...this.shown?.boxes.get(this.shown.moment.current) };
    this.redraw(matchMedia("(prefers-reduced-motion)").matches ? 1 : 0.25);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    const { scale, centre } = this;
    this.centre = { x: centre.x + x / scale.x, y: centre.y + y / scale.y };
    this.redraw();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pick(x, y) {
    /** @param {[TreeNode, Point]} entry */
    const gap = ([, point]) => Math.hypot(point.x - x, point.y - y);
    this.shown?.onPick([...this.drawn].reduce((a, b) => (gap(a) <= gap(b) ? a : b))[0]);
  }

  /** @param {number} share Each frame takes a node this part of the rest of its way. */
  redraw(share = 1) {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      if (!this.shown) return;
      const { scale, centre, canvas, shown } = this;
      const half = { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 };
      for (const axis of /** @type {const} */ (["x", "y"])) {
        const margin = half[axis] / scale[axis];
        const least = axis === "x" ? Math.min(margin, shown.extent.x / 2) : margin;
        centre[axis] = Math.max(least, Math.min(centre[axis], shown.extent[axis] - margin));
      }
      const before = this.drawn;
      let farthest = 0;
      this.drawn = new Map();
      for (const [node, box] of shown.boxes) {
        const to = {
          x: half.x + (box.x - centre.x) * scale.x,
          y: half.y + (box.y - centre.y) * scale.y,
        };
        const { x, y } = before.get(node) ?? this.drawn.get(shown.moment.parentOf(node)) ?? to;
        farthest = Math.max(farthest, Math.hypot(to.x - x, to.y - y));
        this.drawn.set(node, { x: x + share * (to.x - x), y: y + share * (to.y - y) });
      }
      paint(canvas, shown.moment, this.drawn, scale.size, shown.showsTruth);
      if (farthest > 0.5 && share < 1) this.redraw(share);
    });
  }
}
