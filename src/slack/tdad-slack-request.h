#pragma once
#include "base/tdad-json.h"

/* Turns a payload from Slack into a TdadSlackRequest. Parsing does not check whether the member is
 * allowed; TdadSlackInbox does. */

/* Actions that no button has. */
#define TDAD_SLACK_OPEN_HOME "open-home"
#define TDAD_SLACK_STATUS "status"
#define TDAD_SLACK_HELP "help"

typedef enum {
  TDAD_SLACK_FROM_HOME,
  TDAD_SLACK_FROM_DIALOG,
  TDAD_SLACK_FROM_MESSAGE,
  TDAD_SLACK_FROM_FORM,   /* a dialog was submitted */
  TDAD_SLACK_FROM_TYPING, /* a direct message to the app */
} TdadSlackOrigin;

/* One thing that a person did in Slack. Text that does not apply is NULL. */
typedef struct {
  char *id; /* the same each time that Slack delivers it */
  char *user;
  TdadSlackOrigin origin;
  char *action;
  char *subject; /* a feature's or folder's id; when typed, a target or NULL for everything */
  char *argument;
  JsonObject *values;    /* an input's name → its text, or the id of its choice */
  JsonObject *block_ids; /* an input's name → its block */
  char *trigger_id;
  char *view_id;
  char *view_hash; /* of a dialog that was clicked in */
  char *view_kind; /* the callback_id of the view that they have */
  char *thread;    /* the ts of the thread that it happened in */
} TdadSlackRequest;

/* NULL unless a person who belongs to the workspace @team did something in that workspace. @payload
 * may be NULL. */
TdadSlackRequest *tdad_slack_request_parse (JsonObject *payload, const char *team);
void tdad_slack_request_free (TdadSlackRequest *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSlackRequest, tdad_slack_request_free)

/* The help text that lists the commands which can be typed. */
const char *tdad_slack_request_get_help (void);
