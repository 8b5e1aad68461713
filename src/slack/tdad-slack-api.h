#pragma once
#include "slack/tdad-slack-object.h"
#include "slack/tdad-slack-setup.h"
#include <libsoup/soup.h>

#define TDAD_SLACK_CONNECT "apps.connections.open"

/* Calls Slack's Web API, and keeps within its rate limits. Start a call with tdad_slack_api_call(),
 * and get the response with tdad_slack_api_finish(). A TdadSlackPatience says whether a failed call
 * is retried. Use the object only in the main context in which it was made. Signals:
 *
 *   troubled (const char *message)   a call failed, whether or not it is tried again
 *   revoked (const char *message)    Slack has stopped accepting a token
 */
#define TDAD_TYPE_SLACK_API (tdad_slack_api_get_type ())
G_DECLARE_FINAL_TYPE (TdadSlackApi, tdad_slack_api, TDAD, SLACK_API, GObject)

typedef enum {
  TDAD_SLACK_TRY_ONCE,
  TDAD_SLACK_KEEP_TRYING, /* through outages and 429s, until it is cancelled */
  /* Keeps trying too, but fails with G_IO_ERROR_TIMED_OUT if a failed try may have reached Slack.
   */
  TDAD_SLACK_TRY_UNTIL_IN_DOUBT,
} TdadSlackPatience;

TdadSlackApi *tdad_slack_api_new (TdadSlackSetup *setup);
SoupSession *tdad_slack_api_get_session (TdadSlackApi *self);

/* @method must be static. @arguments may be NULL. */
void tdad_slack_api_call (TdadSlackApi *self, const char *method, JsonObject *arguments,
                          TdadSlackPatience patience, GCancellable *cancel,
                          GAsyncReadyCallback callback, gpointer data);

/* Sends a call again that has failed with G_IO_ERROR_TIMED_OUT. */
void tdad_slack_api_repeat (GAsyncResult *result, GAsyncReadyCallback callback, gpointer data);

/* Sends a file's content to an address that Slack has given for it. */
void tdad_slack_api_upload (TdadSlackApi *self, const char *url, GBytes *content,
                            GCancellable *cancel, GAsyncReadyCallback callback, gpointer data);

/* Fails with G_IO_ERROR_CANCELLED whenever the call has been cancelled, however it ended, and
 * with G_IO_ERROR_WRONG_ETAG for a view that has been closed or replaced. */
JsonObject *tdad_slack_api_finish (GAsyncResult *result, GError **error);

/* A callback must check this before it uses its data: after a cancel, the caller may be freed. */
gboolean tdad_slack_is_cancelled (GAsyncResult *result);
