import { version } from "../../package.json";

export const VERSION: string = version;

/** The version of every JSON shape that kerf prints. */
export const SCHEMA_VERSION = "1.0";
