#pragma once
#include "slack/views/tdad-slack-scene.h"

/* Adds a feature or a folder from Slack. Make the form with tdad_slack_add_form_new(), and pass the
 * submitted values to tdad_slack_add_save(). Both calls block. */

TdadSlackPage *tdad_slack_add_form_new (const TdadSlackScene *scene, const TdadNode *folder);

/* Returns the target of the new feature or folder. On failure it returns NULL, and adds nothing. */
char *tdad_slack_add_save (const TdadSlackScene *scene, const TdadNode *folder, JsonObject *values,
                           GError **error);
