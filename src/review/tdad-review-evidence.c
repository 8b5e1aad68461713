#include "review/tdad-review-evidence.h"

#include <glib/gi18n.h>

static void
clear_evidence (gpointer evidence)
{
  g_free (((TdadEvidence *)evidence)->text);
}

/* Takes @text. */
static void
add (GArray *list, char *text, TdadTone tone, const char *meaning)
{
  g_array_append_vals (list, &(TdadEvidence){ text, meaning, tone }, 1);
}

static void
add_tests (GArray *list, const TdadReview *review)
{
  const TdadResult *result = review->result;
  guint count = result->tests->len, n_passed = tdad_result_count (result, TDAD_TEST_PASSED);
  const char *meaning = review->run != NULL ? _("TDAD ran the feature’s tests on this change.")
                                            : _("The feature’s last run of tests.");

  if (result->end != TDAD_RUN_COMPLETE)
    add (list,
         g_strdup (tdad_result_failed_in_app (result) ? _("Tests failed")
                                                      : _("Tests could not run")),
         TDAD_TONE_RED, meaning);
  else if (n_passed < count)
    add (list,
         g_strdup_printf (ngettext ("%u of %u test passed", "%u of %u tests passed", count),
                          n_passed, count),
         TDAD_TONE_RED, meaning);
  else if (count > 0)
    add (list, g_strdup_printf (ngettext ("%u test passed", "%u tests passed", count), count),
         TDAD_TONE_GREEN, meaning);
}

static void
add_checks (GArray *list, const char *const *checks)
{
  if (checks[0] != NULL)
    add (list, g_strdup (_("No checks broken")), TDAD_TONE_GREEN,
         _("This change breaks none of the project’s own checks. A check that already failed "
           "without it may still fail."));
  else
    add (list, g_strdup (_("No checks")), TDAD_TONE_GREY,
         _("TDAD found no test suite, linter or build of the project’s own to run."));
}

static void
add_strength (GArray *list, const TdadStrength *strength)
{
  const char *challenges[] = {
    [TDAD_CHALLENGE_NONE] = _("Not challenged"),
    [TDAD_CHALLENGE_PASSED] = _("Challenge passed"),
    [TDAD_CHALLENGE_CAUGHT] = _("Fixed after a challenge"),
  };
  guint count = tdad_strength_count_mutants (strength), n_survivors = strength->survivors->len;

  add (list, g_strdup (challenges[strength->challenge]),
       strength->challenge == TDAD_CHALLENGE_NONE ? TDAD_TONE_GREY : TDAD_TONE_GREEN,
       _("In a challenge, a fresh agent adds tests that the fixer has not seen."));
  const char *mutant = _("A mutant is a small bug that TDAD puts into a copy of the new code, to "
                         "see whether a test notices.");
  if (count > 0)
    add (list,
         g_strdup_printf (ngettext ("%u of %u mutant caught", "%u of %u mutants caught", count),
                          count - n_survivors, count),
         n_survivors > 0 ? TDAD_TONE_AMBER : TDAD_TONE_GREEN, mutant);
  else
    add (list,
         g_strdup (strength->mutation == TDAD_MUTATION_OUTDATED ? _("Mutants out of date")
                                                                : _("No mutants tried")),
         TDAD_TONE_GREY, mutant);
}

GArray *
tdad_review_list_evidence (const TdadReview *review)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (TdadEvidence));
  gboolean is_finished = review->has_passed_checks;
  gboolean was_red = review->feature->seen_red || review->explanation->record->seen_red;
  /* For a feature that has landed before, `seen_red` may describe its old tests, which this job
   * replaces. */
  gboolean is_new_red = was_red && review->diff->kind == TDAD_FEATURE_DIFF_JOB
                        && review->explanation->record->commit == NULL;

  g_array_set_clear_func (list, clear_evidence);
  if ((is_finished && review->item->is_current) || is_new_red)
    add (list, g_strdup (was_red ? _("Seen red") : _("Never seen red")),
         was_red ? TDAD_TONE_GREEN : TDAD_TONE_AMBER,
         _("Tests prove more if TDAD saw them fail before the code was written."));
  if (review->result != NULL)
    add_tests (list, review);
  if (is_finished && review->run != NULL)
    add_checks (list, (const char *const *)review->run->checks);
  if (is_finished && review->strength != NULL)
    add_strength (list, review->strength);
  return list;
}
