#include "landing/tdad-blame.h"

#include "landing/tdad-regressions.h"

/* How often a failure must repeat before a commit is blamed. Together with one more try without the
 * commit, a test that fails half of its runs is wrongly blamed on a commit about once in 30 times.
 * For a test that is known to be erratic, it is once in 500. */
#define REPEATS 3
#define REPEATS_IF_ERRATIC 7

/* Longer lists of features are slow, and get fewer repeats. */
#define MAX_FEATURES_REPEATED 4

static const char *const alone[] = { NULL };

typedef struct {
  const TdadBlameQuestion *question;
  TdadProbe probe;
  gpointer data;
  const TdadResult *earlier; /* how it fails on commit 0; NULL if it passes there */
  GStrv after;               /* the features that run before it in each experiment */
  gboolean needs_others;
  gboolean is_erratic;
  gboolean has_wavered; /* it has failed and passed in the same experiment */
  TdadFeatureRun *pass; /* on the last commit */
  GError *error;        /* once it is set, nothing more runs */
} Inquiry;

void
tdad_blame_clear (TdadBlame *self)
{
  g_clear_pointer (&self->after, g_strfreev);
}

guint
tdad_bisect (guint good, guint bad, gboolean (*is_bad) (gpointer data, guint at), gpointer data)
{
  while (bad - good > 1) {
    guint middle = good + (bad - good) / 2;

    *(is_bad (data, middle) ? &bad : &good) = middle;
  }
  return bad;
}

static TdadFeatureRun *
run_at (Inquiry *self, guint at, const char *const *before)
{
  return self->error == NULL ? self->probe (self->data, at, before,
                                            self->question->failure->feature->key, &self->error)
                             : NULL;
}

static const TdadResult *
get_failure (const TdadFeatureRun *run)
{
  return run != NULL && tdad_run_has_failed (run) ? run->result : NULL;
}

static gboolean
fails (const Inquiry *self, const TdadFeatureRun *run)
{
  if (run == NULL)
    return FALSE;
  return self->question->own > 0 ? run->verdict->state != TDAD_STATE_GREEN
                                 : tdad_regressions_is_new (run, self->earlier);
}

static gboolean
keeps_failing (Inquiry *self, guint at, const char *const *before, guint times)
{
  for (guint i = 0; i < times; i++) {
    TdadFeatureRun *run = run_at (self, at, before);

    if (fails (self, run))
      continue;
    self->has_wavered |= i > 0;
    if (at == self->question->last)
      self->pass = run;
    return FALSE;
  }
  return TRUE;
}

/* A timeout is repeated only once, because it is slow. So is code that does not load, because that
 * is seldom flaky. */
static guint
count_repeats (const Inquiry *self)
{
  const TdadFeatureRun *failure = self->question->failure;

  if (failure->result->end != TDAD_RUN_COMPLETE || !tdad_run_has_failed (failure))
    return 1;
  if (g_strv_length (self->after) > MAX_FEATURES_REPEATED)
    return self->is_erratic ? REPEATS : 1;
  return self->is_erratic ? REPEATS_IF_ERRATIC : REPEATS;
}

static gboolean
is_bad (gpointer data, guint at)
{
  Inquiry *self = data;

  return keeps_failing (self, at, (const char *const *)self->after, count_repeats (self));
}

/* A green feature that fails alone on commit 0 may need the data that earlier features leave. Then
 * only experiments that run those features first say anything about it. */
static void
find_out_if_it_needs_others (Inquiry *self)
{
  const TdadBlameQuestion *question = self->question;

  if (self->earlier == NULL || question->reputation->is_failing || question->before[0] == NULL
      || get_failure (run_at (self, 0, alone)) == NULL)
    return;

  const TdadFeatureRun *in_place = run_at (self, 0, question->before);
  if (in_place == NULL || tdad_run_has_failed (in_place))
    return;
  self->needs_others = TRUE;
  self->earlier = NULL;
  g_strfreev (self->after);
  self->after = g_strdupv ((GStrv)question->before);
}

/* Whether the failure is older than the commits. A feature that was green may have failed on commit
 * 0 only by chance, so it is run again. */
static gboolean
is_old (Inquiry *self)
{
  const TdadBlameQuestion *question = self->question;

  if (fails (self, question->failure))
    return FALSE;
  if (question->reputation->is_failing)
    return TRUE;
  if (get_failure (run_at (self, 0, alone)) != NULL
      && get_failure (run_at (self, question->last, alone)) != NULL)
    return TRUE;
  self->earlier = NULL;
  self->is_erratic = TRUE;
  return FALSE;
}

static GStrv
slice (GStrv keys, guint start, guint end)
{
  GStrv part = g_new0 (char *, end - start + 1);

  for (guint i = start; i < end; i++)
    part[i - start] = g_strdup (keys[i]);
  return part;
}

/* Halves the features that it fails after, for as long as one half is enough. */
static void
narrow_after (Inquiry *self)
{
  for (guint half = 0, count; half < 2 && (count = g_strv_length (self->after)) > 1;) {
    g_auto (GStrv) part
        = half == 0 ? slice (self->after, 0, count / 2) : slice (self->after, count / 2, count);

    half++;
    if (keeps_failing (self, self->question->last, (const char *const *)part, 1)) {
      g_strfreev (self->after);
      self->after = g_steal_pointer (&part);
      half = 0;
    }
  }
}

/* Whether a feature that passes alone fails after the features before it. A flaky feature can have
 * this problem too. */
static gboolean
depends_on_order (Inquiry *self)
{
  const TdadBlameQuestion *question = self->question;

  if (question->before[0] == NULL || self->needs_others
      || !keeps_failing (self, question->last, question->before, 1))
    return FALSE;
  self->is_erratic |= self->has_wavered;
  g_strfreev (self->after);
  self->after = g_strdupv ((GStrv)question->before);
  narrow_after (self);
  return is_bad (self, question->last);
}

static TdadBlameKind
inquire (Inquiry *self, guint *commit)
{
  const TdadBlameQuestion *question = self->question;
  guint first = MAX (question->own, 1);

  find_out_if_it_needs_others (self);
  if (is_old (self))
    return TDAD_BLAME_OLD;
  if (!is_bad (self, question->last) && !depends_on_order (self))
    return TDAD_BLAME_FLAKY;
  if (self->after[0] != NULL && !self->needs_others && question->own == 0) {
    self->earlier = get_failure (run_at (self, 0, (const char *const *)self->after));
    if (!fails (self, question->failure))
      return TDAD_BLAME_OLD;
  }

  *commit = tdad_bisect (first - 1, question->last, is_bad, self);
  if (*commit != question->own
      && fails (self, run_at (self, *commit - 1, (const char *const *)self->after)))
    self->has_wavered = TRUE;
  self->is_erratic |= self->has_wavered;
  return self->has_wavered && !is_bad (self, question->last) ? TDAD_BLAME_FLAKY : TDAD_BLAME_COMMIT;
}

gboolean
tdad_blame_find (TdadBlame *self, const TdadBlameQuestion *question, TdadProbe probe, gpointer data,
                 GError **error)
{
  const TdadReputation *reputation = question->reputation;
  Inquiry inquiry = { question,
                      probe,
                      data,
                      .earlier = question->own == 0 ? get_failure (question->earlier) : NULL,
                      .after = g_new0 (char *, 1),
                      .is_erratic = reputation->is_marked_flaky || reputation->is_shown_flaky };

  self->kind = inquire (&inquiry, &self->commit);
  self->pass = inquiry.pass;
  self->after = inquiry.after;
  self->needs_others = inquiry.needs_others;
  if (self->kind == TDAD_BLAME_FLAKY || self->needs_others) {
    g_strfreev (self->after);
    self->after = g_new0 (char *, 1);
  }
  if (inquiry.error == NULL)
    return TRUE;
  g_propagate_error (error, inquiry.error);
  return FALSE;
}
