import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { estimateTokens, MAX_TOKENS_PER_BYTE } from "../../src/text/tokens.ts";
import { CHECKOUT } from "../support/project.ts";

const noise = Buffer.concat(Array.from({ length: 60 }, (_, n) => Bun.SHA256.hash(`${n}`)));

test.each([
  ["code", readFileSync(join(CHECKOUT, "src/model/symbols.ts"), "utf8")],
  ["English", readFileSync(join(CHECKOUT, "LICENSE"), "utf8")],
  ["base64", noise.toString("base64")],
  ["hex", noise.toString("hex")],
  [
    "Japanese",
    "朝から雨が降っていたので、私たちは家で本を読むことにしました。午後になると空が明るくなり、近くの公園まで歩いて行きました。",
  ],
  [
    "Chinese",
    "这个程序先读取配置文件，然后检查每一个目录。如果发现文件已经被修改，它会提醒用户，并且保留原来的内容，以免数据丢失。",
  ],
  [
    "Russian",
    "Утром шёл дождь, поэтому мы остались дома и читали книги. После обеда небо прояснилось, и мы пошли гулять в ближайший парк.",
  ],
])("the estimate for %s is within 20%% of a real tokenizer", (_, text) => {
  expect(estimateTokens(text) / countTokens(text)).toBeWithin(0.8, 1.2);
});

test("no run of one character is free", () => {
  for (const character of " \n\t-aA0é─") expect(estimateTokens(character.repeat(100_000))).toBeGreaterThan(700);
});

test("no text costs more than the bound for its bytes, on which a budget relies", () => {
  const characters = [..." \n.(aqQ7éЖ語😀"];
  for (const a of characters)
    for (const b of characters)
      for (const c of characters)
        expect(estimateTokens(a + b + c)).toBeLessThanOrEqual(Buffer.byteLength(a + b + c) * MAX_TOKENS_PER_BYTE);
});
