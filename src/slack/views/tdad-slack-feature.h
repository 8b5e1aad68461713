#pragma once
#include "slack/views/tdad-slack-scene.h"

/* The dialogs and messages about one feature. All calls block. */

/* A feature's state, question, description, spec and last failure, for a dialog. */
TdadSlackPage *tdad_slack_feature_new (const TdadSlackScene *scene, const TdadNode *feature);

/* A message with what the feature asks of the user, and the start of the evidence. */
TdadSlackPage *tdad_slack_question_new (const TdadSlackScene *scene, const TdadNode *feature,
                                        const char *question_id);

/* A message with the start of its last failure. */
TdadSlackPage *tdad_slack_failure_new (const TdadSlackScene *scene, const TdadNode *feature);

/* A message to replace a question that is no longer open. The feature with @key may be gone. */
TdadSlackPage *tdad_slack_settled_new (const TdadSlackScene *scene, const char *key);

/* A form for a note that goes with a rejection or a retry. */
TdadSlackPage *tdad_slack_note_new (const TdadSlackScene *scene, const TdadNode *feature,
                                    const char *question_id);

/* A digest of the feature's question and its evidence. A button carries it, so that the button can
 * answer only what was shown. Call this before reading the evidence. NULL if there is no question.
 */
char *tdad_slack_question_dup_id (const TdadStatus *status, const TdadNode *feature);
