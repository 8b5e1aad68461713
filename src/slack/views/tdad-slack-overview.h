#pragma once
#include "slack/views/tdad-slack-scene.h"

/* The counts, what is running, and what needs the user. */
TdadSlackPage *tdad_slack_overview_new (const TdadSlackScene *scene);

/* The same, and one page of @folder. A page past the end gives the last. */
TdadSlackPage *tdad_slack_home_new (const TdadSlackScene *scene, const TdadNode *folder,
                                    guint page_number);
