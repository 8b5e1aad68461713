#pragma once
#include <gio/gio.h>

/* A short command that is run to its end, such as git. It is never interrupted, not even by
 * Ctrl+C, because that could leave its work half done. */
typedef struct {
  int exit_code;
  GBytes *output;  /* stdout, followed by a NUL that its size does not count */
  char *complaint; /* stderr, as plain text */
} TdadCommand;

/* Blocks. Fails only if the command cannot be started. @input may be NULL. */
TdadCommand *tdad_command_run (const char *folder, const char *const *argv, GBytes *input,
                               GError **error);

/* The same, with @variables (`NAME=value`, or NULL) added to its environment. */
TdadCommand *tdad_command_run_with (const char *folder, const char *const *argv,
                                    const char *const *variables, GBytes *input, GError **error);

/* Its output without surrounding white space. */
char *tdad_command_dup_text (const TdadCommand *self);

void tdad_command_free (TdadCommand *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadCommand, tdad_command_free)
