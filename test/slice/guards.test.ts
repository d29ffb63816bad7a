import { expect, test } from "bun:test";
import { project } from "../support/project.ts";
import { lines, links, names, slice, sourceOf } from "./support.ts";

const FAR = `# ${"-".repeat(300)}\n`;

test("a filter that is for other actions brings its line and not its method", () => {
  const app = project({
    "config/routes.rb": lines("Rails.application.routes.draw do", "  resources :notes", "end"),
    "notes_controller.rb": lines(
      "class NotesController",
      "  before_action :for_owner, only: [:destroy, :update]",
      "  before_action :for_member, except: :create",
      "  before_action :for_writer, only: %i[new create]",
      "  before_action :for_listed, only: LISTED",
      "  def create; end",
      "  def destroy; end",
      "  private",
      ...["owner", "member", "writer", "listed"].flatMap((name) => [FAR, `  def for_${name}; end`]),
      "end",
    ),
  });
  const filters = (route) => sourceOf(slice(app, route)).match(/(?<=def for_)\w+/g);
  expect(filters("POST /notes")).toEqual(["writer", "listed"]);
  expect(filters("DELETE /notes/:id")).toEqual(["owner", "member", "listed"]);
  expect(sourceOf(slice(app, "POST /notes"))).toContain("except: :create");
});

test("the validator that a guard makes comes with the handler", () => {
  const app = project({
    "Pets.java": lines(
      "class Pets {",
      "  @InitBinder void bind(WebDataBinder binder) { binder.setValidator(new PetCheck()); }",
      '  @PostMapping("/pets") void save() {}',
      "  void other() { new ToyCheck(); }",
      "}",
    ),
    "PetCheck.java": "class PetCheck implements Validator {\n  public void validate() { needsName(); }\n}\n",
    "ToyCheck.java": "class ToyCheck implements Validator {\n  public void validate() { needsColour(); }\n}\n",
  });
  expect(sourceOf(slice(app, "POST /pets")).match(/needs\w+/g)).toEqual(["needsName"]);
});

test("a long form request gives its rules, and the rule classes that they make", () => {
  const app = project({
    "routes/api.php": "<?php\nRoute::post('feeds', [FeedController::class, 'store']);\n",
    "FeedController.php": "<?php\nclass FeedController {\n  public function store(FeedRequest $request) {}\n}\n",
    "FeedRequest.php": lines(
      "<?php",
      "class FeedRequest extends FormRequest {",
      "  public function toFeed() {",
      ...Array(45).fill("    convert();"),
      "  }",
      "  public function rules() {",
      "    return ['url' => ['required', new PublicUrl()]];",
      "  }",
      "}",
    ),
    "PublicUrl.php": lines(
      "<?php",
      "class PublicUrl implements ValidationRule {",
      "  public function __construct() {}",
      "  public function validate($name, $value, $fail) { refusePrivate($value); }",
      "}",
    ),
  });
  const source = sourceOf(slice(app, "FeedController.store"));
  for (const text of ["'required'", "refusePrivate"]) expect(source).toContain(text);
  expect(source).not.toContain("convert()");
});

const web = project({
  "web.py": lines(
    "from fastapi import FastAPI",
    "from forms import Note",
    "from notes import store",
    "from gate import Gate",
    "app = FastAPI()",
    "app.add_middleware(Gate)",
    '@app.post("/notes")',
    "def create(note: Note):",
    "    store(note)",
  ),
  "forms.py": lines(
    "class Note(BaseModel):",
    "    title: str",
    "    def render(self):",
    ...Array(45).fill("        draw()"),
    '    @field_validator("title")',
    "    def short(cls, title):",
    "        assert len(title) < 80",
  ),
  "notes.py": lines(
    ...["PAGE = 50", "UNUSED = 7", "MOST = 2 * PAGE"].flatMap((line) => [line, FAR]),
    "def store(note):",
    "    note.shelf.make_room(MOST)",
    "    note.shelf.flush()",
  ),
  "shelves.py": lines("class Shelf:", "    def make_room(self, most): ...", FAR, "    def flush(self): ..."),
  "gate.py": lines("class Gate:", "    def dispatch(self, request):", "        assert request.is_local"),
  "caches.py": lines("class Cache:", "    def flush(self): ..."),
});

test("a middleware class comes with its methods", () => {
  expect(sourceOf(slice(web, "POST /notes"))).toContain("request.is_local");
});

test("a long model gives its validators", () => {
  const source = sourceOf(slice(web, "POST /notes"));
  expect(source).toContain("len(title) < 80");
  expect(source).not.toContain("draw()");
});

test("a handler's callee brings its constants, and a guess that has no rival", () => {
  const packet = slice(web, "POST /notes");
  expect(sourceOf(packet).match(/[A-Z]+(?= = )/g)).toEqual(["PAGE", "MOST"]);
  expect(packet.slices.find(({ file }) => file === "shelves.py").reasons).toEqual(["callee (distance 2, uncertain)"]);
  expect(sourceOf(packet)).not.toContain("def flush");
});

test("many namesakes, and a test's stand-in, are not followed down", () => {
  const app = project({
    "run.py": lines("def run(row):", "    row.persist()", "    row.announce()"),
    "rows.py": lines(..."ABCDE".split("").map((name) => `class ${name}:\n    def persist(self): ...`)),
    "mail.py": lines("class Mail:", "    def announce(self): ..."),
    "test_run.py": lines(
      "from run import run",
      "class Fake:",
      "    def announce(self): ...",
      "def test_run():",
      "    run(Fake())",
    ),
  });
  const packet = slice(app, "run.py#run", "--mode", "downstream");
  expect(names(packet)).toEqual(["Mail.announce", "run"]);
  expect(packet.warnings).toEqual(["1 unresolved call not followed: persist"]);
  expect(names(slice(app, "test_run.py#test_run", "--mode", "downstream"))).toContain("Fake.announce");
});

test("a mail that is sent is a call on the path", () => {
  const app = project({
    "config/routes.rb": lines("Rails.application.routes.draw do", "  resources :notes", "end"),
    "notes_controller.rb": lines("class NotesController", "  def create; NoteMailer.saved.deliver_now; end", "end"),
    "note_mailer.rb": lines("class NoteMailer < ApplicationMailer", "  def saved; end", "end"),
  });
  const packet = slice(app, "NoteMailer.saved", "--mode", "entrypoint");
  expect(links(packet)).toEqual([expect.stringMatching(/^NotesController.create calls NoteMailer.saved (?!unc)/)]);
  expect(packet.warnings).toEqual([]);
});

test("a call in another language is no possible use", () => {
  const app = project({
    "a.py": lines("def launch(): ...", "def main():", "    launch()"),
    "b.js": "export const go = (rocket) => rocket.launch();\n",
  });
  expect(slice(app, "a.py#launch").warnings).toEqual([]);
});

test("a chain of dependencies guards a route, and the application's start does not", () => {
  const app = project({
    "web.py": lines(
      "from fastapi import Depends, FastAPI",
      "from rights import is_admin, start",
      "app = FastAPI(",
      "    lifespan=start,",
      "    dependencies=[Depends(is_admin)],",
      ")",
      '@app.get("/users")',
      "def users(): ...",
    ),
    "rights.py": lines(
      ...[
        "def start(): ...",
        "def token(): ...",
        "def signed_in(text=Depends(token)): ...",
        "def is_active(user=Depends(signed_in)): ...",
        "def is_admin(user=Depends(is_active)): ...",
      ].flatMap((line) => [line, FAR]),
    ),
  });
  const slices = slice(app, "GET /users").slices.filter(({ reasons }) => reasons.includes("guard"));
  expect(names({ slices })).toEqual(["is_active", "is_admin", "signed_in", "token"]);
});
