#include "workspace/tdad-by-hand.h"

#include "base/tdad-path.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-fingerprints.h"
#include "proof/tdad-seal.h"
#include "workspace/tdad-plan-files.h"
#include <glib/gi18n.h>

gboolean
tdad_by_hand_has_code (const TdadProject *project, GPtrArray *uncommitted)
{
  g_autoptr (TdadFeatureOwners) owners = tdad_feature_owners_new (project);

  for (guint i = 0; i < uncommitted->len; i++) {
    const char *path = uncommitted->pdata[i];

    if (!tdad_is_plan_file (owners, path) && tdad_path_is_source (project, path))
      return TRUE;
  }
  return FALSE;
}

/* Tests or a spec that have changed since they passed call for new work. */
static gboolean
seal_holds (const TdadProject *project, const TdadNode *feature)
{
  g_autoptr (TdadSeal) seal = tdad_proof_read (project->root, feature, NULL);
  g_autoptr (GPtrArray) broken
      = seal != NULL ? tdad_seal_list_broken (seal, project, feature) : NULL;

  return broken != NULL && broken->len == 0;
}

GPtrArray *
tdad_by_hand_list_suspects (const TdadStatus *status, GPtrArray *uncommitted,
                            gboolean only_new_tests)
{
  const TdadProject *project = status->project;
  GPtrArray *suspects = g_ptr_array_new ();

  if (!tdad_by_hand_has_code (project, uncommitted))
    return suspects;
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNodeStatus *node = &status->nodes[i];

    if (node->node->kind != TDAD_NODE_FEATURE || !node->has_tests || node->has_job)
      continue;

    g_autofree char *test = tdad_feature_find_file (project, node->node, TDAD_FILE_TEST);
    gboolean is_new = g_ptr_array_find_with_equal_func (uncommitted, test, g_str_equal, NULL);
    /* While code is uncommitted, a feature shows as green only if it last ran with that code. */
    if (node->state == TDAD_STATE_GREEN
            ? is_new || !only_new_tests
            : node->state == TDAD_STATE_STALE && is_new && seal_holds (project, node->node))
      g_ptr_array_add (suspects, (gpointer)node->node);
  }
  return suspects;
}

const char *
tdad_by_hand_get_note (void)
{
  return _("its tests pass only with code that you have not committed, so Auto-Pilot leaves it "
           "alone; commit that code first");
}
