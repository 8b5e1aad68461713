/* A refactor at the gate, and what becomes of one that the user has accepted. */

#include "job/tdad-work-private.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "proof/tdad-seal-book.h"
#include "stack/tdad-file-role.h"
#include "status/tdad-refactor.h"

#define MAX_OBSTACLE_CHARS 1000

char *
tdad_work_dup_refactor_message (const TdadWork *self)
{
  g_autofree char *subject = tdad_work_dup_subject (self, "refactor");
  g_autofree char *key = tdad_text_to_line (self->key, G_MAXINT);

  return g_strdup_printf ("%s\n\n%s\n\nTdad-Feature: %s", subject, self->refactor->reason, key);
}

void
tdad_work_submit_refactor (TdadWork *self, TdadCandidate *candidate, const TdadRunOptions *options)
{
  g_autofree char *message = tdad_work_dup_refactor_message (self);

  candidate->key = self->key;
  candidate->head = self->refactor->head;
  candidate->message = message;
  candidate->seal = self->record->seal;
  candidate->is_refactor = TRUE;
  tdad_gate_land (self->place.gate, candidate, options);
  candidate->message = NULL;
}

static TdadEvent
reopen (TdadWork *self, const char *obstacle)
{
  g_autoptr (GError) error = NULL;

  self->refactor->obstacle = tdad_text_to_line (obstacle, MAX_OBSTACLE_CHARS);
  if (!tdad_store_change_refactor (self->home, self->refactor, TDAD_REFACTOR_OPEN, NULL, &error))
    return tdad_work_broke (self, error);
  return tdad_work_found (self, TDAD_EVENT_NEEDS_YOU, _("its refactor did not land: %s"),
                          obstacle);
}

static gboolean
changes_packages (const char *home, const char *commit)
{
  g_autofree char *parent = g_strconcat (commit, "^", NULL);
  g_autoptr (GPtrArray) paths = tdad_git_list_difference (home, parent, commit, NULL);

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    if (tdad_path_lists_packages (paths->pdata[i]))
      return TRUE;
  return FALSE;
}

/* @commit is NULL if the branch had the change already, as after a kill or a merge by hand. */
static TdadEvent
finish (TdadWork *self, const char *commit)
{
  const char *home = self->home;
  g_autoptr (GError) error = NULL;

  self->refactor->landed_in = g_strdup (commit);
  if (!tdad_refactor_close (self->refactor, home, TDAD_REFACTOR_LANDED, &error))
    return tdad_work_broke (self, error);
  if (commit == NULL)
    return tdad_work_found (self, TDAD_EVENT_REFACTORED, "%s",
                            _("the branch has that change already"));
  return tdad_work_found (
      self, TDAD_EVENT_REFACTORED,
      changes_packages (home, commit)
          ? _("commit %.7s; its dependencies changed, so your checkout needs an install")
          : _("commit %.7s"),
      commit);
}

static gboolean
prepare (TdadWork *self, GError **error)
{
  const char *home = self->home;
  g_autoptr (GError) cause = NULL;

  if (!tdad_refactor_is_in_git (self->refactor, home))
    return tdad_fail_invalid (error, "%s", _("git no longer has its commit"));
  if (!tdad_work_reload (self, error))
    return FALSE;
  self->record->seal = tdad_seal_book_find (home, self->project, self->feature, &cause);

  g_autoptr (GPtrArray) broken
      = self->record->seal != NULL
            ? tdad_seal_list_broken (self->record->seal, self->project, self->feature)
            : NULL;
  if (broken == NULL || broken->len > 0)
    return tdad_fail_invalid (
        error, "%s", cause != NULL ? cause->message : _("the feature's tests are not as sealed"));
  return tdad_work_store (self, TDAD_ACTIVITY_LANDING, NULL, error);
}

TdadEvent
tdad_work_land_refactor (TdadWork *self, const TdadRunOptions *options)
{
  g_auto (TdadCandidate) candidate = { 0 };
  g_autoptr (GError) error = NULL;

  if (!prepare (self, &error))
    return reopen (self, error->message);
  tdad_work_submit_refactor (self, &candidate, options);
  if (candidate.end == TDAD_GATE_STOPPED)
    return tdad_work_found (self, TDAD_EVENT_STOPPED, "%s", _("stopped"));
  return candidate.end == TDAD_GATE_LANDED ? finish (self, candidate.commit)
                                           : reopen (self, candidate.note);
}
