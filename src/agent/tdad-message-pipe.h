#pragma once
#include <glib.h>

/* An agent's stdin, for one that reads the user's messages there as lines of JSON. A named pipe,
 * because its stdout stays on the pty. Main thread only. */
typedef struct TdadMessagePipe TdadMessagePipe;

TdadMessagePipe *tdad_message_pipe_new (const char *path, GError **error);

/* Ends the agent's input. */
void tdad_message_pipe_free (TdadMessagePipe *self);

/* Never blocks. */
void tdad_message_pipe_send (TdadMessagePipe *self, const char *text);
