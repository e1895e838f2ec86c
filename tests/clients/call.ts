// Calls the server at the given URL through the generated client, and prints expected.txt.
import createClient from "openapi-fetch";
import type { components, paths } from "./hanoi.js";

const STEP = 123456789012345678901234567890n;
const api = createClient<paths>({ baseUrl: process.argv[2] });

/** Routes that can also answer in text are typed as giving either. */
function json<T>({ data, error }: { data?: T | string; error?: unknown }): T {
  if (data === undefined || typeof data === "string") {
    throw new Error(JSON.stringify(error ?? data));
  }
  return data;
}

// A move's `step` is rounded past 2^53, so the caller counts.
function show(label: string, step: bigint, move: components["schemas"]["Move"]) {
  console.log(`${label} ${step} ${move.disk} ${move.from} ${move.to}`);
}

for (const n of [3, 32, 64, 128]) {
  const count = json(await api.GET("/count/{n}", { params: { path: { n } } }));
  console.log(`count ${n} ${BigInt(count.total_moves_str)}`);
}

const whole = json(await api.GET("/hanoi/{n}", { params: { path: { n: 3 } } }));
for (const move of whole.moves) show("move", BigInt(Number(move.step)), move);

const query = { offset: `${STEP}`, limit: "2" };
const page = json(await api.GET("/hanoi/{n}", { params: { path: { n: 100 }, query } }));
page.moves.forEach((move, index) => show("window", STEP + BigInt(index + 1), move));

const position = async (n: number, step: bigint) =>
  json(await api.GET("/position/{n}/{step}", { params: { path: { n, step: `${step}` } } }));
const snapshot = await position(100, STEP);
console.log(`position ${snapshot.step_str} ${snapshot.remaining_moves_str}`);
for (const stack of snapshot.position) console.log(`stack ${stack.join(" ")}`);
if (snapshot.next_move) show("next", STEP + 1n, snapshot.next_move);
console.log("next at the end", (await position(3, 7n)).next_move ? "present" : "absent");

for (const second of ["C", "B"]) {
  const body = [
    { from: "A", to: "B" },
    { from: "A", to: second, disk: 2 },
    { from: "B", to: "C" },
  ];
  const report = json(await api.POST("/verify/{n}", { params: { path: { n: 2 } }, body }));
  console.log(`verdict ${report.verdict} ${report.legal_moves} ${report.fewest_moves_str}`);
  if (report.fault) console.log(`fault ${report.fault.step} ${report.fault.reason}`);
}

const path = { n: 1 };
const unclear = await api.POST("/verify/{n}", { params: { path }, body: [{ from: "X", to: "Z" }] });
if (typeof unclear.error === "object") {
  console.log(`refusal ${unclear.error.status} ${unclear.error.reason} ${unclear.error.lines}`);
}

const params = { path, query: { list: "last" } };
const body = [{ from: "A", to: "C", disk: 0 }];
const report = json(await api.POST("/verify/{n}", { params, body }));
console.log(`from 0 ${report.verdict} ${report.reading.first_disk}`);

const { error } = await api.GET("/hanoi/{n}", { params: { path: { n: 64 } } });
console.log(`problem ${error?.status} ${error?.title} ${error?.max_moves}`);
