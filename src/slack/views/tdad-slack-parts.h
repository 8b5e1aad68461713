#pragma once
#include "slack/views/tdad-slack-scene.h"
#include "status/tdad-explain.h"

/* Parts that several pages share. Slack limits the number of blocks in a page, so each comment says
 * how many blocks its function adds at most. */

/* A feature's or folder's state, with a button that opens it. One block. */
void tdad_slack_add_node (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *node);

/* The features that need the user and those that are working, with buttons. 20 blocks. */
void tdad_slack_add_activities (const TdadSlackScene *scene, TdadSlackPage *page);

/* A Stop button beside the last text, if something is running. No block. */
void tdad_slack_add_stop (const TdadSlackScene *scene, TdadSlackPage *page);

/* The buttons that start work on @node, unless something is running. One block. */
void tdad_slack_add_starts (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *node);

/* The first @n_tests tests that did not pass. Three blocks for each, and one more. @result may be
 * NULL. */
void tdad_slack_add_failure (TdadSlackPage *page, const TdadResult *result, guint n_tests);

/* `🔴 red · 1 of 2 tests passed · fix 2 of 3` */
char *tdad_slack_dup_state (const TdadNodeStatus *status);

/* The current spec: Auto-Pilot's draft if there is one, else the file. NULL if there is none yet.
 */
char *tdad_slack_dup_spec (const TdadProject *project, const TdadNode *feature,
                           const TdadRecord *record);
