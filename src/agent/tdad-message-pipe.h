#pragma once
#include <glib.h>

/* The stdin of an agent that reads lines of JSON. It is a named pipe, because the agent's stdout
 * may be a pty. Use it only on the main thread. */
typedef struct TdadMessagePipe TdadMessagePipe;

TdadMessagePipe *tdad_message_pipe_new (const char *path, GError **error);

/* Ends the agent's input. */
void tdad_message_pipe_free (TdadMessagePipe *self);

/* Neither blocks. The first writes @line as it is, and the second a message for Claude Code. */
void tdad_message_pipe_write (TdadMessagePipe *self, const char *line);
void tdad_message_pipe_send (TdadMessagePipe *self, const char *text);
