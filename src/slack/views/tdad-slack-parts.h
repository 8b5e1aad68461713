#pragma once
#include "slack/views/tdad-slack-scene.h"
#include "status/tdad-explain.h"

/* What several pages have. Each says how many blocks it adds at most. */

/* One: a node's state, with a button that opens it. */
void tdad_slack_add_node (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *node);

/* 20: the features that need the user and those at work, with buttons. */
void tdad_slack_add_activities (const TdadSlackScene *scene, TdadSlackPage *page);

/* None: a button beside the last text, if something is running. */
void tdad_slack_add_stop (const TdadSlackScene *scene, TdadSlackPage *page);

/* One: the ways to start work on @node, unless something is running. */
void tdad_slack_add_starts (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *node);

/* One, and three for each of the first @n_tests that did not pass. @result may be NULL. */
void tdad_slack_add_failure (TdadSlackPage *page, const TdadResult *result, guint n_tests);

/* `🔴 red · 1 of 2 tests passed · fix 2 of 3` */
char *tdad_slack_dup_state (const TdadNodeStatus *status);

/* The spec that counts now: Auto-Pilot's draft, else the file. NULL if there is none yet. */
char *tdad_slack_dup_spec (const TdadProject *project, const TdadNode *feature,
                           const TdadRecord *record);
