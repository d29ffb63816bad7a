extensions: [yaml, yml]
filenames: [.clang-format, .clang-tidy, CITATION.cff]
scanner: yaml
graph: false
