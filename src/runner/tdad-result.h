#pragma once
#include "base/tdad-mask.h"
#include "runner/evidence/tdad-capture.h"

/* The result of running one feature's tests, in the same form for every runner. Runners fill it
 * in, proof/ judges it, and the store keeps it as JSON. */

typedef enum {
  TDAD_TEST_PASSED, /* at its first try */
  TDAD_TEST_FAILED,
  TDAD_TEST_SKIPPED,
  TDAD_TEST_FLAKY,
  TDAD_TEST_EXPECTED_TO_FAIL,
  TDAD_TEST_UNFINISHED,
} TdadTestOutcome;

/* All text is plain UTF-8 of bounded length. */
typedef struct {
  char *title; /* with the groups that it is in: `Login › Wrong password` */
  TdadTestOutcome outcome;
  char *error; /* message, code around the line and stack; NULL if there is none */
  guint duration_ms;
  int assertions;        /* how many it ran; -1 if the runner does not tell */
  int failed_assertions; /* above 0 in a test that passed: it swallowed a failure */
  gboolean is_repeat;    /* the runner has run the same test before, as in another browser */
  TdadCapture capture;
} TdadTestResult;

typedef enum {
  TDAD_RUN_COMPLETE,     /* every test that the runner found has an outcome */
  TDAD_RUN_TESTS_BROKEN, /* the test file or one of its helpers does not load */
  TDAD_RUN_APP_BROKEN,   /* the code under test does not load, or its server does not come up */
  TDAD_RUN_UNSOUND,      /* the runner timed out, or complained outside any test */
  TDAD_RUN_IMPOSSIBLE,   /* no runner, browser or report, or the user's own server is down */
  TDAD_RUN_CANCELLED,
} TdadRunEnd;

/* What running one feature's tests showed, whatever the runner. */
typedef struct {
  TdadRunEnd end;
  char *problem;       /* one line; NULL if and only if the run is complete */
  char *detail;        /* the output behind the problem, or NULL */
  GPtrArray *tests;    /* TdadTestResult */
  char *server_output; /* its end, or NULL */
} TdadResult;

TdadResult *tdad_result_new (void);
TdadResult *tdad_result_new_ended (TdadRunEnd end, const char *problem, const char *detail);
TdadResult *tdad_result_copy (const TdadResult *self);
void tdad_result_free (TdadResult *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadResult, tdad_result_free)

TdadTestResult *tdad_result_add_test (TdadResult *self, const char *title, TdadTestOutcome outcome);
void tdad_result_set_end (TdadResult *self, TdadRunEnd end, const char *problem,
                          const char *detail);
guint tdad_result_count (const TdadResult *self, TdadTestOutcome outcome);
GStrv tdad_result_list_titles (const TdadResult *self, TdadTestOutcome outcome);

/* Whether a test failed, or the code under test does not load: the red of red-green. */
gboolean tdad_result_failed_in_app (const TdadResult *self);

/* The first error of a test that has @part in it, or NULL. */
const char *tdad_result_find_error (const TdadResult *self, const char *part);

/* Masks all of its text but the titles, which seals list. */
void tdad_result_mask (TdadResult *self, const TdadMask *mask);

/* Copies the traces and screenshots that it names from one copy of the project to another. */
void tdad_result_copy_files (const TdadResult *self, const char *from_root, const char *to_root);

/* Its title without the groups. */
const char *tdad_test_result_get_own_title (const TdadTestResult *self);

/* `passed`, `failed`, `skipped`, `flaky`, `expected-to-fail` or `unfinished` */
const char *tdad_test_outcome_get_id (TdadTestOutcome outcome);

JsonObject *tdad_result_to_json (const TdadResult *self);
TdadResult *tdad_result_from_json (JsonObject *json);

/* Adds a test in the form that tdad_result_to_json() gives it. */
TdadTestResult *tdad_result_add_test_from_json (TdadResult *self, JsonObject *json);
