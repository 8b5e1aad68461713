#pragma once
#include "status/tdad-status.h"

/* The words in which the window and Slack describe a feature or a folder. Each is plain text on one
 * line, and empty when there is nothing to say. */

char *tdad_wording_dup_project_name (const TdadProject *project);
char *tdad_wording_dup_title (const TdadNode *node);

/* Its word as a heading: `Needs you`, `Fixing`, `Stale`; for a folder also `2 need you`. */
char *tdad_wording_dup_word (const TdadNodeStatus *status);

/* `2 of 3 tests passed`, `3 scenarios`, or for a folder `1 of 4 green` */
char *tdad_wording_dup_counts (const TdadNodeStatus *status);

/* Why a feature has its condition, in lower case. NULL if there is nothing to add to its word. */
const char *tdad_wording_get_reason (const TdadNodeStatus *status);

/* What is wrong with it if anything is, else its description. */
char *tdad_wording_dup_note (const TdadNodeStatus *status);

/* `fix 2 of 3` */
char *tdad_wording_dup_activity (const TdadNodeStatus *status);

/* `Fix, attempt 2`. @step_id is as tdad_step_get_id() gives it. */
char *tdad_wording_dup_step (const char *step_id, guint attempt);

/* How a run of these TdadFeatureRuns ended. */
char *tdad_wording_dup_runs (GPtrArray *runs);

/* The core's clauses start in lower case. @text may be NULL. */
char *tdad_wording_dup_capitalized (const char *text);
