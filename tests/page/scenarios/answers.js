// The page when something on the way, such as a proxy, answers in the service's place.
import { Key } from "selenium-webdriver";
import { onPage } from "../harness.js";
import { assertShows } from "../user.js";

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
