extensions: [toml]
filenames: [Cargo.lock, Pipfile, poetry.lock, uv.lock]
scanner: toml
graph: false
