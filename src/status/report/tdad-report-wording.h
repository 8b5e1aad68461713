#pragma once
#include <json-glib/json-glib.h>

/* The words in which the report and the window give its figures. All are plain text on one line. */

/* `340 ms`, `4.2 s`, `3 min 20 s`, `2 h 5 min` */
char *tdad_wording_dup_duration (double seconds);

/* `$1.25` */
char *tdad_wording_dup_cost (double usd);

/* `Claude Code · 42 s · $0.08`, without the parts that are NULL or 0. */
char *tdad_wording_dup_effort (const char *lead, double seconds, double usd);

/* `Fix: “I assumed that…”`, for an agent's note on the step with this id. */
char *tdad_wording_dup_agent_note (const char *step, const char *text);

/* `12 steps, 3 min 20 s, 18,400 tokens, $1.25`, as far as the agent reports them. */
char *tdad_wording_dup_agent_use (JsonObject *agent);

/* `3 flakes in 20 runs` */
char *tdad_wording_dup_flakes (JsonObject *test);

/* `1a2b3c4 Add a cart` for a {commit, subject}. */
char *tdad_wording_dup_commit (JsonObject *commit);

/* A regression's last good commit, or without git the time. */
char *tdad_wording_dup_last_good (JsonObject *regression);

/* Its first few changed files, and how many more there are. NULL if none is known. */
char *tdad_wording_dup_changed_files (JsonObject *regression);
