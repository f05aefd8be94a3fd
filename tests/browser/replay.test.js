// Drives the replay page as a reader would. `./dev browser` sets FORAGE to the command; CHROMIUM may name the browser.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "forage-replay-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const maze = ["grid", "data/grid/trap.txt", "--moves", "4"];

// Each scene also checks that the page logs no error and asks for no other file.
function scene(name, words, check, { input, ...device } = {}) {
  test(name, async () => {
    const file = join(folder, "replay.html");
    rmSync(file, { force: true });
    const run = spawnSync(process.env.FORAGE, [...words, "--replay", file, "--json", "--stats"], { input });
    const answers = run.stdout.toString().trim().split("\n").map(JSON.parse);
    const page = await browser.newPage(device);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    await check(page, answers);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const stepOf = async (page) => Number(await page.inputValue("#slider"));
const picture = async (page) =>
  createHash("sha1").update(await page.locator("canvas").first().evaluate((canvas) => canvas.toDataURL())).digest("hex");
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

// Returns the column of each pixel of the first canvas that has this colour.
const busColor = "181,23,158";
const columnsOf = (page, color) =>
  page.locator("canvas").first().evaluate((canvas, color) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const columns = [];
    for (let at = 0; at < data.length; at += 4) {
      if (`${data[at]},${data[at + 1]},${data[at + 2]}` === color) columns.push((at / 4) % canvas.width);
    }
    return columns;
  }, color);

// Returns the texts that an action writes on the canvas.
async function writtenBy(page, act) {
  await page.evaluate(() => {
    globalThis.written = new Set();
    CanvasRenderingContext2D.prototype.fillText = (text) => globalThis.written.add(text);
  });
  await act();
  return page.evaluate(() => [...globalThis.written]);
}

scene("it plays, pauses and stops at the path", [...maze, "--algorithm", "astar"], async (page, [answer]) => {
  await page.selectOption("#speed", "5");
  await press(page, "Play");
  await page.waitForFunction(() => document.querySelector("#slider").valueAsNumber >= 3);
  await press(page, "Pause");
  const paused = await stepOf(page);
  await page.waitForTimeout(500);
  assert.equal(await stepOf(page), paused);
  await page.selectOption("#speed", "1000");
  await press(page, "Play");
  await page.getByText(`Cost ${answer.cost}, after ${answer.stats.expanded} expansions`).waitFor();
  assert.deepEqual(await texts(page, "#play"), ["Play"]);
});

scene("a step back undoes a step", [...maze, "--algorithm", "astar"], async (page) => {
  await press(page, "Step forward");
  assert.deepEqual(await texts(page, ".label, dd"), ["10,3", "0", "19", "19"]);
  const first = await picture(page);
  await press(page, "Step forward");
  assert.deepEqual(await texts(page, ".label, dd"), ["10,4", "1", "18", "19"]);
  assert.deepEqual(await texts(page, ".counts"), ["2 expanded, 6 in the frontier"]);
  assert.notEqual(await picture(page), first);
  await press(page, "Step back");
  assert.equal(await picture(page), first);
});

scene("the slider and the keys reach any step", [...maze, "--algorithm", "bfs"], async (page, [answer]) => {
  const { expanded } = JSON.parse(await page.textContent("#replay")).runs[0];
  await page.fill("#slider", "120");
  assert.deepEqual(await texts(page, ".status, .label"), ["Expansion 120", expanded[119]]);
  const steps = [["ArrowRight", 121], ["Shift+ArrowLeft", 111], ["End", answer.stats.expanded + 1], ["Home", 0]];
  for (const [key, step] of steps) {
    await page.keyboard.press(key);
    assert.equal(await stepOf(page), step);
  }
  const whole = await picture(page);
  await page.keyboard.press("+");
  assert.notEqual(await picture(page), whole);
  await page.keyboard.press("Space");
  assert.deepEqual(await texts(page, "#play"), ["Pause"]);
});

scene("algorithms stand side by side", [...maze, "--compare", "--algorithm", "bfs,astar"], async (page, answers) => {
  assert.deepEqual(await texts(page, "h2"), ["bfs", "astar"]);
  const [left, right] = await Promise.all((await page.locator("canvas").all()).map((canvas) => canvas.boundingBox()));
  assert.ok(left.y === right.y && left.x + left.width <= right.x);
  const step = answers[1].stats.expanded + 5;
  await page.fill("#slider", String(step));
  assert.deepEqual(await texts(page, ".status"), [`Expansion ${step}`, `Cost 33, after ${step - 5} expansions`]);
});

scene("a search that was cut short says so", [...maze, "--algorithm", "bfs", "--max-expansions", "3"], async (page) => {
  await press(page, "Go to the end");
  assert.deepEqual(await texts(page, ".status"), ["Limit reached: expansions, after 3 expansions"]);
});

const ending = ({ cost, stats }) => `ost ${cost.toLocaleString("en")}, after ${stats.expanded.toLocaleString("en")} expansions`;

scene("a long search says what is left out", ["tiles", "8 6 7 2 5 4 3 0 1", "--algorithm", "bfs"], async (page, [answer]) => {
  await press(page, "Go to the end");
  assert.match(await page.textContent(".remarks"), /^Only the first 20,000 of [\d,]+ expansions/);
  assert.deepEqual(await texts(page, ".status, .label"), [`C${ending(answer)}`, "1 2 3\n4 5 6\n7 8 ."]);
  assert.match(await page.textContent(".counts"), /^In the picture: 20,000 expanded/);
});

scene("an answer without a search opens on its start and its ending", ["tiles", "2 1 3 4 5 6 7 8 0"], async (page) => {
  assert.deepEqual(await texts(page, ".status, .label, .remarks"), [
    "No solution, after 0 expansions",
    "2 1 3\n4 5 6\n7 8 .",
    "There is no search to show.",
  ]);
});

const stops = Array.from({ length: 20 }, (_, stop) => `s${stop},${(stop * 37) % 101},${(stop * stop * 53) % 97}\n`);
scene("an unproved tour ends on the one that was printed", ["tour", "--max-expansions", "100"], async (page, [answer]) => {
  assert.equal(answer.optimal, false);
  await press(page, "Go to the end");
  assert.equal(await page.textContent(".status"), `Not proved: expansions, c${ending(answer)}`);
  assert.equal(await page.textContent(".g"), answer.cost.toLocaleString("en"));
  for (const stop of answer.tour) {
    await press(page, "Forward along the solution");
    assert.match(await page.textContent(".label"), new RegExp(`^${stop}\\b`));
  }
}, { input: `name,x,y\n${stops.join("")}` });

const farBus = ["bus", "--from", "0,0", "--schedule", "0, 9 + t", "--horizon", "5", "--compare"];
scene("a bus past its horizon ends so in every panel", farBus, async (page, answers) => {
  await press(page, "Go to the end");
  const endings = answers.map(({ stats }) => `Limit reached: horizon, after ${stats.expanded} expansions`);
  assert.deepEqual(await texts(page, ".status"), endings);
  assert.ok((await columnsOf(page, busColor)).length > 0);
});

const sparse = `..23..8..1....4....5..1.2..3...7.5...89......5....168.${".".repeat(27)}`;
scene("a count ends on its number", ["sudoku", "count"], async (page, [answer]) => {
  await press(page, "Go to the end");
  assert.deepEqual(JSON.parse(await page.textContent(".printed")), answer);
  assert.equal(await page.textContent(".status"), `Solved, after ${answer.stats.expanded.toLocaleString("en")} expansions`);
  assert.match(await page.textContent(".remarks"), /^Only the first 20,000 expansions/);
}, { input: sparse });

scene("a Sudoku that needs no guess starts at its givens", ["sudoku"], async (page, [{ solution }]) => {
  const squares = async () => (await page.textContent(".label")).replace(/[^\d.]/g, "");
  assert.equal(await squares(), ".23434122143432.");
  await press(page, "Go to the end");
  assert.equal(await squares(), solution);
}, { input: ".23434122143432." });

scene("one can step along the solution", ["tiles", "1 2 3 4 0 6 7 5 8", "--algorithm", "astar"], async (page) => {
  const shown = () => texts(page, ".place, .label, .action");
  await page.keyboard.press("n");
  assert.ok((await page.locator(".printed").boundingBox()).height > 10);
  assert.deepEqual(await shown(), ["Solution: step 0 of 2", "1 2 3\n4 . 6\n7 5 8", ""]);
  const first = await picture(page);
  await press(page, "Forward along the solution");
  assert.deepEqual(await shown(), ["Solution: step 1 of 2", "1 2 3\n4 5 6\n7 . 8", "by 5"]);
  assert.notEqual(await picture(page), first);
  await page.keyboard.press("p");
  assert.equal(await picture(page), first);
});

scene("the tree's steps show their actions", ["tiles", "1 2 3 4 0 6 7 5 8", "--algorithm", "astar"], async (page) => {
  const written = await writtenBy(page, () => press(page, "Step forward"));
  assert.deepEqual(written.filter((text) => text.length === 1).sort(), ["2", "4", "5", "6"]);
});

scene("a search that fails draws its goal", ["grid"], async (page) => {
  assert.deepEqual(await writtenBy(page, () => press(page, "Go to the end")), ["S", "G"]);
}, { input: "S.#.\n..#G\n" });

scene("greedy search lists its frontier by h", [...maze, "--algorithm", "greedy"], async (page) => {
  for (const step of ["30", "100", "142"]) {
    await page.fill("#slider", step);
    const estimates = (await texts(page, "td:nth-child(3)")).map(Number);
    assert.deepEqual(estimates, [...estimates].sort((one, other) => one - other));
  }
});

scene("the keys work after a click", [...maze, "--algorithm", "bfs"], async (page) => {
  await press(page, "Go to the end");
  await page.keyboard.press("Space");
  assert.deepEqual(await texts(page, "#play"), ["Pause"]);
  await page.selectOption("#speed", "5");
  await page.focus("#speed");
  for (const key of ["Home", "ArrowRight", "ArrowUp"]) await page.keyboard.press(key);
  assert.deepEqual([await stepOf(page), await page.inputValue("#speed")], [1, "10"]);
});

scene("zoom stops at its limit, and stays where it was dragged", ["tiles", "4 1 3 7 2 6 0 5 8", "--algorithm", "bfs"], async (page) => {
  await press(page, "Go to the end");
  for (let count = 0; count < 20; count++) await page.keyboard.press("+");
  assert.equal(await page.getAttribute("#zoom-in", "aria-disabled"), "true");
  const closest = await picture(page);
  await page.keyboard.press("-");
  assert.notEqual(await picture(page), closest);
  await page.keyboard.press("+");
  await page.mouse.move(100, 300);
  await page.mouse.down();
  await page.mouse.move(900, 600);
  await page.mouse.up();
  const dragged = await picture(page);
  await page.keyboard.press("+");
  assert.equal(await picture(page), dragged);
});

const longChase = ["bus", "--from", "0,0", "--schedule", "0, 20", "--compare", "--algorithm", "astar,bfs"];
scene("a short run beside a long one is slow enough to see", longChase, async (page, [astar]) => {
  await page.clock.install();
  await press(page, "Play");
  await page.clock.runFor(1000);
  await press(page, "Pause");
  assert.ok((await stepOf(page)) > 0 && (await stepOf(page)) < astar.stats.expanded);
});

scene("a tap on an empty cell shows nothing", [...maze, "--algorithm", "astar"], async (page) => {
  await page.locator("canvas").tap({ position: { x: 3, y: 3 } });
  assert.ok(await page.locator(".tip").isHidden());
}, { hasTouch: true });

scene("the bus moves", ["bus", "--from", "0,0", "--schedule", "3, t-3", "--algorithm", "bfs"], async (page) => {
  const busAt = async (step) => {
    await page.fill("#slider", String(step));
    return Math.max(...(await columnsOf(page, busColor)));
  };
  const [early, late] = [await busAt(1), await busAt(11)];
  assert.ok(early > 0 && late > early);
}, { viewport: { width: 640, height: 600 } });

const markup = "</script><img src=x onerror=console.log(1)>&amp;";
scene("markup in a label stays text", ["graph", "-", "--from", markup, "--to", "b"], async (page) => {
  assert.deepEqual(await texts(page, ".label, td:first-child"), [markup, markup]);
  assert.equal(await page.locator("img").count(), 0);
}, { input: `from,to\n"${markup}",b\n` });

scene("it fits a phone", [...maze, "--compare", "--algorithm", "bfs,astar"], async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.getByRole("button", { name: "Step forward" }).tap();
  assert.equal(await stepOf(page), 1);
}, { viewport: { width: 360, height: 640 }, hasTouch: true, colorScheme: "dark" });
