// A panel shows one run: its picture, and in words what happens at the present step. Labels are only ever set as text.
"use strict";

/** @type {Map<string, string>} */
const rules = new Map([
  ["bfs", "Expands the state that has waited longest."],
  ["dfs", "Expands the state that was found last."],
  ["dijkstra", "Expands the state with the least g, the cost so far."],
  ["astar", "Expands the state with the least f: the cost so far, g, plus the estimate, h."],
  ["greedy", "Expands the state with the least h, the estimate."],
  ["weighted-astar", "Expands the state with the least g plus a multiple of h."],
  ["anytime", "Repeats weighted A* to find ever cheaper paths."],
  ["iddfs", "Searches depth-first, one step deeper in each pass."],
  ["idastar", "Searches depth-first, up to a higher f in each pass."],
  ["bidirectional", "Searches from the start and from the goal until they meet."],
  ["beam", "Keeps only the states with the least f at each depth."],
  ["minimize", "Runs ever wider beams until the least cost is proved."],
  ["maximize", "Runs ever wider beams until the greatest score is proved."],
  ["walk", "This is a plain walk of the states. The solver itself takes short cuts."],
]);

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement}
 */
function find(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
function counted(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

class Panel {
  static listedStates = 8;

  /**
   * @param {Run} run
   * @param {Run[]} runs
   */
  constructor(run, runs) {
    const template = /** @type {HTMLTemplateElement} */ (find(document, "#panel"));
    this.element = find(document.importNode(template.content, true), ".panel");
    this.run = run;
    this.step = 0;
    const canvas = /** @type {HTMLCanvasElement} */ (find(this.element, "canvas"));
    const placed = runs.filter(({ nodes }) => nodes[0]?.at);
    this.view = placed.includes(run) ? new MapView(canvas, run, placed) : new TreeView(canvas, run);
    this.details = /** @type {HTMLDetailsElement} */ (find(this.element, "details"));
    this.details.open = runs.length === 1 && matchMedia("(min-width: 56rem)").matches;

    const { algorithm, method, remarks, answer, expansionCount } = run.data;
    canvas.setAttribute("aria-label", `The states that ${algorithm} has reached`);
    this.element.style.setProperty("--label-lines", String(run.nodes[0] ? TreeView.linesOf(run.nodes[0]).length : 1));
    this.write("h2", algorithm);
    this.write(".rule", rules.get(method === "astar" && algorithm === "dijkstra" ? algorithm : method) ?? "");
    const more = method === "walk" || expansionCount === 0 ? 0 : answer.expanded - expansionCount;
    const others = `Other work, such as preparing the estimate, took ${counted(more, "more expansion")}.`;
    this.write(".remarks", [...remarks, ...(more > 0 ? [others] : [])].join(" "));
    this.write(".printed", answer.text.replaceAll("\x1b", "␛").replace(/␛\[[\d;]*m/g, "").trimEnd());
    new ResizeObserver(() => this.view.draw(this.step)).observe(canvas);
    /** @type {Pixel} */
    this.pointer = [0, 0];
    canvas.addEventListener("pointermove", (event) => this.point(event));
    canvas.addEventListener("pointerdown", (event) => this.point(event));
    // A finger leaves as it lifts, and its tip must stay to be read.
    canvas.addEventListener("pointerleave", (event) => (find(this.element, ".tip").hidden ||= event.pointerType === "mouse"));
  }

  /**
   * @param {string} selector
   * @param {string} text
   */
  write(selector, text) {
    find(this.element, selector).textContent = text;
  }

  /** @param {number} step */
  show(step) {
    const { run } = this;
    this.step = Math.min(step, run.lastStep);
    const isOver = this.step === run.lastStep;
    if (!isOver) run.place = run.solution.length - 1;
    const node = run.current(this.step) ?? (step === 0 || run.expansions.length === 0 ? run.nodes[0] : undefined);
    const frontier = run.frontier(this.step);
    this.write(".status", this.status(node));
    this.write(".label", node?.label.trimEnd() ?? "");
    this.write(".action", node?.action ? `by ${node.action}` : "");
    const [g, h, f] = Panel.costsOf(node);
    this.write(".g", g);
    this.write(".h", h);
    this.write(".f", f);
    const expanded = Math.min(step, run.expansions.length);
    const isPart = isOver && (expanded !== run.data.answer.expanded || run.data.method === "walk");
    const counts = `${formatNumber(expanded)} expanded, ${formatNumber(frontier.length)} in the frontier`;
    this.write(".counts", isPart ? `In the picture: ${counts}` : counts);
    this.list(frontier);
    const steps = run.solution.length - 1;
    this.write(".place", isOver ? `Solution: step ${formatNumber(run.place)} of ${formatNumber(steps)}` : "Along the solution");
    find(this.element, ".solution").hidden = steps < 1;
    find(this.element, ".printed").hidden = !isOver || run.data.answer.text === "";
    find(this.element, ".tip").hidden = true;
    this.view.follows = true;
    this.view.draw(this.step);
  }

  /**
   * Moves along the solution, and from one of its ends round to the other.
   * @param {number} change
   */
  walk(change) {
    const { run } = this;
    if (run.solution.length > 0) run.place = (run.place + change + run.solution.length) % run.solution.length;
    this.show(this.step);
  }

  /**
   * @param {SearchNode | undefined} node
   * @returns {string[]}
   */
  static costsOf(node) {
    return (node ? [node.g, node.h, node.g + node.h] : [NaN, NaN, NaN]).map(formatNumber);
  }

  /**
   * @param {SearchNode | undefined} node
   * @returns {string}
   */
  status(node) {
    const { ending, cost, expanded } = this.run.data.answer;
    if (this.step === 0) return this.run.expansions.length > 0 ? "The search starts at" : "The start";
    if (this.step < this.run.lastStep) {
      return `Expansion ${formatNumber(this.step)}${node?.isBackward ? ", back from the goal" : ""}`;
    }
    const words = [ending === "solved" && cost !== null ? "" : ending, cost === null ? "" : `cost ${formatNumber(cost)}`];
    const text = [...words.filter(Boolean), `after ${counted(expanded, "expansion")}`].join(", ");
    return text.charAt(0).toUpperCase() + text.slice(1);
  }

  /** @param {SearchNode[]} frontier */
  list(frontier) {
    frontier.sort((one, other) => this.run.order(one, other));
    const body = /** @type {HTMLTableSectionElement} */ (find(this.element, "tbody"));
    body.replaceChildren();
    for (const node of frontier.slice(0, Panel.listedStates)) {
      const row = body.insertRow();
      for (const text of [node.label.trimEnd(), ...Panel.costsOf(node)]) row.insertCell().textContent = text;
    }
  }

  /**
   * Drags a zoomed picture, or names the state under the pointer.
   * @param {PointerEvent} event
   */
  point(event) {
    const tip = find(this.element, ".tip");
    const [x, y] = this.pointer;
    this.pointer = [event.clientX, event.clientY];
    if (event.type === "pointermove" && event.buttons !== 0 && this.view.zoom > 1) {
      this.view.drag(event.clientX - x, event.clientY - y);
      this.view.draw(this.step);
      tip.hidden = true;
      return;
    }
    const node = this.view.nodeUnder([event.offsetX, event.offsetY], this.step);
    const [g, h, f] = Panel.costsOf(node);
    tip.textContent = node ? `${node.label.trimEnd()}\n${node.action && `by ${node.action}\n`}g ${g}  h ${h}  f ${f}` : "";
    tip.hidden = !node;
  }
}
