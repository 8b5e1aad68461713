#pragma once

#include <glib.h>

/* A reason is a message that is stored now and read later, perhaps in another language.
 * tdad_reason_new() packs a code and its arguments into one string, which can be stored anywhere.
 * tdad_reason_word() turns that string into a sentence when it is shown. The code is the English
 * format string, so mark it with N_(). Any plain text is a valid reason too, and is shown as it is.
 */

/* @code may use `%s` and `%u`. An argument may itself be a reason; any other text is
 * shortened to one line. */
char *tdad_reason_new (const char *code, ...) G_GNUC_PRINTF (1, 2);

/* The same with a plural, which is chosen by @count. */
char *tdad_reason_new_plural (const char *code, const char *plural, guint count, ...);

/* Takes ownership of both, and joins them with a semicolon. Either may be NULL. */
char *tdad_reason_join (char *first, char *second);

/* Whether it is a code with arguments, and not plain text. */
gboolean tdad_reason_is_coded (const char *reason);

/* In the user's language. NULL gives NULL. */
char *tdad_reason_word (const char *reason);

/* The same, with a string for each of the reasons that were joined. Empty for NULL. */
GStrv tdad_reason_word_each (const char *reason);

/* For prompts and commits. */
char *tdad_reason_word_in_english (const char *reason);
