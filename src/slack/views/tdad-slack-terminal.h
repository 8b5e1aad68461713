#pragma once
#include "slack/views/tdad-slack-scene.h"

/* What the feature's latest agent has printed last. With @draft, which may be empty, it is a form
 * that sends a message. */
TdadSlackPage *tdad_slack_terminal_new (const TdadSlackScene *scene, const TdadNode *feature,
                                        const char *draft);
