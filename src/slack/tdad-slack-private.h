#pragma once
#include "base/tdad-lock.h"
#include "slack/tdad-slack-chat.h"
#include "slack/tdad-slack-command.h"
#include "slack/tdad-slack-progress.h"
#include "slack/tdad-slack-socket.h"
#include "slack/tdad-slack-tab.h"
#include "slack/tdad-slack.h"

/* What the parts of TdadSlack share. Their tasks keep it alive, and check its cancellable. */

typedef struct {
  TdadSlackChat *chat;
  TdadSlackTab *tab;

  /* What the tab shows */
  char *folder_id; /* NULL for the root */
  guint page;
  char *notice; /* masked; may be NULL */
  gint64 notice_at;
} TdadSlackUser;

struct _TdadSlack {
  GObject parent_instance;
  TdadSlackSetup *setup;
  char *root;
  TdadLock *lock;
  TdadLiveStatus *live_status;
  const TdadSlackHost *host; /* NULL once it is stopping */
  gpointer host_data;
  GCancellable *cancel;
  TdadSlackState state;
  gint64 stop_by;

  TdadSlackApi *api;
  TdadSlackSocket *socket;
  char *team;
  GHashTable *users;    /* member ID → TdadSlackUser; the allowed ones */
  GHashTable *old_tabs; /* member ID → TdadSlackTab, of those who no longer are */

  /* tdad-slack-runs.c and tdad-slack-refresh.c */
  TdadStatus *status; /* NULL until one has loaded since the last run ended */
  GQueue runs;        /* TdadSlackRun; only the last may be open */
  TdadSlackProgress *progress;
  gboolean is_refreshing;
  gboolean needs_refresh;
  gboolean is_in_a_hurry;
  guint rest_id;

  /* tdad-slack-desk.c and tdad-slack-errand.c */
  GHashTable *seen; /* a request's id → when it came */
  GQueue errands;   /* the first is being worked on */
};

/* Brings the tabs and threads up to date; in a hurry, without the rest between two updates. */
void tdad_slack_refresh (TdadSlack *self, gboolean is_in_a_hurry);
void tdad_slack_take_status (TdadSlack *self, TdadStatus *status);

/* Redraws a user's tab now. @notice, which may be NULL, must be masked. */
void tdad_slack_show_tab (TdadSlack *self, TdadSlackUser *user, const char *notice);

/* Handles the socket's signal. */
void tdad_slack_take_envelope (TdadSlack *self, JsonObject *payload, TdadSlackAck *ack);

/* Does the outcome's deed, and gives it its notice or its error. */
void tdad_slack_do_deed (TdadSlack *self, TdadSlackOutcome *outcome);
