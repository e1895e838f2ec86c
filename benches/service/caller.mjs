// node:http2, for callers.py. Its arguments are a scenario, the server's URL and a count.
// It prints how many calls were good, and the seconds that the slowest took.

import { once } from "node:events";
import { connect } from "node:http2";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** @import { ClientHttp2Session, ClientHttp2Stream } from "node:http2" */

const [scenario, base, count] = process.argv.slice(2);
const token = `Bearer ${"x".repeat(4500)}`;
const STREAMS_PER_SESSION = 100;

/** @type {ClientHttp2Session[]} */
const sessions = [];
let slowestMs = 0;

/**
 * The session with this number, which is opened when it is first needed.
 * @param {number} number
 */
function session(number) {
  sessions[number] ??= connect(base).on("error", console.error);
  return sessions[number];
}

/**
 * Reads a whole answer, which must have status 200, and notes the time that it took.
 * @param {ClientHttp2Stream} stream
 */
async function answer(stream) {
  const start = performance.now();
  const [headers] = await once(stream, "response");
  const body = await buffer(stream);
  slowestMs = Math.max(slowestMs, performance.now() - start);

  if (headers[":status"] !== 200) throw new Error(`got ${headers[":status"]}`);
  if (body.length !== Number(headers["content-length"])) throw new Error("cut short");
  return body;
}

/** @type {Record<string, (caller: number) => Promise<void>>} */
const scenarios = {
  async keep(caller) {
    for (let round = 0; round < 10; round++) {
      await answer(session(caller).request({ ":path": "/hanoi/3", authorization: token }));
      await sleep(500);
    }
  },

  async pipe() {
    const moves = session(0).request({ ":path": "/hanoi/18?format=text" });
    const upload = session(0).request({ ":method": "POST", ":path": "/verify/18" });
    moves.pipe(upload);

    const { verdict } = JSON.parse(String(await answer(upload)));
    if (verdict !== "optimal") throw new Error(`the verdict is ${verdict}`);
  },

  async burst(caller) {
    const shared = session(Math.floor(caller / STREAMS_PER_SESSION));
    await answer(shared.request({ ":path": "/hanoi/12" }));
  },
};

const calls = Array.from({ length: Number(count) }, (_, caller) => scenarios[scenario](caller));
const results = await Promise.allSettled(calls);
const failures = results.filter((result) => result.status === "rejected");

for (const failure of failures) console.error(String(failure.reason));
console.log(results.length - failures.length, slowestMs / 1000);
for (const open of sessions) open.destroy();
