#pragma once
#include <glib.h>

/* Finds real secrets in a file's text, so that they stay out of commits. A false alarm stops an
 * honest agent, so these rules are much stricter than those for masking output: a password in a
 * test is no secret. Nothing here touches the disk. Only one thread may use a finder at a time. */
typedef struct TdadSecretFinder TdadSecretFinder;

typedef enum {
  TDAD_SECRET_PRIVATE_KEY,
  TDAD_SECRET_TOKEN,     /* its issuer's prefix gives it away */
  TDAD_SECRET_ENV_VALUE, /* from a text given to tdad_secret_finder_add_env() */
  TDAD_SECRET_ENV_FILE,  /* the whole text has the shape of a .env file, and sets a secret */
} TdadSecretKind;

typedef struct {
  TdadSecretKind kind;
  guint line;  /* from 1 */
  char *value; /* for a key, one line of it; never show it */
} TdadSecret;

TdadSecretFinder *tdad_secret_finder_new (void);
void tdad_secret_finder_free (TdadSecretFinder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSecretFinder, tdad_secret_finder_free)

/* Also look for the secrets that this .env file sets. Its plain settings are ignored. */
void tdad_secret_finder_add_env (TdadSecretFinder *self, const char *text);

/* Returns each TdadSecret in @text, by kind and then by position. */
GPtrArray *tdad_secret_finder_find (const TdadSecretFinder *self, const char *text);
