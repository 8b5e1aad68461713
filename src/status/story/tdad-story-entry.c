#include "status/story/tdad-story-entry.h"

#include "base/tdad-reason.h"
#include "status/tdad-node-wording.h"
#include <glib/gi18n.h>

/* How one kind of history row is worded. The first Wording whose `first` and `second` match is
 * used, and NULL matches anything. A Wording without a title leaves the row out of the story. */
typedef struct {
  const char *first;
  const char *second;
  const char *title;
  TdadTone tone;
  TdadStoryKind kind;
  gboolean is_quote; /* its text is the user's or an agent's */
} Wording;

#define GREY TDAD_TONE_GREY
#define RUN(phase, outcome, title, tone) { phase, outcome, title, tone, TDAD_STORY_RUN, FALSE }
#define ASKS(kind, subject, title)                                                                 \
  { kind, subject, title, TDAD_TONE_AMBER, TDAD_STORY_QUESTION, FALSE }
#define USER(kind, subject, title) { kind, subject, title, GREY, TDAD_STORY_ANSWER, TRUE }
#define STEP(outcome, title, tone, is_quote)                                                       \
  { outcome, NULL, title, tone, TDAD_STORY_STEP, is_quote }

/* By outcome. Translators: %s is a step, such as “Fix, attempt 2” */
static const Wording steps[] = {
  STEP ("done", "%s", GREY, TRUE),
  STEP ("stuck", N_("%s: the agent is stuck"), GREY, TRUE),
  STEP ("dispute", N_("%s: the agent objects"), GREY, TRUE),
  STEP ("crashed", N_("%s: the agent failed"), TDAD_TONE_RED, FALSE),
  STEP ("timed-out", N_("%s: the agent timed out"), TDAD_TONE_RED, FALSE),
  STEP ("limited", N_("%s: usage limit reached"), GREY, FALSE),
  STEP ("no-credit", N_("%s: the agent has no credit"), TDAD_TONE_RED, FALSE),
  STEP ("not-logged-in", N_("%s: the agent is not logged in"), TDAD_TONE_RED, FALSE),
  STEP (NULL, N_("%s: stopped"), GREY, FALSE),
};

/* By phase and outcome. A landing that does not pass is followed by an event that says why. */
static const Wording runs[] = {
  RUN ("seal", "failed", N_("Tests seen red, and sealed"), GREY),
  RUN ("seal", NULL, N_("Tests sealed"), GREY),
  RUN ("mutate", NULL, N_("Mutants tried"), GREY),
  RUN ("challenge", "failed", N_("The challenge’s tests failed"), TDAD_TONE_RED),
  RUN ("challenge", NULL, NULL, GREY),
  RUN ("land", "passed", N_("Tests and checks passed, ready to land"), TDAD_TONE_GREEN),
  RUN ("land", NULL, NULL, GREY),
  RUN ("coverage", NULL, NULL, GREY),
  RUN ("refactor", "passed", N_("Every green feature still passed with the refactor"),
       TDAD_TONE_GREEN),
  RUN ("refactor", NULL, NULL, GREY),
  RUN (NULL, "passed", N_("Tests passed"), TDAD_TONE_GREEN),
  RUN (NULL, "failed", N_("Tests failed"), TDAD_TONE_RED),
  RUN (NULL, NULL, N_("Tests run"), GREY),
};

/* By kind and subject */
static const Wording events[] = {
  { "tampering", NULL, N_("The agent changed protected files, and TDAD restored them"),
    TDAD_TONE_RED, TDAD_STORY_PUT_BACK, FALSE },
  RUN ("sent-back", NULL, N_("Sent back for more work"), TDAD_TONE_RED),
  RUN ("challenge-passed", NULL, N_("Challenge passed"), TDAD_TONE_GREEN),
  RUN ("challenge-caught", NULL, N_("The challenge found a bug, which was fixed"), GREY),
  RUN ("challenge-void", NULL, N_("Not challenged"), GREY),
  RUN ("refactor-refused", NULL, N_("Refactor refused"), TDAD_TONE_RED),

  ASKS ("asked", "spec", N_("Asked you to review its spec")),
  ASKS ("asked", "diff", N_("Asked you to review its change")),
  ASKS ("asked", "dispute", N_("Asked you whether a test is wrong")),
  ASKS ("asked", "conflict", N_("Asked you whether other features may change")),
  ASKS ("asked", "protected", N_("Asked you about changes to protected files")),
  ASKS ("asked", "flaky", N_("Asked you about its flaky tests")),
  ASKS ("asked", "fault", N_("An error stopped the work")),
  ASKS ("asked", NULL, N_("Asked you for help")),
  ASKS ("refactor-proposed", NULL, N_("Proposed a refactor")),

  USER ("approved", "spec", N_("You approved its spec")),
  USER ("rejected", "spec", N_("You had its spec written again")),
  USER ("approved", "diff", N_("You approved its change")),
  USER ("rejected", "diff", N_("You requested changes")),
  USER ("approved", "dispute", N_("You had the test rewritten")),
  USER ("rejected", "dispute", N_("You kept the test")),
  USER ("approved", "conflict", N_("You let other features change")),
  USER ("rejected", "conflict", N_("You kept the other features as they are")),
  USER ("approved", "protected", N_("You kept the changes to protected files")),
  USER ("rejected", "protected", N_("You had the protected files restored")),
  USER ("approved", "tests", N_("You accepted its changed tests")),
  USER ("rejected", "tests", N_("You restored its sealed tests")),
  USER ("approved", "take-over", N_("You took over its work")),
  /* These do not say “you”, since Auto-Pilot also retries by itself after an error outside the
     feature. */
  USER ("approved", NULL, N_("Retried with fresh attempts")),
  USER ("rejected", NULL, N_("Retried with fresh attempts")),
  USER ("refactor-rejected", NULL, N_("You rejected the refactor")),
  USER ("message", NULL, N_("You wrote to its agent")),
  USER ("change-requested", NULL, N_("A change was requested")),
  USER ("reset", NULL, N_("You reset its unfinished work")),

  { "landed", NULL, N_("Landed"), TDAD_TONE_GREEN, TDAD_STORY_COMMIT, FALSE },
  { "refactor-accepted", NULL, N_("Refactor landed"), TDAD_TONE_GREEN, TDAD_STORY_COMMIT, FALSE },
  { "reverted", NULL, N_("Reverted"), GREY, TDAD_STORY_COMMIT, FALSE },
  { NULL },
};

static gboolean
fits (const char *pattern, const char *value)
{
  return pattern == NULL || g_strcmp0 (pattern, value) == 0;
}

/* Each table ends with a row that fits anything. */
static const Wording *
find (const Wording *table, const char *first, const char *second)
{
  while (!fits (table->first, first) || !fits (table->second, second))
    table++;
  return table;
}

static const Wording *
find_for_row (const TdadHistoryRow *row)
{
  if (g_strcmp0 (row->kind, "step") != 0)
    return find (events, row->kind, row->subject);
  if (row->agent != NULL)
    return find (steps, row->outcome, NULL);
  /* Version 1 of the history has no phases. */
  return find (runs, row->phase != NULL ? row->phase : row->subject, row->outcome);
}

gboolean
tdad_story_word_row (const TdadHistoryRow *row, TdadStoryEntry *entry)
{
  const Wording *wording = find_for_row (row);
  gboolean is_step = wording->kind == TDAD_STORY_STEP;

  if (wording->title == NULL)
    return FALSE;

  g_autofree char *step = is_step ? tdad_wording_dup_step (row->subject, row->attempt) : NULL;
  GString *title = g_string_new (_ (wording->title));
  if (is_step)
    g_string_replace (title, "%s", step, 1);
  entry->kind = wording->kind;
  entry->tone = wording->tone;
  entry->title = g_string_free (title, FALSE);
  *(wording->is_quote ? &entry->quote : &entry->detail)
      = tdad_reason_word (is_step ? row->notes : row->text);
  if (is_step && entry->detail == NULL)
    entry->detail = tdad_reason_word (row->text);
  return TRUE;
}
