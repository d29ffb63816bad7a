/** Runs once for the whole suite. A time limit set here would hold for the first file only, so it is given by `--timeout`. */
import { afterAll } from "bun:test";
import { removeScratch } from "./project.ts";

afterAll(removeScratch);
