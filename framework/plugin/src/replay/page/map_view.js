// A map view draws the states of a problem that can place them, over its terrain.
"use strict";

class MapView extends View {
  static largestCell = 64;
  static mostZoom = 4096;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Run} run
   * @param {Run[]} runs Every view shows the same part of the map, so that the runs can be compared.
   */
  constructor(canvas, run, runs) {
    const hasCells = runs.every(({ nodes }) => nodes.every(({ at }) => at?.every(Number.isInteger)));
    super(canvas, run, MapView.boundsOf(runs, hasCells));
    this.hasCells = hasCells;
    this.terrains = [...new Map(runs.map(({ data: { terrain } }) => [JSON.stringify(terrain), terrain])).values()];
    this.isShaded = this.terrains.some(MapView.isShaded);
    /** @type {Map<string, HTMLCanvasElement[]>} */
    this.terrainImages = new Map();
  }

  /**
   * @override
   * @returns {boolean}
   */
  canZoomIn() {
    return this.hasCells ? this.measureUnit(this.zoom).width < MapView.largestCell : this.zoom < MapView.mostZoom;
  }

  /**
   * @param {Run[]} runs
   * @param {boolean} hasCells
   * @returns {Bounds}
   */
  static boundsOf(runs, hasCells) {
    let [top, left, bottom, right] = [Infinity, Infinity, -Infinity, -Infinity];
    /** @param {Point} point */
    const include = ([row, col]) => {
      [top, bottom] = [Math.min(top, row), Math.max(bottom, row)];
      [left, right] = [Math.min(left, col), Math.max(right, col)];
    };
    for (const { nodes, data } of runs) {
      for (const { at } of nodes) if (at) include(at);
      if (data.goal) include(data.goal);
      const { corner, stride, rows } = data.terrain;
      if (rows.length > 0) {
        include(corner);
        include([corner[0] + rows.length * stride - 1, corner[1] + rows[0].length * stride - 1]);
      }
    }
    // A target that is far away would shrink the search to a dot.
    const span = Math.max(bottom - top, right - left);
    const reach = 4 * span + 50;
    for (const place of runs.flatMap(({ targets }) => [...targets.values()].flat())) {
      if (Math.hypot(...place) <= reach) include(place);
    }
    const margin = hasCells ? Math.max(0.6, (5 - span) / 2) : span / 20 || 1;
    return { top: top - margin, left: left - margin, rows: bottom - top + 2 * margin, cols: right - left + 2 * margin };
  }

  /**
   * @override
   * @param {number} step
   */
  paint(step) {
    const { pen, run } = this;
    const side = this.hasCells ? Math.max(this.unit.width, 2) : 14;
    const filled = side > 7 ? side - 1 : side + 0.4;
    this.paintTerrain();
    // Shaded terrain must show through.
    const share = this.isShaded && side > 7 ? 0.62 : 1;
    this.eachExpanded(step, (node) => {
      const [x, y] = this.pixelOf(node);
      pen.fillRect(x - (filled * share) / 2, y - (filled * share) / 2, filled * share, filled * share);
    });
    const places = new Map(run.frontier(step).map((node) => [String(node.at), node]));
    for (const node of places.values()) this.markFrontier(this.pixelOf(node), side * 0.24);
    this.strokeWays(step, Math.min(12, Math.max(3, side / 4)), (way) => this.lineThrough(way));
    this.paintTargets(step, Math.max(side, 16));
    for (const node of run.nodes.filter(({ parent, entered }) => !parent && entered === 0).slice(0, 100)) {
      this.paintBadge(this.placeOf(node), node.isBackward ? "G" : "S", side);
    }
    const goals = run.data.goal ? [run.data.goal] : run.ends.slice(0, 100).map((end) => this.placeOf(end));
    if (run.targets.size === 0) for (const goal of goals) this.paintBadge(goal, "G", side);
    const current = run.current(step);
    if (current) this.markCurrent(this.pixelOf(current), Math.max(side, 9), Math.max(side, 9));
  }

  /**
   * @param {Terrain} terrain
   * @returns {boolean}
   */
  static isShaded(terrain) {
    return terrain.rows.some((row) => /[1-9]/.test(row));
  }

  /**
   * A step across several cells goes diagonally first, as a jump does.
   * @param {SearchNode[]} way
   * @returns {Pixel[]}
   */
  lineThrough(way) {
    return way.flatMap((node) => {
      if (!node.parent || !this.hasCells || this.terrains[0].rows.length === 0) return [this.pixelOf(node)];
      const [row, col] = this.placeOf(node.parent);
      const [down, right] = [this.placeOf(node)[0] - row, this.placeOf(node)[1] - col];
      const diagonal = Math.min(Math.abs(down), Math.abs(right));
      return [this.pixelAt([row + diagonal * Math.sign(down), col + diagonal * Math.sign(right)]), this.pixelOf(node)];
    });
  }

  paintTerrain() {
    const { pen, unit, colors } = this;
    const images = this.terrainImages.get(colors.card) ?? this.terrains.map((terrain) => this.imageOf(terrain));
    this.terrainImages.set(colors.card, images);
    pen.imageSmoothingEnabled = false;
    this.terrains.forEach(({ corner, stride, rows }, index) => {
      if (rows.length === 0) return;
      const [x, y] = this.pixelAt([corner[0] - 0.5, corner[1] - 0.5]);
      pen.drawImage(images[index], x, y, rows[0].length * stride * unit.width, rows.length * stride * unit.height);
    });
    if (!this.hasCells || unit.width < 7) return;
    const { top, left, rows, cols } = this.bounds;
    const [firstRow, lastRow] = [Math.ceil(top - 0.5) + 0.5, Math.floor(top + rows - 0.5) + 0.5];
    const [firstCol, lastCol] = [Math.ceil(left - 0.5) + 0.5, Math.floor(left + cols - 0.5) + 0.5];
    const seen = Math.ceil(Math.max(this.size.width, this.size.height) / unit.width);
    const lines = [];
    for (let offset = -seen; offset <= seen; offset++) {
      const [row, col] = this.centre.map((middle) => Math.round(middle) + offset + 0.5);
      if (row >= firstRow && row <= lastRow) lines.push([this.pixelAt([row, firstCol]), this.pixelAt([row, lastCol])]);
      if (col >= firstCol && col <= lastCol) lines.push([this.pixelAt([firstRow, col]), this.pixelAt([lastRow, col])]);
    }
    this.strokeLines(lines, "#8893a544", 1);
  }

  /**
   * Returns the terrain at one pixel per character.
   * @param {Terrain} terrain
   * @returns {HTMLCanvasElement}
   */
  imageOf({ rows }) {
    const image = Object.assign(document.createElement("canvas"), { width: rows[0]?.length ?? 0, height: rows.length });
    const pen = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d"));
    const shades = this.shades("card", "dear", 10);
    rows.forEach((row, y) => {
      for (const { 0: cells, 1: symbol, index } of row.matchAll(/(.)\1*/g)) {
        pen.fillStyle = symbol === "#" ? this.colors.wall : shades[Number(symbol)];
        pen.fillRect(index, y, cells.length, 1);
      }
    });
    return image;
  }

  /**
   * Draws each target where it is at the current node's cost, with dots where it has been.
   * @param {number} step
   * @param {number} side
   */
  paintTargets(step, side) {
    const { pen, run } = this;
    const now = (run.current(step) ?? (step > 0 ? run.expansions.at(-1) : undefined))?.g ?? 0;
    pen.fillStyle = this.colors.target;
    for (const [g, places] of run.targets) {
      const radius = g === now ? side * 0.42 : Math.min(side * 0.13, this.unit.width * 0.4 + 1);
      for (const place of g <= now ? places : []) {
        const [x, y] = this.pixelAt(place);
        pen.beginPath();
        for (const [right, down] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) pen.lineTo(x + right * radius, y + down * radius);
        pen.fill();
      }
    }
  }

  /**
   * @param {Point} place
   * @param {string} letter
   * @param {number} side
   */
  paintBadge(place, letter, side) {
    const { pen } = this;
    const [x, y] = this.pixelAt(place);
    const radius = Math.min(Math.max(side * 0.36, 8), 22);
    pen.fillStyle = this.colors.ink;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = pen.strokeStyle = this.colors.card;
    pen.lineWidth = 1.5;
    pen.stroke();
    pen.font = `bold ${radius * 1.35}px system-ui, sans-serif`;
    pen.fillText(letter, x, y + radius * 0.07);
  }
}
