#pragma once
#include "slack/views/tdad-slack-scene.h"

/* The form that adds a feature or a folder, and what submitting it does. All calls block. */

TdadSlackPage *tdad_slack_add_form_new (const TdadSlackScene *scene, const TdadNode *folder);

/* Returns the new node's target. */
char *tdad_slack_add_save (const TdadSlackScene *scene, const TdadNode *folder, JsonObject *values,
                           GError **error);
