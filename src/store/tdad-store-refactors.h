#pragma once
#include <glib.h>

/* The store's refactors. They are not part of a feature's job, so a refactor outlasts any other
 * work on its feature. A moved feature has them under both keys, so that the move can be undone. */

typedef enum {
  TDAD_REFACTOR_DRAFT,    /* written, but not yet through the gate */
  TDAD_REFACTOR_REFUSED,  /* by TDAD, so it was never proposed */
  TDAD_REFACTOR_OPEN,     /* proposed */
  TDAD_REFACTOR_ACCEPTED, /* waits for the gate */
  TDAD_REFACTOR_LANDED,
  TDAD_REFACTOR_REJECTED,
  TDAD_REFACTOR_REPLACED, /* by a newer one, when it was out of date */
} TdadRefactorState;

typedef struct {
  int id; /* 0 until it is stored */
  char *key;
  TdadRefactorState state;
  char *reason;    /* the agent's words */
  char *note;      /* the user's, or NULL */
  char *obstacle;  /* why it was refused or did not land, or NULL */
  char *branch;    /* keeps git from deleting the head; these two may be NULL once refused */
  char *head;      /* the one commit that holds the change */
  char *landed_in; /* or NULL */
} TdadRefactor;

void tdad_refactor_free (TdadRefactor *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadRefactor, tdad_refactor_free)

/* Gives @refactor its id. */
gboolean tdad_store_add_refactor (const char *root, TdadRefactor *refactor, const char *diff,
                                  GError **error);

/* Stores @refactor in @state, unless its state has changed since it was read. A NULL @diff leaves
 * that as it is. */
gboolean tdad_store_change_refactor (const char *root, TdadRefactor *refactor,
                                     TdadRefactorState state, const char *diff, GError **error);

/* Feature key → the TdadRefactor that is accepted, or else open. */
GHashTable *tdad_store_read_proposals (const char *root, GError **error);

/* These three give NULL without an error if there is none. */
TdadRefactor *tdad_store_read_proposal (const char *root, const char *key, GError **error);
TdadRefactor *tdad_store_read_draft (const char *root, const char *key, GError **error);
char *tdad_store_read_refactor_diff (const char *root, const TdadRefactor *refactor,
                                     GError **error);

/* What the next refactor of that feature should know of, newest first: its own, then the project's
 * other proposals. */
GPtrArray *tdad_store_read_earlier_refactors (const char *root, const char *key, GError **error);
