#pragma once
#include "landing/tdad-reputation.h"
#include "proof/tdad-run-list.h"

/* Finds out by experiment why a feature's tests failed on the last of several commits. A commit is
 * blamed only if the failure repeats with it, and goes away without it, in the same order of tests
 * and with the same data.
 *
 * Commits are numbered from 1, and 0 is the commit beneath them. Pass a question and a probe to
 * tdad_blame_find(), which fails only if the probe does. Only the probe runs anything. */

/* Runs the features @before and then the feature @key, with fresh data, on commit @at. Returns the
 * run of @key, which it keeps alive; NULL without an error if that commit lacks the feature. */
typedef TdadFeatureRun *(*TdadProbe) (gpointer data, guint at, const char *const *before,
                                      const char *key, GError **error);

typedef struct {
  const TdadFeatureRun *failure;
  const char *const *before;     /* the features that ran before it, in order */
  const TdadFeatureRun *earlier; /* on commit 0, or NULL */
  const TdadReputation *reputation;
  guint own;  /* the commit that builds this very feature, or 0 */
  guint last; /* where it failed */
} TdadBlameQuestion;

typedef enum {
  TDAD_BLAME_FLAKY,  /* it has passed on the last commit too */
  TDAD_BLAME_OLD,    /* it fails without any of the commits */
  TDAD_BLAME_COMMIT, /* the first with which it fails */
} TdadBlameKind;

typedef struct {
  TdadBlameKind kind;
  guint commit;
  TdadFeatureRun *pass;  /* if it is flaky; the probe's */
  GStrv after;           /* it passes alone, and fails after these features; often empty */
  gboolean needs_others; /* on commit 0 it passes in its place, but not alone */
} TdadBlame;

void tdad_blame_clear (TdadBlame *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadBlame, tdad_blame_clear)

gboolean tdad_blame_find (TdadBlame *self, const TdadBlameQuestion *question, TdadProbe probe,
                          gpointer data, GError **error);

/* The first commit after @good for which @is_bad holds, given that it holds for @bad. */
guint tdad_bisect (guint good, guint bad, gboolean (*is_bad) (gpointer data, guint at),
                   gpointer data);
