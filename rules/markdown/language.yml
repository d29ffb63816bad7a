extensions: [md, markdown, mdx]
scanner: markdown
graph: false
