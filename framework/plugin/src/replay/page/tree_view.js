// A tree view draws the search tree, with each state under the one that it was reached from. States show their labels
// when there is room, and are dots otherwise.
"use strict";

class TreeView extends View {
  static largestFont = 22;
  static smallestFont = 8;
  static longestLine = 48;
  static mostLines = 17;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Run} run
   */
  constructor(canvas, run) {
    const { places, bounds } = TreeView.layOut(run.nodes);
    super(canvas, run, bounds);
    this.places = places;
    let [characters, lines] = [2, 1];
    for (const node of run.nodes) {
      const text = TreeView.linesOf(node);
      characters = Math.max(characters, ...text.map((line) => line.length));
      lines = Math.max(lines, text.length);
    }
    this.characters = characters;
    this.lines = lines;
    const hasCosts = run.nodes.some(({ parent, g }) => parent && g - parent.g !== 1);
    /** A step shows its action, or else its cost, unless all cost 1. */
    this.captions = run.nodes.map(({ parent, g, action }) => action || (parent && hasCosts ? formatNumber(g - parent.g) : ""));
    this.gap = this.captions.some(Boolean) ? 3 : 1.6;
  }

  /**
   * Returns the size of a label's box, and of the room that it needs among its neighbours, in units of the font's size.
   * @param {number} characters
   * @returns {Record<"box" | "room", {width: number, height: number}>}
   */
  measureLabel(characters) {
    const box = { width: 0.61 * characters + 0.8, height: 1.15 * this.lines + 0.6 };
    return { box, room: { width: box.width + 0.4, height: box.height + this.gap } };
  }

  /**
   * Gives each leaf a column, and puts each parent over the middle of its leaves.
   * @param {SearchNode[]} nodes
   * @returns {{places: Point[], bounds: Bounds}}
   */
  static layOut(nodes) {
    const widths = nodes.map(() => 0);
    for (const { number, parent } of [...nodes].reverse()) {
      widths[number] ||= 1;
      if (parent) widths[parent.number] += widths[number];
    }
    /** @type {Point[]} */
    const places = [];
    const nextColumn = nodes.map(() => 0);
    const bounds = { top: -0.5, left: 0, rows: 1, cols: 0 };
    for (const { number, parent } of nodes) {
      const left = parent ? nextColumn[parent.number] : bounds.cols;
      const depth = parent ? places[parent.number][0] + 1 : 0;
      if (parent) nextColumn[parent.number] += widths[number];
      else bounds.cols += widths[number];
      nextColumn[number] = left;
      places.push([depth, left + widths[number] / 2]);
      bounds.rows = Math.max(bounds.rows, depth + 1);
    }
    return { places, bounds: { ...bounds, cols: Math.max(bounds.cols, 1) } };
  }

  /**
   * @param {SearchNode} node
   * @param {number} most The most characters in a line.
   * @returns {string[]}
   */
  static linesOf(node, most = TreeView.longestLine) {
    const lines = node.label.trimEnd().split("\n").slice(0, TreeView.mostLines);
    const width = Math.max(...lines.map((line) => line.length));
    return lines.map((line) => (line.length > most ? `${line.slice(0, most - 1)}…` : line.padEnd(Math.min(width, most))));
  }

  /**
   * The unit stops growing once the labels have their full size.
   * @override
   * @param {number} zoom
   * @returns {{width: number, height: number}}
   */
  measureUnit(zoom) {
    const { size, bounds } = this;
    const { room } = this.measureLabel(this.characters);
    /** @type {(fitting: number, enough: number, most: number) => number} */
    const grow = (fitting, enough, most) => Math.max(Math.min(fitting, most), Math.min(fitting * zoom, enough));
    const font = TreeView.largestFont;
    return {
      width: grow((size.width - 8) / bounds.cols, room.width * font, 1.6 * room.width * font),
      height: grow((size.height - 8) / bounds.rows, room.height * font * 0.7, 1.6 * room.height * font),
    };
  }

  /**
   * @override
   * @param {SearchNode} node
   * @returns {Point}
   */
  placeOf(node) {
    return this.places[node.number];
  }

  /**
   * @override
   * @param {number} step
   */
  paint(step) {
    const { pen, run, unit, colors } = this;
    // The start of a name says more than a dot, but a picture of several lines must be whole.
    const fitting = Math.max(4, Math.floor((unit.width / 11 - 1.2) / 0.61));
    const characters = this.lines === 1 ? Math.min(this.characters, fitting) : this.characters;
    const { box, room } = this.measureLabel(characters);
    const font = Math.min(unit.width / room.width, unit.height / room.height, TreeView.largestFont);
    const hasLabels = font >= TreeView.smallestFont;
    const dot = Math.min(Math.max(0.7 * Math.min(unit.width, unit.height), 3), 18);
    const [width, height] = hasLabels ? [box.width * font, box.height * font] : [dot, dot];
    /** @param {SearchNode} node */
    const isSeen = (node) => this.isInSight(this.pixelOf(node), Math.max(width, height));
    const known = run.nodes.filter((node) => node.entered <= step);
    const edges = known.flatMap((node) =>
      node.parent && (isSeen(node) || isSeen(node.parent)) ? [[this.pixelOf(node.parent), this.pixelOf(node)]] : [],
    );
    this.strokeLines(edges, hasLabels ? colors.muted : "#8893a588", hasLabels ? 1.2 : 0.8);
    /** @type {(way: SearchNode[]) => Pixel[]} */
    const lineOf = (way) => way.map((node) => this.pixelOf(node));
    if (hasLabels) this.strokeWays(step, 6, lineOf);

    /** @param {SearchNode} node */
    const fill = (node) => {
      const [x, y] = this.pixelOf(node);
      if (isSeen(node)) pen.fillRect(x - width / 2, y - height / 2, width, height);
    };
    pen.fillStyle = colors.card;
    if (hasLabels) known.forEach(fill);
    this.eachExpanded(step, fill);
    const onPath = new Set(step === run.lastStep ? run.ends.flatMap(Run.wayTo) : []);
    for (const node of run.frontier(step).filter((node) => isSeen(node) && !onPath.has(node))) {
      if (hasLabels) this.outlineFrontier(this.pixelOf(node), width, height);
      else this.markFrontier(this.pixelOf(node), dot * 0.38);
    }
    if (!hasLabels) this.strokeWays(step, 4, lineOf);
    pen.fillStyle = colors.path;
    onPath.forEach(fill);
    pen.font = `${font}px "DejaVu Sans Mono", monospace`;
    for (const node of hasLabels ? known.filter(isSeen) : []) {
      const isGivenUp = node.left <= step && node.expandedAt > step;
      pen.fillStyle = onPath.has(node) ? "#16202e" : isGivenUp ? "#8893a5" : colors.ink;
      const [x, y] = this.pixelOf(node);
      const lines = TreeView.linesOf(node, characters);
      lines.forEach((line, index) => pen.fillText(line, x, y + (index - (lines.length - 1) / 2) * 1.15 * font));
    }
    if (hasLabels) this.paintCaptions(known.filter(isSeen), height, Math.max(0.9 * font, TreeView.smallestFont));
    const current = run.current(step);
    if (current) this.markCurrent(this.pixelOf(current), Math.max(width, 9), Math.max(height, 9));
  }

  /**
   * Writes each step's caption just above the state that it leads to, where the steps lie furthest apart.
   * @param {SearchNode[]} nodes
   * @param {number} height Of a label's box.
   * @param {number} font
   */
  paintCaptions(nodes, height, font) {
    const { pen, colors } = this;
    const most = Math.max(2, Math.floor(this.unit.width / (0.61 * font)) - 1);
    pen.font = `${font}px "DejaVu Sans Mono", monospace`;
    for (const node of nodes) {
      const caption = this.captions[node.number];
      const text = caption.length > most ? `${caption.slice(0, most - 1)}…` : caption;
      const [x, y] = this.pixelOf(node);
      const width = text === "" ? 0 : (0.61 * text.length + 0.4) * font;
      pen.fillStyle = colors.card;
      pen.fillRect(x - width / 2, y - height / 2 - 1.35 * font, width, 1.1 * font);
      pen.fillStyle = colors.accent;
      pen.fillText(text, x, y - height / 2 - 0.8 * font);
    }
  }

  /**
   * @param {Pixel} pixel
   * @param {number} width
   * @param {number} height
   */
  outlineFrontier([x, y], width, height) {
    const { pen } = this;
    pen.strokeStyle = this.colors.frontier;
    pen.lineWidth = 2.5;
    pen.beginPath();
    pen.roundRect(x - width / 2, y - height / 2, width, height, Math.min(width, height, 40) / 2.5);
    pen.stroke();
  }
}
