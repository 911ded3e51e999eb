import { expect } from "@playwright/test";
import { Ajv2020 } from "ajv/dist/2020.js";
import { readFileSync } from "node:fs";
import { test } from "./fixtures";

/**
 * Returns a copy of the document that rejects every field it does not name. A named schema is closed where
 * it is referred to, because one that another extends with `allOf` must stay open there.
 */
function closed(node: unknown, path: string[] = []): unknown {
  if (Array.isArray(node)) return node.map((item) => closed(item, path));
  if (typeof node !== "object" || node === null) return node;
  const copy = Object.fromEntries(
    Object.entries(node).map(([key, value]) => [key, closed(value, [...path, key])]),
  );
  const isClosed =
    "$ref" in copy ? path.at(-1) !== "allOf" : "properties" in copy && path.at(-2) !== "schemas";
  return isClosed ? { ...copy, unevaluatedProperties: false } : copy;
}

test("the OpenAPI document describes the real answers of every operation", async ({ request, chessCom }) => {
  const document = await (await request.get("/api/v1/openapi.json")).json();
  const ajv = new Ajv2020({ strict: false }).addSchema(closed(document) as object, "api");
  const untried = new Set(
    Object.entries(document.paths).flatMap(([path, methods]) =>
      Object.keys(methods as object).map((method) => `${method} ${path}`),
    ),
  );
  const check = (value: unknown, ...steps: string[]) => {
    const pointer = steps.map((step) => encodeURIComponent(step.replaceAll("/", "~1"))).join("/");
    expect(
      ajv.validate(`api#/${pointer}/content/application~1json/schema`, value),
      `${steps.join(" ")}: ${ajv.errorsText()}`,
    ).toBe(true);
  };

  async function call(
    status: number,
    method: string,
    path: string,
    { id = "", query = "", data }: { id?: string; query?: string; data?: object } = {},
  ) {
    const response = await request.fetch(`/api/v1${path.replace("{id}", id)}?${query}`, { method, data });
    expect(response.status(), `${method} ${path}`).toBe(status);
    const operation = document.paths[path][method];
    for (const name of new URLSearchParams(query).keys())
      expect(operation.parameters).toContainEqual(expect.objectContaining({ name }));
    if (status < 400 && data && !Buffer.isBuffer(data)) check(data, "paths", path, method, "requestBody");
    untried.delete(`${method} ${path}`);
    if (status >= 400) {
      expect(operation.responses).toHaveProperty(String(status));
      return check(await response.json(), "components", "responses", "Error");
    }
    const content = operation.responses[status].content[response.headers()["content-type"]];
    expect(content).toBeDefined();
    if (!content.schema) return;
    check(await response.json(), "paths", path, method, "responses", String(status));
    return response.json();
  }
  const example = async (name: string) => (await request.get(`/examples/${name}`)).body();

  const imported = await call(202, "post", "/imports", {
    query: "collection=classics&name=c.pgn&strict=true",
    data: await example("classics.pgn"),
  });
  await expect.poll(async () => (await call(200, "get", "/jobs/{id}", imported)).state).toBe("done");
  const synced = await call(202, "post", "/syncs", { data: { account: "chess.com/ann" } });
  await call(200, "delete", "/jobs/{id}", synced);
  chessCom.release();

  const { hits } = await call(200, "post", "/search", {
    data: { pattern: "Nd7 kb8", in: ["classics"], flip: true },
  });
  await call(200, "get", "/games/{id}", hits[0]);
  await call(200, "post", "/export", { data: { hits: [{ id: hits[0].id, ply: 3 }], from_match: true } });
  const { short_pgn: pgn } = await call(200, "post", "/share", { data: { id: hits[0].id, ply: 3 } });
  await call(200, "post", "/replay", { data: { pgn } });
  await call(200, "post", "/search", { data: { pattern: "Nd7 kb8 rd8", near: true, limit: 3 } });
  await call(200, "post", "/search", { data: { pattern: "Nd7 kb8 Kh4", advice: true } });
  await call(200, "post", "/search", { data: { pattern: "Pe4", summary: true } });
  const data = {
    pattern: "Nd7 kb8 rd8",
    where: ["[Qq]", "[Rr]"],
    player: "morphy",
    advice: true,
    nearest: 3,
  };
  expect(await call(200, "post", "/search", { data })).toMatchObject({
    clues: [{ field: "where" }, { field: "where" }, { field: "player" }],
    nearest: { changes: { near: true } },
  });
  const browsed = await call(200, "post", "/search", { data: { pattern: "", browse: true, advice: true } });
  expect(browsed).toMatchObject({ browsing: true, has_clues: false });
  await call(200, "post", "/search", { data: { pattern: "Pe4", format: "pgn" } });
  const words = "Morphy sacrificed his queen and never castled, I think in 1900, zzyzx";
  const told = await call(200, "post", "/search", { data: { words, advice: true, summary: true } });
  expect(told.hits[0].differences).toContainEqual(expect.objectContaining({ square: null }));
  expect(await call(200, "post", "/understand", { data: { words } })).toMatchObject({ ignored: ["zzyzx"] });
  await call(400, "post", "/understand", { data: { words: "zzyzx" } });
  await call(200, "get", "/examples", { query: "in=classics" });
  await call(200, "get", "/players", { query: "q=mor&in=classics&limit=3&whole_words=false" });
  await call(200, "get", "/openings", { query: "q=gambit" });
  const notes = await call(202, "post", "/imports", {
    query: "collection=notes",
    data: readFileSync("tests/annotated.pgn"),
  });
  await expect.poll(async () => (await call(200, "get", "/jobs/{id}", notes)).state).toBe("done");
  const { variations } = await call(200, "post", "/search", {
    data: { pattern: "", in: "notes", comment: "pawn", advice: true },
  });
  await call(200, "get", "/games/{id}", variations.hits[0]);
  await call(200, "post", "/search", {
    data: { pattern: "1.e4", in: "notes", variations: true, summary: true },
  });
  // Each option that the document names is one that the server knows.
  for (const name of Object.keys(document.components.schemas.Search.properties)) {
    expect(
      (await request.post("/api/v1/search", { data: { pattern: "", [name]: null } })).status(),
      name,
    ).toBe(name === "pattern" ? 400 : 200);
  }

  for (const to of [undefined, "leon", "svg", "png"])
    await call(200, "post", "/convert", { data: { board: "8/8/8/8/K/g/00ff", ...(to && { to }) } });
  await call(200, "post", "/convert", { data: { board: "Ke1 R@7" } });
  await call(200, "post", "/line", { data: { board: "4k3/P7/8/8/8/8/8/4K2R w", ahead: "O-O" } });
  await call(200, "get", "/board.svg", { query: "board=Nf7&side=black" });
  await call(200, "get", "/board.png", { query: "board=Nf7&fill=r&qr=f00f" });
  const picture = await (await request.get("/api/v1/board.png?board=4k3/8/8/8/8/8/4P3/4K3")).body();
  await call(200, "post", "/scan", { query: "bottom=white", data: picture });
  await call(422, "post", "/scan", { query: "width=2&height=2", data: Buffer.alloc(4) });
  await call(200, "post", "/search", { data: { picture: picture.toString("base64"), picture_board: 1 } });
  await call(200, "post", "/mosaics", { query: "size=6x4&details=true", data: await example("tiles.tsv") });
  await call(200, "post", "/mosaics", { query: "size=6x4", data: await example("tiles.tsv") });
  for (const path of ["/motifs", "/jobs", "/collections", "/access", "/health", "/openapi.json"])
    await call(200, "get", path);
  await call(200, "delete", "/collections", { query: "name=classics" });

  await call(400, "post", "/search", { data: { pattern: "b4" } });
  await call(404, "post", "/search", { data: { pattern: "", in: "classics" } });
  await call(404, "get", "/games/{id}", hits[0]);
  await call(404, "get", "/jobs/{id}", { id: "none" });
  expect([...untried]).toEqual([]);
});
