// A run is the record of one search. Nothing here searches: each node comes with the steps at which it entered and
// left the frontier. Step 0 is the start, step k is the k-th expansion, and the step after the last shows the result.
"use strict";

/** @typedef {[row: number, col: number]} Point */

/**
 * @typedef {object} Terrain
 * @property {Point} corner
 * @property {number} stride Each character stands for this many cells each way.
 * @property {string[]} rows A wall is "#", and a digit is a shade.
 */

/**
 * What the command printed.
 * @typedef {object} Answer
 * @property {string} ending
 * @property {number | null} cost
 * @property {number} expanded
 * @property {string} text
 */

/**
 * @typedef {object} RunData
 * @property {string} algorithm
 * @property {string} method The framework's algorithm behind that name.
 * @property {boolean} informed Whether it uses the heuristic.
 * @property {number} weight It multiplies the heuristic by this.
 * @property {Answer} answer
 * @property {string[]} remarks
 * @property {number} expansionCount It includes those that were not recorded.
 * @property {string} targetName
 * @property {string[]} expanded The labels of the expanded states, in order.
 * @property {number[]} expansions Their nodes.
 * @property {number[]} ends The last node of each path found.
 * @property {[label: string, h: number | null, at?: Point][]} states
 * @property {[state: number, parent: number, g: number, entered: number, left: number, backward: number][]} nodes
 * @property {string[]} actions Each node has that of the step that leads to it.
 * @property {Point} [goal]
 * @property {[g: number, places: Point[]][]} targets
 * @property {Terrain} terrain
 */

/**
 * @typedef {object} SearchNode
 * @property {number} number A parent's is lower than its children's.
 * @property {string} label
 * @property {string} action
 * @property {Point | undefined} at
 * @property {SearchNode | undefined} parent
 * @property {number} g
 * @property {number} h
 * @property {number} entered
 * @property {number} left
 * @property {number} expandedAt
 * @property {boolean} isBackward
 */

class Run {
  /** @param {RunData} data */
  constructor(data) {
    this.data = data;
    /** @type {SearchNode[]} */
    this.nodes = [];
    for (const [state, parent, g, entered, left, backward] of data.nodes) {
      const [label, h, at] = data.states[state];
      this.nodes.push({
        number: this.nodes.length,
        label,
        action: data.actions[this.nodes.length],
        at,
        parent: this.nodes[parent],
        g,
        h: h ?? (data.informed ? NaN : 0),
        entered,
        left: left < 0 ? Infinity : left,
        expandedAt: Infinity,
        isBackward: backward === 1,
      });
    }
    this.expansions = data.expansions.map((number) => this.nodes[number]);
    this.expansions.forEach((node, index) => (node.expandedAt = index + 1));
    this.ends = data.ends.map((number) => this.nodes[number]);
    this.targets = new Map(data.targets);
    this.lastStep = this.expansions.length + 1;
    this.solution = Run.wayTo(this.ends[0]);
    /** The last step shows this state of the solution. */
    this.place = this.solution.length - 1;
  }

  /**
   * Returns the node that is being expanded, or at the last step a state of the solution.
   * @param {number} step
   * @returns {SearchNode | undefined}
   */
  current(step) {
    return step >= this.lastStep ? this.solution[this.place] : this.expansions[step - 1];
  }

  /**
   * @param {number} step
   * @returns {SearchNode[]}
   */
  frontier(step) {
    const now = Math.min(step, this.expansions.length);
    return this.nodes.filter((node) => node.entered <= now && now < node.left);
  }

  /**
   * Compares two nodes of the frontier by when the search would take them.
   * @param {SearchNode} one
   * @param {SearchNode} other
   * @returns {number}
   */
  order(one, other) {
    const { method, weight } = this.data;
    /** @type {(node: SearchNode) => number} */
    const turn = (node) => Math.min(node.expandedAt, node === this.ends[0] ? this.lastStep : this.lastStep + 1);
    /** @type {(node: SearchNode) => number} */
    const priority = (node) => {
      if (method === "bfs") return node.number;
      if (["dfs", "iddfs", "idastar", "walk"].includes(method)) return -node.entered;
      if (method === "greedy") return node.h;
      // Rounding lets equal sums tie.
      return Math.fround((method === "maximize" ? -1 : 1) * (node.g + weight * node.h));
    };
    const [byTurn, byPriority] = [turn(one) - turn(other), priority(one) - priority(other)];
    const isBestFirst = ["dijkstra", "astar", "weighted-astar", "greedy"].includes(method);
    return (isBestFirst ? byPriority || byTurn : byTurn || byPriority) || 0;
  }

  /**
   * Returns the nodes from a start to this one.
   * @param {SearchNode | undefined} end
   * @returns {SearchNode[]}
   */
  static wayTo(end) {
    const way = [];
    for (let node = end; node; node = node.parent) way.push(node);
    return way.reverse();
  }
}

const numberFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const fractionFormat = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/**
 * @param {number} value
 * @returns {string}
 */
function formatNumber(value) {
  return Number.isNaN(value) ? "–" : (Math.abs(value) < 1 ? fractionFormat : numberFormat).format(value);
}
