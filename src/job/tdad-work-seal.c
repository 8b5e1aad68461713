/* Sealing a job's tests, and keeping the seals of the features that it touches in step. */

#include "job/tdad-work-private.h"

#include "base/tdad-text.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-gherkin.h"
#include "proof/tdad-seal-book.h"
#include "proof/tdad-test-sources.h"
#include "proof/tdad-version.h"
#include "stack/tdad-file-role.h"
#include "workspace/tdad-change-set.h"

gboolean
tdad_work_write_proof (TdadWork *self, const TdadNode *feature, const TdadSeal *seal,
                       GError **error)
{
  const char *root = self->project->root;

  /* In a worktree, its own seal is entered when it lands: until then the checkout has other files.
   */
  return tdad_proof_write (root, feature, seal, error)
         && ((feature == self->feature && self->place.slot != NULL)
             || tdad_seal_book_enter (self->home, root, feature->key, seal, error));
}

/* Those that its writers added or extended, whether or not a test imports them by name. */
static GPtrArray *
list_helpers (const TdadWork *self)
{
  const TdadJobRecord *record = self->record;
  GPtrArray *paths = tdad_change_set_list (record->files, tdad_path_is_test_side);

  for (guint i = paths->len; i-- > 0;)
    if (tdad_graph_find_owner (self->project->graph, paths->pdata[i]) != NULL
        || !tdad_path_bears_on_tests (paths->pdata[i]) || tdad_path_is_test_file (paths->pdata[i])
        || g_str_has_suffix (paths->pdata[i], ".snap"))
      g_ptr_array_remove_index (paths, i);
  return paths;
}

gboolean
tdad_work_reseal_sharers (TdadWork *self, GError **error)
{
  g_autoptr (GPtrArray) helpers = list_helpers (self);
  GPtrArray *nodes = self->project->graph->nodes;

  for (guint i = 0; helpers->len > 0 && i < nodes->len; i++) {
    const TdadNode *other = nodes->pdata[i];
    g_autoptr (TdadSeal) seal = other->kind == TDAD_NODE_FEATURE && other != self->feature
                                    ? tdad_seal_book_find (self->home, self->project, other, NULL)
                                    : NULL;
    gboolean has_changed = FALSE;

    for (guint j = 0; seal != NULL && j < helpers->len; j++) {
      const char *path = helpers->pdata[j];
      g_autofree char *before
          = tdad_version_dup_content (tdad_change_set_get_before (self->record->files, path));

      /* Only from the content that this job found; a seal that was broken already stays so. */
      if (g_strcmp0 (g_hash_table_lookup (seal->files, path), before) == 0) {
        tdad_seal_update_file (seal, self->project->root, path);
        has_changed = TRUE;
      }
    }
    if (has_changed && !tdad_work_write_proof (self, other, seal, error))
      return FALSE;
  }
  return TRUE;
}

static GStrv
list_failed (const TdadResult *result)
{
  g_autoptr (GStrvBuilder) titles = g_strv_builder_new ();

  for (guint i = 0; i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];
    if (test->outcome == TDAD_TEST_FAILED)
      g_strv_builder_add (titles, test->title);
  }
  return g_strv_builder_end (titles);
}

static void
remark_on_language (TdadWork *self)
{
  g_autofree char *spec
      = tdad_feature_read_real (self->project, self->feature, TDAD_FILE_SPEC, NULL);
  g_autoptr (TdadGherkin) gherkin = tdad_gherkin_parse (spec != NULL ? spec : "");

  if (gherkin->unknown_language != NULL) {
    g_autofree char *remark
        = g_strdup_printf (_("the check that each scenario has a test was skipped, since the "
                             "spec's language, “%s”, is unknown"),
                           gherkin->unknown_language);
    tdad_job_record_remark (self->record, remark);
  }
}

gboolean
tdad_work_seal (TdadWork *self, const TdadResult *result, GError **error)
{
  TdadJobRecord *record = self->record;
  g_autoptr (TdadSeal) earlier = g_steal_pointer (&record->seal);
  gboolean is_same_tests = earlier != NULL && !record->needs_vetting;
  g_autoptr (GPtrArray) helpers
      = is_same_tests ? tdad_text_set_list (earlier->files) : list_helpers (self);

  record->seal = tdad_seal_new (self->project, self->feature, helpers);
  record->seal->seen_red
      = earlier != NULL && earlier->seen_red && (is_same_tests || !record->wrote_tests);
  tdad_seal_take_result (record->seal, result);
  g_strfreev (record->red_tests);
  record->red_tests = list_failed (result);
  record->needs_vetting = FALSE;
  record->remit = TDAD_REMIT_TESTS;
  remark_on_language (self);
  return tdad_work_write_proof (self, self->feature, record->seal, error)
         && tdad_work_reseal_sharers (self, error);
}
