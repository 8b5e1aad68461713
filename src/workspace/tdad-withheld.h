#pragma once
#include <gio/gio.h>

/* Finds the files that TDAD must not commit because of their content: secrets and very large
 * files. A secret that the repository already contains is allowed. All calls block. */

typedef struct {
  char *path;
  char *reason; /* such as "it contains a private key"; it never quotes the secret */
  /* The line on which a secret was pasted into source code or a tracked file. Such a file cannot be
   * left out, so the secret must be removed. 0 for a file that can be left out. */
  guint pasted_line;
} TdadWithheld;

/* Returns a TdadWithheld for each of @paths below @root that must not be committed. @home is the
 * user's checkout, whose .env files say which values are secret. */
GPtrArray *tdad_withheld_find (const char *home, const char *root, GPtrArray *paths);

/* `src/pay.js:3 (it contains a private key), …` for the files with a pasted secret, or NULL. */
char *tdad_withheld_describe_pasted (GPtrArray *withheld);

/* `dump.bin (it is larger than 10 MB), …` for the other files, or NULL. */
char *tdad_withheld_describe_left_out (GPtrArray *withheld);

/* Adds a notice that names the withheld files among the uncommitted ones in @folder of @home, or
 * with NULL anywhere in it. */
void tdad_withheld_mention (const char *home, const char *folder, GPtrArray *notices);

/* Fails, with a message for the user, if a secret is pasted into any of them. */
gboolean tdad_withheld_check_pasted (GPtrArray *withheld, GError **error);
