#pragma once
#include "slack/views/tdad-slack-scene.h"

/* Edits a feature or a folder from Slack. Make the form with tdad_slack_edit_form_new(), and pass
 * the submitted values to tdad_slack_edit_save(). Saving fails if a changed field has also changed
 * on disk. Both calls block. @values maps the names of inputs to their text. */

TdadSlackPage *tdad_slack_edit_form_new (const TdadSlackScene *scene, const TdadNode *node);

/* Saves the fields that the person changed, or none of them. @versions is the form's argument. Sets
 * @field to the input that an error is about, if there is one. */
gboolean tdad_slack_edit_save (const TdadSlackScene *scene, const TdadNode *node,
                               const char *versions, JsonObject *values, const char **field,
                               GError **error);
