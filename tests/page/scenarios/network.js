// The page when answers come late, or never.
import assert from "node:assert/strict";
import { Key } from "selenium-webdriver";
import { onPage } from "../harness.js";
import { eventually } from "../user.js";

/** Every part of the page tells this step of the puzzle that has three pegs and this picture. */
async function assertShows(user, step, picture) {
  const parts = await user.run(() => ({
    caption: /\d+/.exec(document.getElementById("next").textContent)[0],
    command: /position\/\d+\/(\d+)/.exec(document.querySelector("pre").textContent)[1],
    ...Object.fromEntries(
      ["disks", "step", "slider"].map((id) => [id, document.getElementById(id).value]),
    ),
  }));
  const disks = String(picture.length);
  assert.deepEqual(parts, { caption: step, command: step, disks, step, slider: step });
  assert.equal(await user.drawn(), picture);
  assert.equal(await user.address(), `#disks=${disks}&pegs=3&step=${step}&speed=2`);
}

for (const [push, options] of [
  ["tap", { chromiumOnly: true }],
  ["click", {}],
]) {
  onPage(
    `a ${push} builds on what was just typed`,
    "",
    async (user, proxy) => {
      for (const [field, text, button, caption, pegs] of [
        ["disks", "5", "play", "Step 31 of 31. Solved.", "CCCCC"],
        ["pegs", "4", "forward", "Step 1 of 5.", "BAA"],
        ["step", "5", "forward", "Step 6 of 7.", "ACC"],
      ]) {
        await user.goTo("#disks=3&step=2&speed=100");
        await user.sees("Step 2 of 7.");
        proxy.hold();
        await user.type(field, text);
        await user[push](button);
        proxy.restore();
        await user.sees(caption);
        assert.equal(await user.drawn(), pegs);
      }
    },
    options,
  );
}

onPage("nothing runs ahead of a late answer", "#disks=3&step=2", async (user, proxy) => {
  proxy.hold();
  await user.press(Key.ARROW_RIGHT, Key.ARROW_RIGHT);
  await assertShows(user, "2", "CBA");
  await user.run(() => document.getElementById("step").select());
  await user.focus("step");
  proxy.restore();
  await user.sees("Step 4 of 7.");
  await assertShows(user, "4", "BBC");
  await user.press("6");
  assert.equal(await user.reads("step"), "6");
});

onPage(
  "a late answer leaves what was typed alone",
  "#disks=3",
  async (user, proxy) => {
    proxy.hold();
    await user.click("forward");
    await user.type("step", "4");
    proxy.restore();
    await user.sees("Step 1 of 7.");
    proxy.hold();
    await user.press(Key.ENTER);
    assert.equal(await user.reads("step"), "4");
  },
  { chromiumOnly: true },
);

onPage("after a failure all parts agree, and a button tries again", "", async (user, proxy) => {
  for (const [ask, message, step, picture] of [
    [() => user.click("forward"), "Could not show step 6.", "6", "ACC"],
    [() => user.enter("step", "1"), "Could not show step 1.", "1", "CAA"],
    [() => user.enter("disks", "2"), "Could not show 2 disks on 3 pegs.", "0", "AA"],
    [() => user.goTo("#disks=1&step=1"), "Could not show 1 disk on 3 pegs.", "1", "C"],
    [() => user.click("slider"), /Could not show step [34]\./],
    [() => user.click("play"), "Play stopped.", "7", "CCC"],
  ]) {
    proxy.restore();
    await user.goTo("#disks=3&step=5");
    await user.sees("Step 5 of 7.");
    proxy.cut();
    await ask();
    await user.sees(message);
    await user.sees("The service cannot be reached.");
    await assertShows(user, "5", "ABC");
    if (step) {
      proxy.restore();
      await user.click("retry");
      await eventually(() => assertShows(user, step, picture));
      assert.equal(await user.reads("error"), "");
    }
  }
});

onPage(
  "a first view that fails keeps its address",
  "#disks=3&step=5",
  async (user, proxy) => {
    proxy.cut();
    await user.driver.navigate().refresh();
    await user.sees("Could not show 3 disks on 3 pegs.");
    assert.equal(await user.address(), "#disks=3&pegs=3&step=5&speed=2");
    proxy.restore();
    await user.click("retry");
    await eventually(() => assertShows(user, "5", "ABC"));
  },
  { chromiumOnly: true },
);

onPage(
  "the picture moves while an arrow key is held",
  "#disks=5",
  async (user, proxy) => {
    proxy.hold();
    for (const shown of [1, 3, 6]) {
      await user.repeatKey("ArrowRight", 3);
      await eventually(() => assert.equal(proxy.held.length, 1));
      proxy.held.shift()();
      await user.sees(`Step ${shown} of 31.`);
    }
    proxy.restore();
    await user.sees("Step 9 of 31.");
  },
  { chromiumOnly: true },
);

onPage(
  "a held key does not flood the address",
  "#disks=8",
  async (user) => {
    await user.stopClock();
    await user.advanceClock(1000);
    for (const step of [1, 2, 3]) {
      await user.repeatKey("ArrowRight", 1);
      await user.sees(`Step ${step} of`);
      assert.equal(await user.address(), "#disks=8&pegs=3&step=1&speed=2");
    }
    await user.run(() => dispatchEvent(new KeyboardEvent("keyup")));
    assert.equal(await user.address(), "#disks=8&pegs=3&step=3&speed=2");
  },
  { chromiumOnly: true },
);

onPage(
  "another puzzle does not wait for the last one",
  "#disks=3",
  async (user, proxy) => {
    await user.stopClock();
    proxy.hold(/position\/4\//);
    await user.enter("disks", "4");
    await user.enter("disks", "2");
    await user.sees("Step 0 of 3.");
  },
  { chromiumOnly: true },
);

onPage("a service that hangs gets a sign of waiting, then a message", "", async (user, proxy) => {
  await user.stopClock();
  proxy.hold();
  await user.press(Key.ARROW_RIGHT);
  await user.advanceClock(1000);
  await user.sees("Waiting for the service");
  assert.equal(await user.reads("error"), "");
  await user.advanceClock(10_000);
  await user.sees("The service did not answer within 10 seconds.");
  assert.equal(await user.reads("waiting"), "");
  proxy.restore();
  await user.click("forward");
  await user.sees("Step 1 of 31.");
  assert.equal(await user.reads("error"), "");
});

const UNUSABLE = "The service gave no usable answer (status 200).";
const ODD_BODIES = ["<h1>Sign in</h1>", "null", '"ok"', "[]", '{"detail":"ok","max_disks":"x"}'];

/** The right answer for step 3 of three disks, but for the members that are given. */
function stepThree(members) {
  return JSON.stringify({
    step_str: "3",
    remaining_moves_str: "4",
    position: [[3], [2, 1], []],
    next_move: { disk: 3, from: "A", to: "C" },
    ...members,
  });
}

onPage("an odd position gets a plain message", "#disks=3&step=2", async (user, proxy) => {
  const bodies = [
    ...ODD_BODIES,
    stepThree({ step_str: "4" }),
    stepThree({ remaining_moves_str: "many" }),
    stepThree({ position: [3, 2, 1] }),
    stepThree({ position: [[3], [2, 2], []] }),
    stepThree({ next_move: null }),
    stepThree({ next_move: { disk: 3, from: 0, to: 2 } }),
  ];
  for (const body of bodies) {
    proxy.replace(/position/, body);
    await user.press(Key.ARROW_RIGHT);
    await user.seesIn("error", `Could not show step 3. ${UNUSABLE}`);
    await assertShows(user, "2", "CBA");
  }

  proxy.replace(/position/, stepThree({}));
  await user.press(Key.ARROW_RIGHT);
  await user.sees("Step 3 of 7.");
});

onPage(
  "an odd list of moves or total gets a plain message",
  "#disks=3&step=5",
  async (user, proxy) => {
    for (const body of [...ODD_BODIES, "[7]", "[[1,0,3]]"]) {
      proxy.replace(/hanoi/, body);
      await user.press(Key.SPACE);
      await user.seesIn("error", `Play stopped. ${UNUSABLE}`);
      await assertShows(user, "5", "ABC");
    }

    proxy.replace(/count/, "{}");
    await user.goTo("#disks=4&step=1");
    await user.seesIn("error", `Could not show 4 disks on 3 pegs. ${UNUSABLE}`);
  },
);

onPage(
  "a refusal is quoted only if it is text",
  "",
  async (user, proxy) => {
    proxy.replace(/position/, '{"detail":"Come back later."}', 503);
    await user.click("forward");
    await user.sees("Could not show step 1. Come back later.");

    proxy.replace(/position/, '{"detail":{"code":7}}', 503);
    await user.click("forward");
    await user.sees("Could not show step 1. The service gave no usable answer (status 503).");
  },
  { chromiumOnly: true },
);
