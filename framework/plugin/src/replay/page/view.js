// A view draws a run on a canvas. This part knows colours, zooming, and the marks that maps and trees share.
"use strict";

/** @typedef {[x: number, y: number]} Pixel */
/** @typedef {{top: number, left: number, rows: number, cols: number}} Bounds */

class View {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Run} run
   * @param {Bounds} bounds All that there is to draw, in the view's own units.
   */
  constructor(canvas, run, bounds) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.run = run;
    this.bounds = bounds;
    this.zoom = 1;
    /** Whether to keep the current node in sight. A drag ends that until the next step. */
    this.follows = true;
    /** @type {Point} */
    this.centre = [bounds.top + bounds.rows / 2, bounds.left + bounds.cols / 2];
    this.size = { width: 1, height: 1 };
    /** The pixels that one unit takes. */
    this.unit = { width: 1, height: 1 };
    /** @type {Record<string, string>} */
    this.colors = {};
  }

  /**
   * Returns the pixels per unit.
   * @param {number} zoom
   * @returns {{width: number, height: number}}
   */
  measureUnit(zoom) {
    const side = zoom * Math.min(this.size.width / this.bounds.cols, this.size.height / this.bounds.rows);
    return { width: side, height: side };
  }

  /** @returns {boolean} */
  canZoomIn() {
    const [now, closer] = [this.measureUnit(this.zoom), this.measureUnit(2 * this.zoom)];
    return closer.width > now.width || closer.height > now.height;
  }

  /**
   * @param {SearchNode} node
   * @returns {Point}
   */
  placeOf(node) {
    return node.at ?? [0, 0];
  }

  /** @param {number} _step */
  paint(_step) {}

  /** @param {number} step */
  draw(step) {
    const { canvas, pen } = this;
    this.size = { width: canvas.clientWidth, height: canvas.clientHeight };
    canvas.width = Math.round(this.size.width * devicePixelRatio);
    canvas.height = Math.round(this.size.height * devicePixelRatio);
    canvas.classList.toggle("zoomed", this.zoom > 1);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineJoin = pen.lineCap = "round";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    const style = getComputedStyle(canvas);
    for (const name of "card ink muted accent line early late frontier current path wall dear target".split(" ")) {
      this.colors[name] = style.getPropertyValue(`--${name}`).trim();
    }
    this.unit = this.measureUnit(this.zoom);
    const current = this.run.current(step) ?? this.run.nodes[0];
    if (this.follows && current && !this.isInSight(this.pixelOf(current), -30)) this.centre = [...this.placeOf(current)];
    this.keepInBounds();
    this.paint(Math.min(step, this.run.lastStep));
  }

  keepInBounds() {
    /** @type {(middle: number, low: number, span: number, seen: number) => number} */
    const clamp = (middle, low, span, seen) =>
      seen >= span ? low + span / 2 : Math.min(Math.max(middle, low + seen / 2), low + span - seen / 2);
    const { top, left, rows, cols } = this.bounds;
    this.centre = [
      clamp(this.centre[0], top, rows, this.size.height / this.unit.height),
      clamp(this.centre[1], left, cols, this.size.width / this.unit.width),
    ];
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  drag(right, down) {
    this.follows = false;
    this.centre = [this.centre[0] - down / this.unit.height, this.centre[1] - right / this.unit.width];
  }

  /**
   * @param {Point} point
   * @returns {Pixel}
   */
  pixelAt([row, col]) {
    return [
      this.size.width / 2 + (col - this.centre[1]) * this.unit.width,
      this.size.height / 2 + (row - this.centre[0]) * this.unit.height,
    ];
  }

  /**
   * @param {SearchNode} node
   * @returns {Pixel}
   */
  pixelOf(node) {
    return this.pixelAt(this.placeOf(node));
  }

  /**
   * @param {Pixel} pixel
   * @param {number} margin
   * @returns {boolean}
   */
  isInSight([x, y], margin) {
    return x >= -margin && y >= -margin && x <= this.size.width + margin && y <= this.size.height + margin;
  }

  /**
   * Returns the latest node under a pointer.
   * @param {Pixel} pointer
   * @param {number} step
   * @returns {SearchNode | undefined}
   */
  nodeUnder([x, y], step) {
    let nearest;
    let least = Math.max(10, Math.min(this.unit.width, this.unit.height) / 2);
    for (const node of this.run.nodes) {
      const [nodeX, nodeY] = this.pixelOf(node);
      const distance = Math.hypot(nodeX - x, nodeY - y);
      if (node.entered <= step && distance <= least) [nearest, least] = [node, distance];
    }
    return nearest;
  }

  /**
   * Returns evenly spaced colours between two named ones.
   * @param {string} from
   * @param {string} to
   * @param {number} count
   * @returns {string[]}
   */
  shades(from, to, count) {
    /** @type {(name: string, at: number) => number} */
    const channel = (name, at) => parseInt(this.colors[name].slice(at, at + 2), 16);
    return Array.from({ length: count }, (_, index) => {
      const share = index / (count - 1);
      return `rgb(${[1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share))})`;
    });
  }

  /**
   * Visits the nodes expanded so far, with the pen set to each one's shade.
   * @param {number} step
   * @param {(node: SearchNode) => void} fill
   */
  eachExpanded(step, fill) {
    const shades = this.shades("early", "late", 24);
    const expanded = this.run.expansions.slice(0, step);
    let shade = -1;
    expanded.forEach((node, index) => {
      const next = Math.floor((shades.length * (index + 0.5)) / expanded.length);
      if (next !== shade) this.pen.fillStyle = shades[(shade = next)];
      fill(node);
    });
  }

  /**
   * @param {Pixel[][]} lines
   * @param {string} color
   * @param {number} width
   */
  strokeLines(lines, color, width) {
    const { pen } = this;
    pen.strokeStyle = color;
    pen.lineWidth = width;
    // A canvas is slow to stroke one path of many thousand parts.
    for (let first = 0; first < lines.length; first += 200) {
      pen.beginPath();
      for (const line of lines.slice(first, first + 200)) {
        pen.moveTo(...line[0]);
        for (const pixel of line.slice(1)) pen.lineTo(...pixel);
      }
      pen.stroke();
    }
  }

  /**
   * Draws the way to the current node, or at the last step the paths found.
   * @param {number} step
   * @param {number} width
   * @param {(way: SearchNode[]) => Pixel[]} lineOf
   */
  strokeWays(step, width, lineOf) {
    if (step === this.run.lastStep) {
      const paths = this.run.ends.map((end) => lineOf(Run.wayTo(end)));
      this.strokeLines(paths, "#16202e", width + 3);
      this.strokeLines(paths, this.colors.path, width);
    } else if (step > 0) {
      this.strokeLines([lineOf(Run.wayTo(this.run.current(step)))], this.colors.current, Math.max(1.5, width / 2.5));
    }
  }

  /**
   * @param {Pixel} pixel
   * @param {number} radius
   */
  markFrontier([x, y], radius) {
    const { pen } = this;
    pen.fillStyle = pen.strokeStyle = this.colors.frontier;
    if (radius < 2) {
      pen.fillRect(x - 1.25, y - 1.25, 2.5, 2.5);
      return;
    }
    const width = Math.max(1.5, radius / 2.2);
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    // A plain disc keeps the ring clear on any ground.
    pen.fillStyle = this.colors.card;
    pen.fill();
    pen.lineWidth = width;
    pen.stroke();
  }

  /**
   * @param {Pixel} pixel
   * @param {number} width
   * @param {number} height
   */
  markCurrent([x, y], width, height) {
    this.pen.strokeStyle = this.colors.current;
    this.pen.lineWidth = Math.min(4, Math.max(2.5, height / 8));
    this.pen.strokeRect(x - width / 2, y - height / 2, width, height);
  }
}
