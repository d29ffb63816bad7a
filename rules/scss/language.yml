# SCSS and Less: CSS with comments that run to the end of the line.
extends: css
extensions: [scss, less]
scanner: scss
