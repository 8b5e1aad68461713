#pragma once
#include <glib.h>

/* An agent's stdin, for one that reads lines of JSON there. A named pipe, because its stdout may be
 * a pty. Main thread only. */
typedef struct TdadMessagePipe TdadMessagePipe;

TdadMessagePipe *tdad_message_pipe_new (const char *path, GError **error);

/* Ends the agent's input. */
void tdad_message_pipe_free (TdadMessagePipe *self);

/* Neither blocks. The first writes @line as it is, and the second a message for Claude Code. */
void tdad_message_pipe_write (TdadMessagePipe *self, const char *line);
void tdad_message_pipe_send (TdadMessagePipe *self, const char *text);
