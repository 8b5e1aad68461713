#include "sandbox/tdad-sandbox-report.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "sandbox/tdad-agent-mounts.h"
#include "sandbox/tdad-sandbox-data.h"

/* Takes @paths. */
static char *
join_paths (GPtrArray *paths)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *path = tdad_sandbox_abbreviate (paths->pdata[i]);

    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", path);
  }
  g_ptr_array_unref (paths);
  return g_string_free (text, text->len == 0);
}

static GPtrArray *
list_readable (const TdadMounts *mounts)
{
  g_autoptr (GPtrArray) system = tdad_sandbox_expand_all (tdad_sandbox_data_get (), "system");
  GPtrArray *paths = tdad_mounts_list (mounts, TDAD_MOUNT_READ);

  for (guint i = paths->len; i-- > 0;)
    if (g_ptr_array_find_with_equal_func (system, paths->pdata[i], g_str_equal, NULL))
      g_ptr_array_remove_index (paths, i);
  return paths;
}

static GPtrArray *
list_caches (void)
{
  g_autoptr (GList) patterns
      = json_object_get_members (tdad_json_get_object (tdad_sandbox_data_get (), "caches"));
  g_autoptr (GHashTable) found = tdad_text_set_new ();

  for (GList *pattern = patterns; pattern != NULL; pattern = pattern->next) {
    g_autoptr (GPtrArray) paths = tdad_sandbox_expand (pattern->data);

    for (guint i = 0; i < paths->len; i++)
      if (g_file_test (paths->pdata[i], G_FILE_TEST_IS_DIR))
        g_hash_table_add (found, g_strdup (paths->pdata[i]));
  }
  return tdad_text_set_list (found);
}

/* The sensitive paths, such as ~/.ssh, that exist on this machine and are hidden. */
static GPtrArray *
list_hidden (const TdadMounts *mounts)
{
  g_autoptr (GPtrArray) places = tdad_sandbox_expand_all (tdad_sandbox_data_get (), "sensitive");
  GPtrArray *hidden = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < places->len; i++) {
    g_autofree char *real = tdad_file_follow_links (places->pdata[i], NULL, NULL);

    if (g_file_test (real, G_FILE_TEST_EXISTS)
        && tdad_mounts_get_access (mounts, real) == TDAD_MOUNT_HIDE)
      g_ptr_array_add (hidden, g_strdup (places->pdata[i]));
  }
  return hidden;
}

TdadSandboxReport *
tdad_sandbox_report_new (TdadSandboxPolicy *policy, const char *const *agent_argv)
{
  const TdadSandboxRules *rules = tdad_sandbox_policy_get_rules (policy);
  g_autoptr (TdadMounts) mounts = tdad_mounts_copy (rules->mounts);
  g_autoptr (TdadAgentAccess) agent
      = agent_argv != NULL ? tdad_agent_access_new (agent_argv, rules->project->root) : NULL;
  TdadSandboxReport *self = g_new0 (TdadSandboxReport, 1);

  if (agent != NULL)
    tdad_agent_mounts_add (agent, mounts, &(TdadAgentPlace){ .root = rules->project->root });
  self->writable = join_paths (tdad_mounts_list (mounts, TDAD_MOUNT_WRITE));
  self->readable = join_paths (list_readable (mounts));
  self->caches = join_paths (list_caches ());
  self->hidden = join_paths (list_hidden (mounts));
  self->withheld = join_paths (tdad_sandbox_rules_list_withheld (rules, agent));
  return self;
}

void
tdad_sandbox_report_free (TdadSandboxReport *self)
{
  g_free (self->writable);
  g_free (self->readable);
  g_free (self->caches);
  g_free (self->hidden);
  g_free (self->withheld);
  g_free (self);
}
