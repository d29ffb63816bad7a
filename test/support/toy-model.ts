/**
 * Writes a GGUF model of about 300 KB, so that real servers can be tested without a download.
 *
 * Its weights are random, and it reads one byte a token. A model with `sayings` has each as one extra token, and two
 * of its dimensions are set so that it says the first that the server allows, then stops. With prose first and a
 * valid reply second, the reply comes only if the server enforces the schema.
 */
import { writeFileSync } from "node:fs";
import { seeded } from "../../scripts/random.ts";

const WIDTH = 64;
const HIDDEN = 128;
const END_TOKEN = 2;
const TYPE = { u32: 4, i32: 5, f32: 6, string: 8, array: 9 };

const bytesOf = (array) => Buffer.from(array.buffer);
const u32 = (value) => bytesOf(Uint32Array.of(value));
const u64 = (value) => bytesOf(BigUint64Array.of(BigInt(value)));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const encode = { u32, i32: u32, f32: (value) => bytesOf(Float32Array.of(value)), string };

function field(key, type, value) {
  const body = Array.isArray(value)
    ? [u32(TYPE.array), u32(TYPE[type]), u64(value.length), ...value.map(encode[type])]
    : [u32(TYPE[type]), encode[type](value)];
  return Buffer.concat([string(key), ...body]);
}

function tensorsOf(tokenCount, sayingCount) {
  const random = seeded(1);
  const noise = (...shape) => ({
    shape,
    values: Float32Array.from({ length: shape[0] * shape[1] }, () => (random.below(4001) - 2000) / 100_000),
  });
  const ones = () => ({ shape: [WIDTH], values: new Float32Array(WIDTH).fill(1) });
  const [input, output] = [noise(WIDTH, tokenCount), noise(WIDTH, tokenCount)];
  if (sayingCount > 0) {
    // Dimension 0 means "nothing said yet", and dimension 1 "said".
    const first = tokenCount - sayingCount;
    for (let token = 0; token < tokenCount; token++) input.values[token * WIDTH + (token < first ? 0 : 1)] = 10;
    for (let token = first; token < tokenCount; token++) output.values[token * WIDTH] = 5 * (tokenCount - token);
    output.values[END_TOKEN * WIDTH + 1] = 10;
  }
  return Object.entries({
    token_embd: input,
    output,
    output_norm: ones(),
    "blk.0.attn_norm": ones(),
    "blk.0.ffn_norm": ones(),
    ...Object.fromEntries(["q", "k", "v", "output"].map((part) => [`blk.0.attn_${part}`, noise(WIDTH, WIDTH)])),
    "blk.0.ffn_gate": noise(WIDTH, HIDDEN),
    "blk.0.ffn_up": noise(WIDTH, HIDDEN),
    "blk.0.ffn_down": noise(HIDDEN, WIDTH),
  });
}

export function writeToyModel(path, { sayings = [], context = 32_768 } = {}) {
  const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`);
  const words = [" ", ...sayings].map((text) => text.replaceAll(" ", "▁"));
  const tokens = ["<unk>", "<s>", "</s>", ...bytes, ...words];
  const sizes = {
    context_length: context,
    embedding_length: WIDTH,
    block_count: 1,
    feed_forward_length: HIDDEN,
    "attention.head_count": 1,
    "attention.head_count_kv": 1,
  };
  const fields = [
    field("general.architecture", "string", "llama"),
    ...Object.entries(sizes).map(([key, value]) => field(`llama.${key}`, "u32", value)),
    field("llama.attention.layer_norm_rms_epsilon", "f32", 1e-5),
    field("tokenizer.ggml.model", "string", "llama"),
    field("tokenizer.ggml.tokens", "string", tokens),
    field("tokenizer.ggml.scores", "f32", Array(tokens.length).fill(0)),
    field("tokenizer.ggml.token_type", "i32", [2, 3, 3, ...bytes.map(() => 6), ...words.map(() => 1)]),
  ];
  const tensors = tensorsOf(tokens.length, sayings.length);
  let offset = 0;
  const index = tensors.flatMap(([name, { shape, values }]) => {
    const entry = [string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset)];
    offset += values.byteLength;
    return entry;
  });
  const counts = [u64(tensors.length), u64(fields.length)];
  const head = Buffer.concat([Buffer.from("GGUF"), u32(3), ...counts, ...fields, ...index]);
  const padding = Buffer.alloc(-head.length & 31);
  writeFileSync(path, Buffer.concat([head, padding, ...tensors.map(([, { values }]) => bytesOf(values))]));
}
