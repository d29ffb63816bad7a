extensions: [json, webmanifest, geojson, ipynb, avsc]
filenames: [composer.lock, Pipfile.lock, flake.lock]
scanner: json
graph: false
