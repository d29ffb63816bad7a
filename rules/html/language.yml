extensions: [html, htm, xhtml]
scanner: html
graph: false
