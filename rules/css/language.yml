extensions: [css, pcss]
scanner: css
graph: false
