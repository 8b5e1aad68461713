#pragma once
#include "proof/mutation/tdad-line-marks.h"
#include <json-glib/json-glib.h>

/* A feature's strength says how far its green can be trusted beyond the tests that its fixer saw:
 * what the challenge found, and which changes to its code the tests miss. Nothing here touches the
 * disk; tdad-stored-strength.h says where it is kept. */

typedef enum {
  TDAD_CHALLENGE_NONE,
  TDAD_CHALLENGE_PASSED, /* at the first try */
  TDAD_CHALLENGE_CAUGHT, /* it found a bug, since fixed */
} TdadChallenge;

/* `passed`, `caught`, or NULL. An id that we do not know gives none. */
const char *tdad_challenge_get_id (TdadChallenge challenge);
TdadChallenge tdad_challenge_from_id (const char *id);

/* A change to the code with which the tests still pass, or a statement that no test runs. */
typedef struct {
  char *file; /* relative to the project's root */
  guint line;
  char *from; /* the code, on one short line */
  char *to;   /* what replaced it: "" if it was removed, NULL if no test runs it */
} TdadSurvivor;

/* `>= to >`, `save(); removed` or `not run`, as a reason; see base/tdad-reason.h. */
char *tdad_survivor_dup_change (const TdadSurvivor *self);

typedef enum {
  TDAD_MUTATION_NOT_MEASURED,
  TDAD_MUTATION_MEASURED,
  TDAD_MUTATION_OUTDATED, /* the code or the tests have changed since; nothing else is left of it */
} TdadMutationState;

typedef struct {
  TdadChallenge challenge;
  TdadMutationState mutation;
  char *obstacle;       /* a reason why it is not measured; NULL if nobody has tried */
  GPtrArray *survivors; /* TdadSurvivor, by file and line */
  GHashTable *marks;    /* path → GArray of TdadLineMark, for the lines that had mutants */
  char *tests;          /* a hash of the tests that judged the mutants, or NULL */
} TdadStrength;

/* Neither challenged nor measured. */
TdadStrength *tdad_strength_new (void);

/* Takes @obstacle. */
TdadStrength *tdad_strength_new_unmeasured (char *obstacle);
TdadStrength *tdad_strength_copy (const TdadStrength *self);
void tdad_strength_free (TdadStrength *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadStrength, tdad_strength_free)

void tdad_strength_add_survivor (TdadStrength *self, const char *file, guint line, const char *from,
                                 const char *to);
void tdad_strength_sort (TdadStrength *self);

/* The marks of @file, which are made first if there are none. */
GArray *tdad_strength_ensure_marks (TdadStrength *self, const char *file);

/* Those that were caught or survived. A mutant that does not build or load is not counted. */
guint tdad_strength_count_mutants (const TdadStrength *self);

/* Those for which the time ran out. */
guint tdad_strength_count_untried (const TdadStrength *self);

/* Returns the lines of @file as it is now, or NULL if it is gone. They stay the caller's. */
typedef const TdadLineIndex *(*TdadLineIndexFunc) (const char *file, gpointer data);

/* Moves the survivors to where their lines are now. If a line that had mutants has changed, or
 * @tests is another hash, the mutation is outdated instead. */
void tdad_strength_fit (TdadStrength *self, const char *tests, TdadLineIndexFunc find,
                        gpointer data);

/* All of it, as it is stored. @json may be NULL. */
JsonObject *tdad_strength_to_json (const TdadStrength *self);
TdadStrength *tdad_strength_from_json (JsonObject *json);

/* As `status --json` and `mutate --json` print it. */
JsonObject *tdad_strength_to_public_json (const TdadStrength *self);
