import { expect, test } from "bun:test";
import { project } from "../support/project.ts";
import { lines, links, slice } from "./support.ts";

/** Each application has a second route that calls a namesake of the query, and must stay out. */
const APPLICATIONS = {
  Flask: {
    files: {
      "shop/__init__.py": "",
      "shop/app.py": lines(
        "from flask import Flask",
        "from . import cache, service",
        "",
        "app = Flask(__name__)",
        "",
        '@app.route("/users/<id>")',
        "def show(id):",
        "    return service.profile(id)",
        "",
        '@app.get("/health")',
        "def health():",
        "    return cache.query()",
      ),
      "shop/service.py":
        "from .users import Users\n\ndef profile(id):\n    users = Users()\n    return users.find(id)\n",
      "shop/users.py": "from .db import query\n\nclass Users:\n    def find(self, id):\n        return query(id)\n",
      "shop/db.py": "def query(id):\n    return id\n",
      "shop/cache.py": "def query():\n    return 1\n",
    },
    anchor: "shop/db.py#query",
    route: "show",
    steps: ["profile", "Users.find", "query"],
  },
  Express: {
    files: {
      "app.js": lines(
        'const express = require("express");',
        'const cache = require("./cache");',
        'const { profile } = require("./service");',
        "const app = express();",
        "",
        'app.get("/users/:id", (req, res) => {',
        "  res.json(profile(req.params.id));",
        "});",
        "",
        'app.get("/health", (req, res) => res.json(cache.query()));',
        "app.listen(3000);",
      ),
      "service.js":
        'const users = require("./users");\n\nfunction profile(id) {\n  return users.find(id);\n}\nmodule.exports = { profile };\n',
      "users.js": 'const db = require("./db");\n\nexports.find = (id) => db.query(id);\n',
      "db.js": "exports.query = function (id) {\n  return id;\n};\n",
      "cache.js": "exports.query = () => 1;\n",
    },
    anchor: "db.js#query",
    route: '"GET /users/:id"',
    steps: ["profile", "find", "query"],
  },
  Spring: {
    files: {
      "shop/Api.java": lines(
        "package shop;",
        "",
        "import org.springframework.web.bind.annotation.*;",
        "",
        "@RestController",
        "public class Api {",
        "  private Service service;",
        "  private Cache cache;",
        "",
        '  @GetMapping("/users/{id}")',
        "  public String show(@PathVariable String id) {",
        "    return service.profile(id);",
        "  }",
        "",
        '  @GetMapping("/health")',
        "  public String health() {",
        "    return cache.query();",
        "  }",
        "}",
      ),
      "shop/Service.java":
        "package shop;\n\nclass Service {\n  Users users;\n\n  String profile(String id) { return users.find(id); }\n}\n",
      "shop/Users.java":
        "package shop;\n\nclass Users {\n  Db db;\n\n  String find(String id) { return db.query(id); }\n}\n",
      "shop/Db.java": "package shop;\n\nclass Db {\n  String query(String id) { return id; }\n}\n",
      "shop/Cache.java": 'package shop;\n\nclass Cache {\n  String query() { return ""; }\n}\n',
    },
    anchor: "Db.query",
    route: "Api.show",
    steps: ["Service.profile", "Users.find", "Db.query"],
  },
};

test.each(Object.entries(APPLICATIONS))("in %s, the path runs from the route to a query three calls deep", (_, it) => {
  const packet = slice(project(it.files), it.anchor, "--mode", "entrypoint");
  const chain = [it.route, ...it.steps];
  expect(
    links(packet)
      .map((link) => link.replace(/ (certain|inferred)$/, ""))
      .sort(),
  ).toEqual(it.steps.map((step, index) => `${chain[index]} calls ${step}`).sort());
  expect(packet.slices.filter(({ reasons }) => reasons.includes("entrypoint"))).toHaveLength(1);
  expect(packet.warnings).toEqual([]);
});
