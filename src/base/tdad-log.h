#pragma once
#include <glib.h>

/* The debug log. A file that includes this header logs in the domain of its folder, so g_debug() in
 * src/git/ is shown by G_MESSAGES_DEBUG=tdad-git. Mask text that may hold a secret. */

#undef G_LOG_DOMAIN
#define G_LOG_DOMAIN (tdad_log_get_domain (__FILE__))

/* Sends the log to stderr, since programs read our stdout. */
void tdad_log_init (void);

/* `tdad-git` for a source file anywhere in src/git/, and `tdad` for a file outside src/. */
const char *tdad_log_get_domain (const char *source_file);

/* Logs a command that is about to run in @folder, without its secrets. */
void tdad_log_command (const char *domain, const char *folder, const char *const *argv);
