#pragma once
#include "process/tdad-wait.h"

/* Whether a server answers a GET of @path with any HTTP at all, in time. With a NULL @path,
 * whether it accepts a connection. Other sources of the waiter run meanwhile. */
gboolean tdad_http_probe (TdadWaiter *waiter, const char *url, const char *path, gint64 timeout_ms);
