#include "project/tdad-project.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "graph/tdad-lookup.h"
#include "project/tdad-workflow-orphans.h"
#include "project/tdad-workflow-reader.h"
#include "stack/tdad-node-package.h"
#include <errno.h>
#include <glib/gi18n.h>

gboolean
tdad_project_is_root (const char *folder)
{
  g_autofree char *marker = g_build_filename (folder, TDAD_FOLDER, NULL);
  g_autoptr (GPtrArray) names = tdad_file_list (marker, "");

  return g_file_test (marker, G_FILE_TEST_IS_DIR)
         && (names->len != 1 || !tdad_file_exists (folder, TDAD_STATE_FOLDER));
}

char *
tdad_project_find_root (const char *start, GError **error)
{
  g_autofree char *real = realpath (start, NULL);

  if (real == NULL) {
    tdad_fail_invalid (error, "%s: %s", start, g_strerror (errno));
    return NULL;
  }
  for (g_autofree char *folder = g_strdup (real); folder[0] != '\0'; *strrchr (folder, '/') = '\0')
    if (tdad_project_is_root (folder))
      return g_steal_pointer (&folder);
  tdad_fail_invalid (
      error, _("%s is not in a TDAD project, which has a .tdad folder; `tdad init` makes one"),
      real);
  return NULL;
}

/* Node goes by the package.json that is nearest to the tests. */
static gboolean
uses_es_modules (const char *root)
{
  g_autofree char *inner = g_build_filename (root, TDAD_FOLDER, NULL);

  return tdad_node_package_is_esm (tdad_file_exists (inner, "package.json") ? inner : root);
}

static void
report_orphans (TdadProject *self)
{
  g_autoptr (GPtrArray) orphans = tdad_workflows_find_orphans (self->root, self->graph);

  for (guint i = 0; i < orphans->len; i++)
    tdad_problems_add (self->problems, TDAD_SEVERITY_WARNING, orphans->pdata[i], "%s",
                       _("this file belongs to no folder of the plan, so its features are not "
                         "shown; `tdad adopt` adds it"));
}

TdadProject *
tdad_project_load (const char *root)
{
  TdadProject *self = g_atomic_rc_box_new0 (TdadProject);

  self->root = realpath (root, NULL);
  if (self->root == NULL)
    self->root = g_canonicalize_filename (root, NULL);
  self->problems = tdad_problems_new ();
  self->config = tdad_config_load (self->root, self->problems);
  self->graph = tdad_workflows_read (self->root, self->problems);
  self->is_esm = uses_es_modules (self->root);
  report_orphans (self);
  return self;
}

TdadProject *
tdad_project_ref (TdadProject *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_project (gpointer data)
{
  TdadProject *self = data;

  g_free (self->root);
  tdad_graph_free (self->graph);
  tdad_config_free (self->config);
  g_ptr_array_unref (self->problems);
}

void
tdad_project_unref (TdadProject *self)
{
  g_atomic_rc_box_release_full (self, clear_project);
}

const char *const *
tdad_project_get_layers (const TdadProject *self, const TdadNode *feature)
{
  GStrv layers = feature->test_layers[0] != NULL ? feature->test_layers : self->config->test_layers;

  return (const char *const *)layers;
}

static void
mention_unreadable (const TdadProject *self, GError **error)
{
  for (guint i = 0; i < self->graph->nodes->len; i++) {
    const TdadNode *node = self->graph->nodes->pdata[i];
    g_autoptr (GError) cause = NULL;

    if (node->is_unreadable && !tdad_problems_check (self->problems, node->workflow_file, &cause)) {
      g_prefix_error (error, "%s; ", cause->message);
      return;
    }
  }
}

TdadNode *
tdad_project_find_target (const TdadProject *self, const char *target, GError **error)
{
  TdadNode *node = tdad_graph_find_target (self->graph, target, error);

  if (node == NULL)
    mention_unreadable (self, error);
  return node;
}

TdadNode *
tdad_project_find_feature (const TdadProject *self, const char *target, GError **error)
{
  TdadNode *node = tdad_project_find_target (self, target, error);

  if (node == NULL || node->kind == TDAD_NODE_FEATURE)
    return node;
  tdad_fail_invalid (error, _("“%s” is a folder; name one of its features"), target);
  return NULL;
}

GPtrArray *
tdad_project_select (const TdadProject *self, const char *const *targets, GError **error)
{
  GPtrArray *features = tdad_graph_select (self->graph, targets, error);

  if (features == NULL)
    mention_unreadable (self, error);
  return features;
}
