import { afterAll, setDefaultTimeout } from "bun:test";
import { removeScratch } from "./project.ts";

setDefaultTimeout(120_000);
afterAll(removeScratch);
