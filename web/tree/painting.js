import { find } from "../page/dom.js";
/** @import { Moment, TreeNode } from "./trace.js" */
/** @import { Point } from "./tree_view.js" */

/** A node of fewer pixels is drawn as a dot. */
const LEAST_FOR_A_BOARD = 34;

/** @param {string} selector */
const colourOf = (selector) => getComputedStyle(find(selector, HTMLElement)).color;

/**
 * Draws the nodes at their points, `size` pixels apart.
 * @param {HTMLCanvasElement} canvas
 * @param {Moment} moment
 * @param {Map<TreeNode, Point>} points
 * @param {number} size
 * @param {boolean} showsTruth
 */
export function paint(canvas, moment, points, size, showsTruth) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  const [expanded, frontier, discarded, optimal, ink] = [
    ".expanded",
    ".frontier",
    ".discarded",
    "footer .optimal",
    "body",
  ].map(colourOf);
  const colours = { expanded, frontier, discarded };
  const unit = Math.min(Math.max(size / 30, 1), 3) * Math.max(1, height / 600);
  /** @type {[string, number, (node: TreeNode) => boolean][]} */
  const edges = [
    [expanded, size < 4 ? 0.4 : 0.6, () => true],
    [ink, 5, (node) => moment.isSolved && node.solution],
    [optimal, 2.5, (node) => showsTruth && node.optimal === true],
  ];
  for (const [colour, weight, isAmong] of edges) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: weight * unit, lineCap: "round" });
    for (const [node, to] of points) {
      const from = points.get(moment.parentOf(node)) ?? to;
      const isInSight =
        to.y > 0 && from.y < height && Math.max(from.x, to.x) > 0 && Math.min(from.x, to.x) < width;
      const half = size < LEAST_FOR_A_BOARD ? 0 : size / 2;
      if (isInSight && from !== to && isAmong(node))
        line(pen, from.x, from.y + half * 1.25, to.x, to.y - half * 0.8);
    }
  }
  const side = size < LEAST_FOR_A_BOARD ? Math.max(0.6 * size, 2.5) : 0.8 * size;
  for (const [node, { x, y }] of points) {
    if (x < -size || x > width + size || y < -size || y > height + size) continue;
    const state = moment.stateOf(node);
    Object.assign(pen, {
      fillStyle: colours[state],
      strokeStyle: colours[state],
      lineWidth: unit * (size < LEAST_FOR_A_BOARD ? 1 : 1.5),
    });
    const [left, top] = [x - side / 2, y - side / 2];
    if (size >= LEAST_FOR_A_BOARD) {
      paintBoard(pen, moment, node, { x: left, y: top }, side, state === "discarded");
      const sum = moment.trace.heuristic ? `${node.g}+${node.h}` : `${node.g}`;
      pen.fillStyle = showsTruth && node.optimal ? optimal : ink;
      pen.font = `600 ${size / 4.6}px system-ui`;
      pen.fillText(
        showsTruth ? `${sum} (${moment.distanceOf(node)})` : sum,
        x,
        y + 0.54 * size,
        size,
      );
    } else if (state === "expanded") {
      pen.fillRect(left, top, side, side);
    }
    if (state === "frontier") pen.strokeRect(left, top, side, side);
    for (const slope of state === "discarded" ? [side / 2, -side / 2] : [])
      line(pen, left, y - slope, left + side, y + slope);
  }
  const { x, y } = points.get(moment.current) ?? { x: 0, y: 0 };
  const ring = side + (size < LEAST_FOR_A_BOARD ? 10 : 2) * unit;
  Object.assign(pen, { strokeStyle: ink, lineWidth: 2 * unit }).strokeRect(
    x - ring / 2,
    y - ring / 2,
    ring,
    ring,
  );
}

/**
 * One stroke for each line is far faster than one path of thousands.
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} ends
 */
function line(pen, ...ends) {
  pen.beginPath();
  pen.moveTo(ends[0], ends[1]);
  pen.lineTo(ends[2], ends[3]);
  pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Moment} moment
 * @param {TreeNode} node
 * @param {Point} corner
 * @param {number} side
 * @param {boolean} isFaint
 */
function paintBoard(pen, moment, { cells }, corner, side, isFaint) {
  const { columns } = moment.trace;
  const [wide, high] = [side / columns, (side * columns) / cells.length];
  const font = `600 ${Math.min(wide, high) * (cells.length > 10 ? 0.65 : 0.85)}px system-ui`;
  Object.assign(pen, {
    font,
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: "#8a6544",
    globalAlpha: isFaint ? 0.45 : 1,
  });
  pen.fillRect(corner.x, corner.y, side, side);
  for (const [cell, tile] of cells.entries()) {
    if (tile === 0) continue;
    const [x, y] = [
      corner.x + (cell % columns) * wide,
      corner.y + Math.floor(cell / columns) * high,
    ];
    Object.assign(pen, { fillStyle: "#f3dfbf" }).fillRect(x + 0.5, y + 0.5, wide - 1, high - 1);
    Object.assign(pen, { fillStyle: "#3d2b1a" }).fillText(`${tile}`, x + wide / 2, y + 0.55 * high);
  }
  pen.globalAlpha = 1;
}
