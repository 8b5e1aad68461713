#include "workspace/tdad-job-branch.h"

#include "base/tdad-error.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "store/tdad-damage.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

char *
tdad_job_branch_dup_subject (const char *key)
{
  return g_strconcat ("wip: ", key, NULL);
}

/* The branch may also be ahead by commits of ours, if we were killed before storing its head. */
static gboolean
has_users_commits (const TdadRepository *repository, const char *key, const char *head,
                   const char *found)
{
  g_autofree char *subject = tdad_job_branch_dup_subject (key);
  g_autofree char *ours = g_strconcat ("--grep=", subject, NULL);
  g_autofree char *others
      = tdad_git_run (repository->home, NULL, "rev-list", "-1", "--fixed-strings", "--invert-grep",
                      ours, found, "--not", head, repository->branch, NULL);
  g_autofree char *ours_since = tdad_git_run (repository->home, NULL, "rev-list", "-1", head,
                                              "--not", found, repository->branch, NULL);

  /* One of ours that the user has amended keeps its subject. */
  return others == NULL || others[0] != '\0' || !tdad_text_is_blank (ours_since);
}

static gboolean
keep_aside (const TdadRepository *repository, const char *branch, const char *found,
            const char *why, TdadJobRecord *record, GError **error)
{
  g_autofree char *kept = g_strdup_printf ("%s-kept-%.7s", branch, found);
  g_autofree char *made = tdad_git_run (repository->home, error, "update-ref", kept, found, NULL);
  g_autofree char *remark
      = g_strdup_printf (_("%s; they are kept on %s"), why, tdad_git_shorten_branch (kept));

  if (made != NULL)
    tdad_job_record_remark (record, remark);
  return made != NULL;
}

/* The user may have merged their branch into the job's. What came that way is not the job's change,
 * even if it has left their branch since, which only the reflog still tells. */
static void
follow_merged_tip (const TdadRepository *repository, const char *found, TdadJobRecord *record)
{
  const char *home = repository->home;
  g_autofree char *merged
      = tdad_git_run (home, NULL, "merge-base", "--fork-point", repository->branch, found, NULL);

  if (merged == NULL)
    merged = tdad_git_run (home, NULL, "merge-base", repository->branch, found, NULL);
  if (merged != NULL && tdad_git_is_ancestor (home, record->base, merged)
      && !tdad_git_is_ancestor (home, merged, record->head)) {
    g_free (record->base);
    record->base = g_steal_pointer (&merged);
  }
}

gboolean
tdad_job_branch_take_back (TdadRepository *repository, const char *key, const char *branch,
                           TdadJobRecord *record, gboolean *has_adopted, GError **error)
{
  g_autofree char *found = tdad_git_resolve (repository->home, branch);
  g_autofree char *checkout = tdad_git_find_checkout (repository->home, branch, NULL);

  if (!tdad_text_is_blank (checkout) && !tdad_path_is_within (checkout, repository->pool))
    return tdad_fail_cannot_run (error,
                                 _("its branch %s is checked out in %s; switch away from it"),
                                 tdad_git_shorten_branch (branch), checkout);
  if (found == NULL || g_str_equal (found, record->head))
    return TRUE;
  if (record->progress.resume == TDAD_PHASE_BEGIN
      && tdad_damage_has_struck (repository->home, TDAD_STORE_FILE))
    return keep_aside (
        repository, branch, found,
        _("the commits of an earlier job lost their record with a damaged database"), record,
        error);
  if (!has_users_commits (repository, key, record->head, found))
    return TRUE;

  if (!tdad_git_is_ancestor (repository->home, record->head, found))
    return keep_aside (repository, branch, found,
                       _("your commits on its branch were not on top of its work"), record, error);
  follow_merged_tip (repository, found, record);
  g_free (record->head);
  record->head = g_steal_pointer (&found);
  tdad_job_record_remark (record, _("includes your commits on its branch"));
  return *has_adopted = TRUE;
}
