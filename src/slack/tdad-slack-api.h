#pragma once
#include "slack/tdad-slack-object.h"
#include "slack/tdad-slack-setup.h"
#include <libsoup/soup.h>

#define TDAD_SLACK_CONNECT "apps.connections.open"

/* Slack's Web API, within its rate limits. It belongs to the main context in which it was made.
 * Signals:
 *
 *   troubled (const char *message)   a call failed, whether or not it is tried again
 *   revoked (const char *message)    a token is no longer any good
 */
#define TDAD_TYPE_SLACK_API (tdad_slack_api_get_type ())
G_DECLARE_FINAL_TYPE (TdadSlackApi, tdad_slack_api, TDAD, SLACK_API, GObject)

typedef enum {
  TDAD_SLACK_TRY_ONCE,
  TDAD_SLACK_KEEP_TRYING, /* through outages and 429s, until it is cancelled */
  /* The same, but after a try that may have had its effect it fails with G_IO_ERROR_TIMED_OUT. */
  TDAD_SLACK_TRY_UNTIL_IN_DOUBT,
} TdadSlackPatience;

TdadSlackApi *tdad_slack_api_new (TdadSlackSetup *setup);
SoupSession *tdad_slack_api_get_session (TdadSlackApi *self);

/* @method must be static. @arguments may be NULL. */
void tdad_slack_api_call (TdadSlackApi *self, const char *method, JsonObject *arguments,
                          TdadSlackPatience patience, GCancellable *cancel,
                          GAsyncReadyCallback callback, gpointer data);

/* Goes on with a call that has ended in doubt. */
void tdad_slack_api_repeat (GAsyncResult *result, GAsyncReadyCallback callback, gpointer data);

/* Sends a file's content to an address that Slack has given for it. */
void tdad_slack_api_upload (TdadSlackApi *self, const char *url, GBytes *content,
                            GCancellable *cancel, GAsyncReadyCallback callback, gpointer data);

/* Fails with G_IO_ERROR_CANCELLED whenever the call has been cancelled, however it ended, and
 * with G_IO_ERROR_WRONG_ETAG for a view that has been closed or replaced. */
JsonObject *tdad_slack_api_finish (GAsyncResult *result, GError **error);

/* Whether whoever made the call may be gone. */
gboolean tdad_slack_is_cancelled (GAsyncResult *result);
