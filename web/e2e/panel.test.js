// One process for them all, so that the binary is built and Chromium started once.
import "./memories.js";
import "./deleting.js";
import "./quotes.js";
import "./live.js";
import "./views.js";
import "./relations.js";
import "./users.js";
import "./import.js";
import "./sync.js";
