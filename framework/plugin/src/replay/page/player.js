// The player keeps the step that all panels show, and ties it to the buttons, the slider and the keys.
"use strict";

class Player {
  /** Steps per second. */
  static speeds = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
  static secondsForAll = 15;

  /** @param {Panel[]} panels */
  constructor(panels) {
    this.panels = panels;
    this.lastStep = Math.max(1, ...panels.map(({ run }) => run.lastStep));
    this.step = 0;
    /** The request for the next frame, or 0 while paused. */
    this.frame = 0;
    this.slider = /** @type {HTMLInputElement} */ (find(document, "#slider"));
    this.slider.max = String(this.lastStep);
    this.speed = /** @type {HTMLSelectElement} */ (find(document, "#speed"));
    this.speed.add(new Option("Auto speed", "auto"));
    for (const speed of Player.speeds) this.speed.add(new Option(`${counted(speed, "step")}/s`, String(speed)));
    this.listen();
  }

  listen() {
    /** @type {Record<string, () => void>} */
    const buttons = {
      first: () => this.jump(0),
      back: () => this.jump(this.step - 1),
      play: () => this.toggle(),
      forward: () => this.jump(this.step + 1),
      last: () => this.jump(this.lastStep),
      "zoom-in": () => this.zoomBy(2),
      "zoom-out": () => this.zoomBy(0.5),
    };
    for (const [id, act] of Object.entries(buttons)) find(document, `#${id}`).addEventListener("click", act);
    for (const panel of this.panels) {
      find(panel.element, ".earlier").addEventListener("click", () => this.walk(-1, [panel]));
      find(panel.element, ".later").addEventListener("click", () => this.walk(1, [panel]));
    }
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    document.addEventListener("keydown", (event) => this.press(event));
    // Some browsers press the button that has the focus as Space comes up.
    document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
    addEventListener("resize", () => requestAnimationFrame(() => this.zoomBy(1)));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.show(this.step));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.jump(this.step - stride),
      ArrowRight: () => this.jump(this.step + stride),
      Home: () => this.jump(0),
      End: () => this.jump(this.lastStep),
      ArrowUp: () => this.changeSpeed(1),
      ArrowDown: () => this.changeSpeed(-1),
      "+": () => this.zoomBy(2),
      "=": () => this.zoomBy(2),
      "-": () => this.zoomBy(0.5),
      p: () => this.walk(-1),
      n: () => this.walk(1),
    };
    // The keys do the same wherever the focus is. Enter works a control, and the browser keeps its short cuts.
    const act = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  }

  /** @param {number} step */
  show(step) {
    this.step = Math.min(Math.max(step, 0), this.lastStep);
    this.slider.value = String(this.step);
    const text = this.step === this.lastStep ? "the end" : `${formatNumber(this.step)} of ${formatNumber(this.lastStep - 1)}`;
    find(document, "#step").textContent = text;
    this.slider.setAttribute("aria-valuetext", text);
    for (const panel of this.panels) panel.show(this.step);
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.show(step);
  }

  /**
   * @param {number} change
   * @param {Panel[]} panels
   */
  walk(change, panels = this.panels) {
    this.jump(this.lastStep);
    for (const panel of panels) panel.walk(change);
  }

  /**
   * Returns the steps per second. The automatic speed suits the shortest run that has not ended, so that each is seen.
   * @returns {number}
   */
  rate() {
    if (this.speed.value !== "auto") return Number(this.speed.value);
    const ends = this.panels.map(({ run }) => run.lastStep).filter((end) => end > this.step);
    return Math.max(1, Math.min(...ends, this.lastStep) / Player.secondsForAll);
  }

  toggle() {
    if (this.frame === 0) this.play();
    else this.pause();
  }

  play() {
    let position = this.step === this.lastStep ? 0 : this.step + 1;
    let before = performance.now();
    const advance = () => {
      // A tab that was hidden goes on where it was.
      const seconds = Math.min(performance.now() - before, 500) / 1000;
      before = performance.now();
      position += seconds * this.rate();
      if (Math.floor(position) !== this.step) this.show(Math.floor(position));
      if (this.step === this.lastStep) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    this.setPlaying(true);
    this.frame = requestAnimationFrame(advance);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.setPlaying(false);
  }

  /**
   * A screen reader hears each step, except while they run by.
   * @param {boolean} isPlaying
   */
  setPlaying(isPlaying) {
    find(document, "#play").textContent = isPlaying ? "Pause" : "Play";
    for (const { element } of this.panels) find(element, ".status").setAttribute("aria-live", isPlaying ? "off" : "polite");
  }

  /** @param {number} change */
  changeSpeed(change) {
    const others = Player.speeds.filter((speed) => change * (speed - this.rate()) > 0);
    if (others.length > 0) this.speed.value = String(others.at(change > 0 ? 0 : -1));
  }

  /**
   * Each picture zooms only as far as it has more to show.
   * @param {number} factor
   */
  zoomBy(factor) {
    for (const { view, step } of this.panels) {
      if (factor < 1 || view.canZoomIn()) view.zoom = Math.max(view.zoom * factor, 1);
      view.draw(step);
    }
    find(document, "#zoom-in").ariaDisabled = String(!this.panels.some(({ view }) => view.canZoomIn()));
    find(document, "#zoom-out").ariaDisabled = String(this.panels.every(({ view }) => view.zoom === 1));
  }
}

function start() {
  /** @type {{problem: string, runs: RunData[]}} */
  const data = JSON.parse(find(document, "#replay").textContent ?? "");
  const runs = data.runs.map((run) => new Run(run));
  const names = new Intl.ListFormat("en-GB").format(data.runs.map((run) => run.algorithm));
  document.title = find(document, "#title").textContent = `${data.problem}: ${runs.length > 4 ? counted(runs.length, "algorithm") : names}`;
  find(document, "#wall-key").hidden = !data.runs.some(({ terrain }) => terrain.rows.some((row) => row.includes("#")));
  find(document, "#terrain-key").hidden = !data.runs.some(({ terrain }) => MapView.isShaded(terrain));
  find(document, "#target-key").hidden = !data.runs.some(({ targets }) => targets.length > 0);
  find(document, "#target-name").textContent = data.runs[0]?.targetName ?? "";
  const panels = runs.map((run) => new Panel(run, runs));
  find(document, "#panels").append(...panels.map(({ element }) => element));
  const player = new Player(panels);
  player.jump(runs.some(({ expansions }) => expansions.length > 0) ? 0 : player.lastStep);
  player.zoomBy(1);
}

start();
