#pragma once
#include <glib.h>

/* A folder of the test's own, which GLib removes afterwards. Needs G_TEST_OPTION_ISOLATE_DIRS. */
const char *scratch_root (void);

/* Paths are relative to that folder. */
void scratch_write (const char *path, const char *text);

/* NULL if the file is missing. */
char *scratch_read (const char *path);

/* Writes JSON that is spelled with ' for ", which is easier to read in C. */
void scratch_write_json (const char *path, const char *text);

#define assert_contains(text, part)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const char *whole_ = (text);                                                                   \
    if (whole_ == NULL || strstr (whole_, (part)) == NULL)                                         \
      g_assertion_message_cmpstr (G_LOG_DOMAIN, __FILE__, __LINE__, G_STRFUNC,                     \
                                  #text " contains " #part, whole_, "contains", (part));           \
  }                                                                                                \
  G_STMT_END
