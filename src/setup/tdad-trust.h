#pragma once
#include "project/tdad-project.h"

/* Whether the user has agreed to run what a project's configuration names. The answer is kept in
 * the user's own state folder, where no project can forge it. */

typedef enum {
  TDAD_TRUST_NEVER_ASKED,
  TDAD_TRUST_CHANGED, /* they agreed to other commands than these */
  TDAD_TRUST_GRANTED,
} TdadTrust;

typedef struct {
  char *purpose; /* translated */
  char *text;
} TdadTrustItem;

/* A TdadTrustItem for each setting that decides what runs. Never empty. */
GPtrArray *tdad_trust_list_items (const TdadProject *project);

TdadTrust tdad_trust_check (const TdadProject *project);
gboolean tdad_trust_grant (const TdadProject *project, GError **error);
