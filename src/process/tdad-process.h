#pragma once
#include "base/tdad-output.h"
#include "process/tdad-launch.h"
#include <gio/gio.h>

/* A command and everything that it starts. None of it outlives the object, or this program.
 * Output and signals arrive in the main context that was the thread's default when it started:
 *
 *   finished ()    nothing of it is left running, and all output has arrived
 */
#define TDAD_TYPE_PROCESS (tdad_process_get_type ())
G_DECLARE_FINAL_TYPE (TdadProcess, tdad_process, TDAD, PROCESS, GObject)

TdadProcess *tdad_process_start (const TdadLaunch *launch, GError **error);

/* Passes its output on. Does nothing if @on_output is NULL. */
void tdad_process_forward_output (TdadProcess *self, TdadOutputFunc on_output, gpointer data);

/* Passes on now what it has printed so far. */
void tdad_process_drain (TdadProcess *self);

/* Interrupts the whole tree, then terminates it, then kills it. Returns at once. */
void tdad_process_stop (TdadProcess *self);

/* Whether the command itself has ended. What it started may still be running. */
gboolean tdad_process_has_exited (TdadProcess *self);
gboolean tdad_process_is_finished (TdadProcess *self);

/* As a shell reports it: 128 + the signal if it was killed. */
int tdad_process_get_exit_code (TdadProcess *self);

/* The end of its output, as plain text. */
char *tdad_process_dup_tail (TdadProcess *self);

/* The end of its stderr, which with TDAD_PROCESS_SPLIT is no part of its output. Else empty. */
char *tdad_process_dup_errors (TdadProcess *self);

/* Terminals only. */
void tdad_process_send (TdadProcess *self, const char *bytes, gsize length);
void tdad_process_resize (TdadProcess *self, guint columns, guint rows);
