/* Landing green work: through the gate, or in place by the same test and a commit of its files. */

#include "job/tdad-work-private.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "landing/tdad-regressions.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-byproducts.h"
#include "proof/tdad-fingerprints.h"
#include "proof/tdad-verdict.h"
#include "stack/tdad-file-role.h"
#include "store/history/tdad-history-tests.h"
#include "store/tdad-store.h"
#include "workspace/tdad-change-set.h"
#include "workspace/tdad-commits.h"
#include "workspace/tdad-strays.h"
#include "workspace/tdad-withheld.h"

#define MAX_SUBJECT_CHARS 72

/* It starts in lower case unless it starts with an acronym. */
char *
tdad_work_dup_subject (const TdadWork *self, const char *type)
{
  g_autofree char *title = tdad_text_to_line (self->feature->title, MAX_SUBJECT_CHARS);
  const char *folder = self->feature->parent->key;

  if (title[0] != '\0' && !g_ascii_isupper (title[1]))
    title[0] = g_ascii_tolower (title[0]);
  return folder[0] != '\0' ? g_strdup_printf ("%s(%s): %s", type, folder, title)
                           : g_strdup_printf ("%s: %s", type, title);
}

/* In a fresh clone, only the history knows that it worked before. */
static gboolean
has_worked_before (const TdadWork *self)
{
  g_autoptr (TdadRecord) stored = tdad_store_read_record (self->home, self->key, NULL);
  g_autoptr (GHashTable) marks = tdad_history_read_marks (self->home, NULL);
  const TdadTestMarks *own = marks != NULL ? g_hash_table_lookup (marks, self->key) : NULL;

  return (stored != NULL && stored->is_proven) || (own != NULL && own->n_regressions > 0);
}

static char *
write_message (const TdadWork *self)
{
  const TdadJobRecord *record = self->record;
  g_autofree char *key = tdad_text_to_line (self->key, G_MAXINT);
  g_autofree char *subject = tdad_work_dup_subject (
      self, !record->wrote_tests && has_worked_before (self) ? "fix" : "feat");
  GString *message = g_string_new (NULL);

  g_string_printf (message, "%s\n\n", subject);
  if (record->remarks != NULL)
    g_string_append_printf (message, "%s\n\n", record->remarks);
  g_string_append_printf (message, "Tdad-Feature: %s\nTdad-Job: %s", key, record->id);
  return g_string_free (message, FALSE);
}

static const char *
get_last_notes (const TdadJobRecord *record)
{
  const char *notes = NULL;

  for (guint i = tdad_json_length (record->attempts); notes == NULL && i-- > 0;)
    notes = tdad_json_get_string (tdad_json_object_at (record->attempts, i), "notes");
  return notes;
}

/* Once its worktree is tidied, what an agent wrote and no commit holds is missing from it. Files
 * that the text @named has already are skipped. */
static void
mention_withheld (const TdadWork *self, const char *named, GString *note)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (self->record->files, NULL);

  for (guint i = paths->len; i-- > 0;) {
    JsonObject *entry = tdad_json_get_object (self->record->files, paths->pdata[i]);
    if (tdad_text_is_blank (tdad_json_get_string (entry, "after"))
        || tdad_json_get_boolean (entry, "shelved")
        || (named != NULL && strstr (named, paths->pdata[i]) != NULL)
        || tdad_file_exists (self->project->root, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  }

  g_autofree char *list = tdad_text_list (paths);
  if (paths->len > 0 && self->place.slot != NULL) {
    g_string_append (note, "; ");
    g_string_append_printf (note, _("never committed, as logs, data or local settings: %s"), list);
  }
}

/* @commit is NULL if there was nothing to commit, or no git. */
static TdadEvent
finish (TdadWork *self, const char *reason, const char *commit)
{
  TdadJobRecord *record = self->record;
  g_autoptr (GString) note = g_string_new (reason);
  g_autoptr (GPtrArray) manifests = tdad_change_set_list (record->files, tdad_path_lists_packages);
  g_autoptr (TdadRecord) stored = tdad_store_read_record (self->home, self->key, NULL);

  if (stored != NULL && !stored->seen_red)
    tdad_job_record_remark (record, _("never seen red"));
  g_string_append (note, "; ");
  if (commit != NULL)
    g_string_append_printf (note, _("commit %.7s"), commit);
  else
    g_string_append (note, self->place.repository->has_git
                               ? _("nothing to commit")
                               : _("no commit, since there is no git repository"));
  if (record->remarks != NULL)
    g_string_append_printf (note, "; %s", record->remarks);
  mention_withheld (self, record->remarks, note);
  if (manifests->len > 0 && !record->is_in_place)
    g_string_append_printf (note, "; %s",
                            _("its dependencies changed, so your checkout needs an install"));
  if (commit != NULL || !self->place.repository->has_git)
    tdad_store_write_landing (self->home, self->key, commit, record->remarks,
                              get_last_notes (record), NULL);
  return tdad_work_found (self, TDAD_EVENT_LANDED, "%s", note->str);
}

/* No fixer may change the feature's tests, so what a linter says of them goes to their writer. */
static TdadEvent
choose_mender (const TdadWork *self, gboolean has_untidy_tests)
{
  return has_untidy_tests && self->record->wrote_tests ? TDAD_EVENT_NO_TESTS : TDAD_EVENT_RED;
}

/* Takes @failure. */
static TdadEvent
send_back (TdadWork *self, TdadEvent event, TdadResult *failure, const char *reason)
{
  g_autoptr (TdadVerdict) verdict = tdad_verdict_new (TDAD_STATE_RED, reason);
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->result, tdad_result_free);
  self->result = failure;
  if (!tdad_store_write_runs (
          self->home,
          &(TdadStoredRun){ self->key, verdict, failure, NULL, self->record->seal->seen_red }, 1,
          &error))
    return tdad_work_broke (self, error);
  return tdad_work_found (self, event, "%s", reason);
}

/* The fixer must be able to see the failure, so its worktree becomes what the gate had. */
static TdadEvent
take_back_from_gate (TdadWork *self, TdadCandidate *candidate)
{
  TdadJobRecord *record = self->record;
  g_autoptr (GError) error = NULL;

  if (candidate->failed_own)
    tdad_slot_remove (self->place.slot);
  if (!tdad_slot_check_out (self->place.slot, self->project->config, record->head, self->branch,
                            &error)
      || !tdad_work_catch_up (self, &error))
    return tdad_work_broke (self, error);
  if (record->conflicts[0] != NULL)
    return tdad_work_found (self, TDAD_EVENT_CONFLICT, "%s", candidate->note);
  if (candidate->end == TDAD_GATE_OUTDATED || record->needs_vetting)
    return tdad_work_look_at_files (self);

  g_autoptr (GString) reason = g_string_new (candidate->note);
  if (candidate->failed_own)
    mention_withheld (self, NULL, reason);
  return send_back (self, choose_mender (self, candidate->has_untidy_tests),
                    g_steal_pointer (&candidate->failure), reason->str);
}

static gboolean
awaits_review (const TdadWork *self)
{
  return tdad_work_wants_review (self, "diff") && !self->record->is_diff_approved
         && json_object_get_size (self->record->files) > 0;
}

static TdadEvent
ask_for_review (TdadWork *self)
{
  g_autoptr (TdadRecord) stored = tdad_store_read_record (self->home, self->key, NULL);

  if (stored != NULL && !stored->is_proven)
    tdad_store_write_state (self->home, self->key, TDAD_STATE_RED,
                            _("not green until the change that makes its tests pass has landed"),
                            NULL);
  return tdad_work_ask (self, TDAD_DECISION_DIFF, "%s",
                        _("its tests pass, and its change waits for your approval"));
}

static TdadEvent
land_through_gate (TdadWork *self, const TdadRunOptions *options)
{
  const TdadJobRecord *record = self->record;
  g_autofree char *message = write_message (self);
  g_auto (TdadCandidate) candidate = { .key = self->key,
                                       .base = record->base,
                                       .head = record->head,
                                       .message = message,
                                       .seal = record->seal,
                                       .is_only_tried = awaits_review (self) };

  tdad_gate_land (self->place.gate, &candidate, options);
  switch (candidate.end) {
  case TDAD_GATE_LANDED:
    return finish (self, candidate.note, candidate.commit);
  case TDAD_GATE_PASSED:
    return ask_for_review (self);
  case TDAD_GATE_OUTDATED:
  case TDAD_GATE_FAILED:
    return take_back_from_gate (self, &candidate);
  case TDAD_GATE_COULD_NOT_RUN:
    return tdad_work_found (self, TDAD_EVENT_COULD_NOT_RUN, "%s", candidate.note);
  case TDAD_GATE_REFUSED:
    return tdad_work_ask (self, TDAD_DECISION_FAULT,
                          _("its tests pass, but it is not committed: %s"), candidate.note);
  default:
    return tdad_work_found (self, TDAD_EVENT_STOPPED, "%s", _("stopped"));
  }
}

static gboolean
touches (GPtrArray *paths, const char *folder)
{
  for (guint i = 0; i < paths->len; i++)
    if (tdad_path_is_within (paths->pdata[i], folder))
      return TRUE;
  return FALSE;
}

/* The strays, without those that have since become a part of this feature. */
static GHashTable *
read_strays (const TdadWork *self, GError **error)
{
  GHashTable *strays = tdad_strays_read (self->home, error);
  g_autoptr (GPtrArray) paths = strays != NULL ? tdad_text_set_list (strays) : g_ptr_array_new ();

  for (guint i = 0; i < paths->len; i++)
    if (tdad_graph_find_owner (self->project->graph, paths->pdata[i]) == self->feature
        || tdad_change_set_get_before (self->record->files, paths->pdata[i]) != NULL)
      g_hash_table_remove (strays, paths->pdata[i]);
  return strays;
}

/* The tests have passed in the checkout, which has files that the commit will lack. */
static gboolean
prove_commit (TdadWork *self, GHashTable *strays, GPtrArray *runs, const TdadRunOptions *options,
              GError **error)
{
  g_autoptr (GHashTable) contested = tdad_collect_contested (self->home);
  g_autoptr (GHashTable) without = tdad_text_set_new ();
  g_autoptr (GPtrArray) paths = tdad_text_set_list (strays);
  g_autoptr (GPtrArray) own = tdad_change_set_list (self->record->files, NULL);

  for (TdadFeatureFile role = 0; role < TDAD_N_FEATURE_FILES; role++) {
    g_autofree char *path = tdad_feature_find_file (self->project, self->feature, role);

    if (tdad_change_set_get_before (self->record->files, path) == NULL)
      g_ptr_array_add (own, g_steal_pointer (&path));
  }

  g_autoptr (GPtrArray) withheld = tdad_withheld_find (self->home, self->home, own);
  g_autofree char *pasted = tdad_withheld_describe_pasted (withheld);
  if (pasted != NULL)
    return tdad_fail_cannot_run (
        error, _("TDAD commits no secrets; remove them, or commit the file yourself: %s"), pasted);
  /* A .env file is meant to stay local, and a worktree gets a copy of it too. */
  for (guint i = 0; i < withheld->len; i++)
    if (!tdad_path_holds_secrets (((TdadWithheld *)withheld->pdata[i])->path))
      g_hash_table_add (without, g_strdup (((TdadWithheld *)withheld->pdata[i])->path));
  for (guint i = 0; i < paths->len; i++)
    if (tdad_path_is_source (self->project, paths->pdata[i])
        || g_hash_table_contains (contested, paths->pdata[i]))
      g_hash_table_add (without, g_strdup (paths->pdata[i]));
  return g_hash_table_size (without) == 0
         || tdad_strays_prove_unneeded (self->project, without, runs, options, error);
}

/* Sets @commit, unless there is nothing to commit. */
static gboolean
commit_own_files (TdadWork *self, GHashTable *strays, const char *message, GCancellable *cancel,
                  char **commit, GError **error)
{
  const char *home = self->home;
  g_autoptr (GHashTable) byproducts = tdad_byproducts_read (home, error);
  g_autoptr (GPtrArray) changed
      = byproducts != NULL ? tdad_list_committable (home, "", byproducts, error) : NULL;
  g_autoptr (GPtrArray) written = tdad_change_set_list (self->record->files, NULL);
  g_autoptr (GHashTable) withheld
      = changed != NULL
            ? tdad_repository_list_withheld (self->place.repository, self->project, changed)
            : NULL;
  g_autoptr (GPtrArray) own = g_ptr_array_new ();
  g_autoptr (GPtrArray) mixed = g_ptr_array_new ();

  for (guint i = 0; changed != NULL && i < changed->len; i++) {
    char *path = changed->pdata[i];

    if ((tdad_path_is_within (path, TDAD_FOLDER) && !g_hash_table_contains (strays, path)
         && !g_hash_table_contains (withheld, path))
        || tdad_change_set_is_own (self->record->files, home, path))
      g_ptr_array_add (own, path);
    else if (touches (written, path))
      g_ptr_array_add (mixed, path);
  }
  if (mixed->len > 0) {
    g_autofree char *list = tdad_text_list (mixed);
    return tdad_fail_cannot_run (error,
                                 _("its changes are mixed with other uncommitted edits, or lie in "
                                   "another repository: %s; commit them yourself"),
                                 list);
  }
  if (changed == NULL || own->len == 0)
    return changed != NULL;

  return tdad_commit_sparing_tests (home, home, own, message, cancel, error)
         && (*commit = tdad_git_resolve (home, "HEAD")) != NULL;
}

/* There is no bare tip to compare with here, so each feature's last run stands in for it. */
static GPtrArray *
find_regressions (TdadWork *self, GPtrArray *runs)
{
  GPtrArray *regressions = g_ptr_array_new ();

  for (guint i = 1; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];
    g_autoptr (TdadResult) earlier
        = tdad_run_has_failed (run) ? tdad_store_read_result (self->home, run->feature->key, NULL)
                                    : NULL;

    if (tdad_regressions_is_new (run, earlier))
      g_ptr_array_add (regressions, runs->pdata[i]);
  }
  return regressions;
}

static TdadEvent
land_in_place (TdadWork *self, const TdadRunOptions *options)
{
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();
  const TdadFeatureRun *own
      = tdad_feature_runs_add (runs, self->feature, tdad_seal_copy (self->record->seal));
  g_auto (GStrv) variables = tdad_slot_dup_variables (1, self->project->config);
  TdadRunOptions in_slot = *options;
  g_autoptr (GError) error = NULL;
  g_autofree char *commit = NULL;

  in_slot.variables = (const char *const *)variables;
  if (!tdad_regressions_add_proven (runs, self->home, self->project, &error)
      || !tdad_feature_runs_execute (self->home, self->project, runs, &in_slot, &error)
      || g_cancellable_set_error_if_cancelled (options->cancel, &error))
    return tdad_work_broke (self, error);
  if (own->verdict->state == TDAD_STATE_ERROR)
    return tdad_work_found (self, TDAD_EVENT_COULD_NOT_RUN, "%s", own->verdict->reason);
  if (own->verdict->state != TDAD_STATE_GREEN)
    return send_back (self, TDAD_EVENT_RED, tdad_result_copy (own->result), own->verdict->reason);

  g_autoptr (GPtrArray) regressions = find_regressions (self, runs);
  g_autoptr (GPtrArray) results = tdad_checks_run (self->project, FALSE, &in_slot, &error);
  if (results == NULL)
    return tdad_work_broke (self, error);

  g_autoptr (GPtrArray) baseline = tdad_check_results_from_json (self->record->baseline);
  g_autoptr (TdadCheckComparison) checks = tdad_baseline_compare (baseline, results);
  if (regressions->len > 0 || checks->broken->len > 0) {
    g_autofree char *reason = NULL;
    TdadResult *failure = tdad_regressions_merge (own->result, regressions, checks, &reason);
    return send_back (
        self,
        choose_mender (self, tdad_check_comparison_faults_style_of (checks, own->seal->files)),
        failure, reason);
  }

  g_autoptr (GHashTable) strays = NULL;
  if (self->place.repository->has_git
      && !((strays = read_strays (self, &error)) != NULL
           && prove_commit (self, strays, runs, options, &error)))
    return g_cancellable_is_cancelled (options->cancel)
               ? tdad_work_broke (self, error)
               : tdad_work_ask (self, TDAD_DECISION_FAULT,
                                _("its tests pass, but it is not committed: %s"), error->message);
  if (awaits_review (self))
    return ask_for_review (self);

  /* Before its green is recorded, which would make a new feature look like a mended one. */
  g_autofree char *message = write_message (self);
  g_autoptr (GString) note = g_string_new (own->verdict->reason);
  tdad_check_comparison_append_remarks (checks, note);
  if (!tdad_regressions_record (self->home, runs, &error))
    return tdad_work_broke (self, error);
  if (self->place.repository->has_git
      && !commit_own_files (self, strays, message, options->cancel, &commit, &error))
    return tdad_work_ask (self, TDAD_DECISION_FAULT,
                          _("its tests pass, but it is not committed: %s"), error->message);
  return finish (self, note->str, commit);
}

TdadEvent
tdad_work_land (TdadWork *self, const TdadRunOptions *options)
{
  g_autoptr (GError) error = NULL;

  g_autoptr (GPtrArray) checks = tdad_checks_list (self->project);

  /* Nobody should review a change that the project's checks would send back. */
  if (awaits_review (self) && checks->len == 0)
    return ask_for_review (self);
  if (!tdad_work_store (self, TDAD_ACTIVITY_LANDING, NULL, &error))
    return tdad_work_broke (self, error);
  return self->place.slot != NULL ? land_through_gate (self, options)
                                  : land_in_place (self, options);
}
