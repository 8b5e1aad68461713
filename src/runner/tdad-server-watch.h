#pragma once
#include "runner/tdad-servers.h"

/* A folder through which Playwright's processes learn about the app's servers: that they are up,
 * what they print, and which code they run. See resources/playwright/server-watch.cjs. */
typedef struct TdadServerWatch TdadServerWatch;

/* Starts the servers without waiting for them. @probe is the absolute path of a script for those
 * that are Node.js to preload, or NULL. Needs a waiter, and answers while that waits. */
TdadServerWatch *tdad_server_watch_start (const char *root, TdadServers *servers, const char *probe,
                                          GError **error);

/* Stops the servers, and removes the folder. */
void tdad_server_watch_free (TdadServerWatch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadServerWatch, tdad_server_watch_free)

/* Absolute. */
const char *tdad_server_watch_get_folder (TdadServerWatch *self);

/* Waits until each server answers, and lets Playwright go on. Returns at once after that. */
gboolean tdad_server_watch_await (TdadServerWatch *self, GError **error);

/* The passwords and tokens that the tests were seen to use. */
GStrv tdad_server_watch_dup_secrets (TdadServerWatch *self);
