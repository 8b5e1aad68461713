#pragma once
#include "slack/tdad-slack-setup.h"
#include "slack/views/tdad-slack-page.h"
#include "status/tdad-status.h"

/* The ids of our buttons and forms. */
#define TDAD_SLACK_BROWSE "browse" /* its argument is the page, from 0 */
#define TDAD_SLACK_PREVIOUS "previous-page"
#define TDAD_SLACK_NEXT "next-page"
#define TDAD_SLACK_SHOW "show"
#define TDAD_SLACK_PLAN "start-plan"
#define TDAD_SLACK_TEST "start-test"
#define TDAD_SLACK_FIX "start-fix"
#define TDAD_SLACK_BUILD "start-all"
#define TDAD_SLACK_RUN "run"
#define TDAD_SLACK_STOP "stop"       /* its argument is the run's id */
#define TDAD_SLACK_APPROVE "approve" /* these have the question's id as their argument */
#define TDAD_SLACK_REJECT "reject"
#define TDAD_SLACK_RETRY "retry"
#define TDAD_SLACK_NOTE "note"
#define TDAD_SLACK_EDIT "edit"
#define TDAD_SLACK_SAVE "save"
#define TDAD_SLACK_ADD "add"
#define TDAD_SLACK_CREATE "create"
#define TDAD_SLACK_OUTPUT "output"
#define TDAD_SLACK_SAY "say"

/* The input that holds a note or a message. */
#define TDAD_SLACK_TEXT "text"

/* The project at one moment, with the mask for its secrets. Every page is made from a scene. Making
 * a page blocks. */
typedef struct {
  TdadStatus *status;
  TdadMask *mask;
  char *run_id; /* of what is running, else NULL */
} TdadSlackScene;

/* Blocks. */
TdadSlackScene *tdad_slack_scene_new (TdadStatus *status, const TdadSlackSetup *setup,
                                      const char *run_id);
void tdad_slack_scene_free (TdadSlackScene *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSlackScene, tdad_slack_scene_free)

/* The id by which buttons name a feature or folder. It is short however long the key is, and
 * matches nothing in another project. */
char *tdad_slack_scene_dup_id (const TdadSlackScene *self, const TdadNode *node);
const TdadNode *tdad_slack_scene_find (const TdadSlackScene *self, const char *id);

/* The root folder's title is the project's name. The result is not masked. */
char *tdad_slack_scene_dup_title (const TdadSlackScene *self, const TdadNode *node);

/* An empty page with that title. */
TdadSlackPage *tdad_slack_scene_new_page (const TdadSlackScene *self, const TdadNode *node);

/* Adds @button, with @node as its subject. */
void tdad_slack_scene_add_button (const TdadSlackScene *self, TdadSlackPage *page,
                                  const TdadNode *node, TdadSlackButton button);
void tdad_slack_scene_set_submit (const TdadSlackScene *self, TdadSlackPage *page,
                                  const TdadNode *node, TdadSlackButton button);
