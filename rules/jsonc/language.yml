# JSON in which a last comma is allowed.
extends: json
extensions: [jsonc, code-workspace]
filenames: [tsconfig.json, jsconfig.json, devcontainer.json, .devcontainer.json, launch.json, tasks.json, .babelrc, .swcrc, bun.lock]
scanner: jsonc
