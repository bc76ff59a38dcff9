import { showArchive } from "../parts/archive.js";
import { RUNS } from "../parts/examples.js";
import { offer } from "../parts/launcher.js";

offer(RUNS);
showArchive();
