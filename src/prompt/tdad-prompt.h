#pragma once
#include "project/tdad-project.h"
#include "project/tdad-step.h"
#include "prompt/tdad-evidence.h"
#include "proof/mutation/tdad-strength.h"

/* Builds the prompt for one step of one feature. Fill in a TdadPromptRequest, leaving zero what
 * does not apply, and call tdad_prompt_build(). It fails if a template is invalid, or if the
 * step lacks what it needs, such as a spec or a result. docs/prompt-variables.md lists the
 * variables. */

/* A longer note of the user's is cut in the fix step's prompt. */
#define TDAD_MAX_NOTE_BYTES 10000

typedef struct {
  TdadStep step;
  const char *home;         /* the user's checkout, if the project is in a worktree */
  const char *done_file;    /* relative to the root; NULL when a person pastes the prompt */
  const TdadResult *result; /* of the last run, or NULL; the fix step needs one */
  GPtrArray *attempts;      /* TdadAttempt, oldest first, or NULL */
  const char *user_note;    /* what the user wants done differently, or NULL */
  gboolean is_preview;      /* no agent will get it, so it reserves no test numbers */
  const char *change;       /* that the user has asked for after it was specified, or NULL */

  /* For the tests step */
  const char *cause;            /* why tests that exist have to be revised, or NULL */
  gboolean action_only;         /* the test file is frozen */
  const char *const *unlocked;  /* keys of other features whose tests may change; may be NULL */
  gboolean has_challenge_tests; /* its tests hold some that belong to no scenario */

  /* For the challenge step; the first three may be NULL */
  const TdadStrength *strength;
  const char *const *changed; /* the app's files that the fix changed */
  const char *refused_tests;  /* the lines that its last attempt added */
  gboolean has_caught;        /* an earlier round found a fault */

  gboolean fails_challenge;          /* for the fix step: the failing tests are a challenger's */
  const char *const *approved_files; /* protected files that the user has opened; may be NULL */
  const char *const *conflicts;      /* the files for the merge step */
  GPtrArray *refactors;              /* the earlier TdadRefactors for the refactor step, or NULL */
} TdadPromptRequest;

/* Blocks. The text for one step of one feature, from the project's template or else ours. */
char *tdad_prompt_build (const TdadProject *project, const TdadNode *feature,
                         const TdadPromptRequest *request, GError **error);
