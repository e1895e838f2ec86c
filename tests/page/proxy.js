// Serves the service under a sub-path, and lets a test hold back, cut or replace its answers.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { text } from "node:stream/consumers";

const SUB_PATH = "/puzzle";
const PROBE = readFileSync(new URL("probe.js", import.meta.url), "utf8");
const PROBE_SOURCE = `'sha256-${createHash("sha256").update(PROBE).digest("base64")}'`;

/** Its frame stands in for a small screen. */
const FRAME_PAGE = `<!doctype html><link rel="icon" href="data:,"><iframe style="border: 0"></iframe>`;

export class Proxy {
  /** @type {string[]} What was asked for outside the sub-path. */
  strays = [];
  /** @type {(() => void)[]} Each lets one held request through, oldest first. */
  held = [];
  /** @type {RegExp | undefined} */
  #holds;
  /** @type {RegExp | undefined} */
  #cuts;
  /** @type {{paths: RegExp, status: number, body: string} | undefined} */
  #replacement;
  #server = createServer((incoming, outgoing) => this.#route(incoming, outgoing));
  #servicePort;

  /** @param {number} servicePort */
  constructor(servicePort) {
    this.#servicePort = servicePort;
  }

  /** Gives the page's address. */
  async listen() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${this.#server.address().port}${SUB_PATH}/`;
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  /** Holds back the answers to these paths from now on. */
  hold(paths = /position|count/) {
    this.#holds = paths;
  }

  /** Closes the connection in place of an answer to these paths from now on. */
  cut(paths = /position|count|hanoi/) {
    this.#cuts = paths;
  }

  /** Answers these paths in the service's place from now on. */
  replace(paths, body, status = 200) {
    this.#replacement = { paths, status, body };
  }

  /** Lets the held requests through, and all later ones. */
  restore() {
    this.#holds = undefined;
    this.#cuts = undefined;
    this.#replacement = undefined;

    this.held.splice(0).forEach((release) => release());
  }

  #route(incoming, outgoing) {
    const isInSubPath = /^\/puzzle([/?]|$)/.test(incoming.url);

    if (incoming.url === "/frame") {
      outgoing.writeHead(200, { "content-type": "text/html" }).end(FRAME_PAGE);
    } else if (!isInSubPath) {
      this.strays.push(incoming.url);
      outgoing.writeHead(404).end();
    } else if (this.#cuts?.test(incoming.url)) {
      outgoing.destroy();
    } else if (this.#replacement?.paths.test(incoming.url)) {
      const { status, body } = this.#replacement;
      outgoing.writeHead(status, { "cache-control": "no-store" }).end(body);
    } else if (this.#holds?.test(incoming.url)) {
      this.held.push(() => this.#forward(incoming, outgoing));
    } else {
      this.#forward(incoming, outgoing);
    }
  }

  #forward(incoming, outgoing) {
    const path = incoming.url.slice(SUB_PATH.length).replace(/^\/?/, "/");
    const target = { host: "127.0.0.1", port: this.#servicePort, path, headers: incoming.headers };

    const forwarded = request(target, (answer) => passOn(answer, outgoing));
    forwarded.on("error", () => outgoing.destroy());
    forwarded.end();
  }
}

/** Sends the service's answer to the browser, and puts the probe into it if it is the page. */
async function passOn(answer, outgoing) {
  // An answer from the browser's cache could be neither held nor cut.
  const headers = { ...answer.headers, "cache-control": "no-store" };
  if (!headers["content-type"]?.startsWith("text/html")) {
    answer.pipe(outgoing.writeHead(answer.statusCode, headers));
    return;
  }

  const policy = headers["content-security-policy"];
  headers["content-security-policy"] = policy.replace("script-src", `script-src ${PROBE_SOURCE}`);
  delete headers["content-length"];

  const page = await text(answer);
  outgoing.writeHead(answer.statusCode, headers);
  outgoing.end(page.replace("<head>", `<head><script>${PROBE}</script>`));
}
