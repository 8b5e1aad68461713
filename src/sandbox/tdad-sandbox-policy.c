#include "sandbox/tdad-sandbox-policy.h"

#include "agent/tdad-preset.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "process/tdad-host.h"
#include "runner/tdad-run-folder.h"
#include "sandbox/tdad-checkout-guard.h"
#include "sandbox/tdad-sandbox-layout.h"
#include "store/tdad-store.h"
#include <errno.h>
#include <glib/gi18n.h>

#define OFF_VARIABLE "TDAD_NO_SANDBOX"
#define MAX_HINTS 20

struct TdadSandboxPolicy {
  TdadConfinement confinement;
  TdadSandboxRules *rules;
  TdadSandboxSupport *support;
  char *cache;            /* our folder in the user's cache */
  TdadRunFolder *scratch; /* in that */
  char *scratch_path;

  GMutex lock; /* for all that follows */
  guint n_started;
  GHashTable *busy_caches;
  GPtrArray *hints;
  guint n_hints_taken;
};

/* The folders and locks that one sandbox uses, and that are released when it ends. */
typedef struct {
  TdadSandboxPolicy *policy;
  char *name; /* of its folder */
  char *caches;
  TdadPlaceholders *placeholders; /* NULL unless it is for an agent's program */
  gboolean is_agents;
  TdadCheckoutGuard *guard; /* while an agent works in the user's checkout; else NULL */
} Loan;

/* Carries over the list of files that the agent's own `tdad run` wrote in the user's checkout, so
 * that they are not committed as the agent's work. */
static void
keep_byproducts (const Loan *loan)
{
  g_autofree char *records
      = g_build_filename (loan->policy->scratch_path, loan->name, TDAD_SANDBOX_RECORDS, NULL);
  g_autoptr (GHashTable) marked = tdad_file_exists (records, TDAD_STATE_FOLDER)
                                      ? tdad_store_read_byproducts (records, NULL)
                                      : NULL;
  g_autoptr (GPtrArray) paths = marked != NULL ? tdad_text_set_list (marked) : NULL;

  if (paths != NULL && paths->len > 0)
    tdad_store_add_byproducts (loan->policy->rules->project->root, paths, NULL);
}

static void
return_loan (gpointer data)
{
  g_autofree Loan *loan = data;
  TdadSandboxPolicy *self = loan->policy;

  if (loan->guard != NULL)
    g_free (tdad_checkout_guard_end (loan->guard));
  if (loan->is_agents)
    keep_byproducts (loan);
  g_clear_pointer (&loan->placeholders, tdad_placeholders_free);
  tdad_file_remove_tree (self->scratch_path, loan->name);
  g_mutex_lock (&self->lock);
  g_hash_table_remove (self->busy_caches, loan->caches);
  g_mutex_unlock (&self->lock);
  g_free (loan->name);
  tdad_sandbox_policy_unref (self);
}

/* Each workspace has caches of its own, so that no job can spoil those of the gate. Caches that had
 * to start empty are worth keeping for the next run. */
static Loan *
lend (TdadSandboxPolicy *self, const char *workspace)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, workspace, -1);
  Loan *loan = g_new0 (Loan, 1);

  loan->policy = g_atomic_rc_box_acquire (self);
  loan->name = g_strdup_printf ("%u", ++self->n_started);
  for (guint i = 1; loan->caches == NULL || g_hash_table_contains (self->busy_caches, loan->caches);
       i++) {
    g_free (loan->caches);
    loan->caches
        = g_strdup_printf ("%s/packages/%.12s-%u",
                           self->support->can_layer ? self->scratch_path : self->cache, hash, i);
  }
  g_hash_table_add (self->busy_caches, loan->caches);
  return loan;
}

static void
on_explain (TdadSandbox *sandbox, GPtrArray *hints, Loan *loan)
{
  TdadSandboxPolicy *self = loan->policy;
  char *loss
      = loan->guard != NULL ? tdad_checkout_guard_end (g_steal_pointer (&loan->guard)) : NULL;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (loss != NULL)
    g_ptr_array_add (hints, loss);
  for (guint i = 0; i < hints->len; i++)
    if ((self->hints->len < MAX_HINTS || hints->pdata[i] == loss)
        && !g_ptr_array_find_with_equal_func (self->hints, hints->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (self->hints, g_strdup (hints->pdata[i]));
}

static TdadSandbox *
open_sandbox (const TdadSandboxRequest *request, gpointer data, GError **error)
{
  TdadSandboxPolicy *self = data;
  g_autofree char *workspace
      = tdad_sandbox_rules_find_workspace (self->rules, request->folder, error);

  if (workspace == NULL)
    return NULL;

  Loan *loan = lend (self, workspace);
  g_autofree char *folder = g_build_filename (self->scratch_path, loan->name, NULL);
  loan->placeholders = request->agent_argv != NULL ? tdad_placeholders_new (self->cache) : NULL;

  TdadSandbox *sandbox
      = tdad_file_make_folder (self->scratch_path, loan->name, error)
            ? tdad_sandbox_layout_start (&(TdadSandboxLayout){ self->rules, self->support, request,
                                                               workspace, folder, loan->caches,
                                                               loan->placeholders },
                                         error)
            : NULL;

  if (sandbox == NULL) {
    g_prefix_error (error, "%s: ", _("the sandbox did not start"));
    return_loan (loan);
    return NULL;
  }
  loan->is_agents = request->use == TDAD_SANDBOX_FOR_AGENT;
  if (loan->is_agents && self->rules->git != NULL && g_str_equal (workspace, self->rules->top))
    loan->guard = tdad_checkout_guard_begin (self->rules->project->root);
  g_object_set_data_full (G_OBJECT (sandbox), "loan", loan, return_loan);
  g_signal_connect (sandbox, "explain", G_CALLBACK (on_explain), loan);
  return sandbox;
}

static gboolean
make_scratch (TdadSandboxPolicy *self, GError **error)
{
  g_autofree char *cache = g_build_filename (g_get_user_cache_dir (), "tdad", NULL);

  if (g_mkdir_with_parents (cache, 0700) != 0 || (self->cache = realpath (cache, NULL)) == NULL)
    return tdad_fail_cannot_run (error, "%s: %s", cache, g_strerror (errno));
  if ((self->scratch = tdad_run_folder_new_in (self->cache, "sandboxes", error)) == NULL)
    return FALSE;
  self->scratch_path
      = g_build_filename (self->cache, tdad_run_folder_get_path (self->scratch), NULL);
  return TRUE;
}

TdadSandboxPolicy *
tdad_sandbox_policy_new (TdadProject *project, GError **error)
{
  g_autoptr (TdadSandboxPolicy) self = g_atomic_rc_box_new0 (TdadSandboxPolicy);

  self->confinement = (TdadConfinement){ open_sandbox, .data = self };
  g_mutex_init (&self->lock);
  self->busy_caches = tdad_text_set_new ();
  self->hints = g_ptr_array_new_with_free_func (g_free);
  if (!make_scratch (self, error) || (self->support = tdad_sandbox_support_probe (error)) == NULL)
    return NULL;
  self->confinement.has_loopback = self->support->has_loopback;
  self->rules = tdad_sandbox_rules_new (project);
  return g_steal_pointer (&self);
}

static void
clear_policy (gpointer data)
{
  TdadSandboxPolicy *self = data;

  g_clear_pointer (&self->rules, tdad_sandbox_rules_free);
  g_clear_pointer (&self->support, tdad_sandbox_support_free);
  g_clear_pointer (&self->scratch, tdad_run_folder_free);
  g_free (self->cache);
  g_free (self->scratch_path);
  g_hash_table_unref (self->busy_caches);
  g_ptr_array_unref (self->hints);
  g_mutex_clear (&self->lock);
}

void
tdad_sandbox_policy_unref (TdadSandboxPolicy *self)
{
  g_atomic_rc_box_release_full (self, clear_policy);
}

static gboolean
is_replay (const TdadProject *project, const char *agent)
{
  g_autoptr (TdadPreset) preset = tdad_preset_choose (project, agent, NULL);

  return preset != NULL && preset->is_replay && project->config->agent_tests_preset == NULL;
}

const char *
tdad_sandbox_find_off_switch (const TdadProject *project)
{
  const char *value = tdad_host_getenv (OFF_VARIABLE);

  if (!project->config->has_sandbox)
    return _("sandbox.enabled is false");
  if (value == NULL
      || g_regex_match_simple ("^\\s*(0|false|no|off|)\\s*$", value, G_REGEX_CASELESS | G_REGEX_RAW,
                               0))
    return NULL;
  return _("TDAD_NO_SANDBOX is set");
}

gboolean
tdad_sandbox_policy_choose (TdadProject *project, const TdadSandboxChoice *choice,
                            TdadSandboxPolicy **policy, GPtrArray *notices, GError **error)
{
  const char *off
      = choice->goes_without ? _("you asked for that") : tdad_sandbox_find_off_switch (project);
  g_autoptr (GError) cause = NULL;

  *policy = off == NULL ? tdad_sandbox_policy_new (project, &cause) : NULL;
  if (off != NULL)
    g_ptr_array_add (notices, g_strdup_printf (_("Running without the sandbox, since %s."), off));
  if (cause == NULL)
    return TRUE;
  if (cause->code != TDAD_ERROR_NO_SANDBOX || cause->domain != TDAD_ERROR) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }
  if (is_replay (project, choice->agent)) {
    g_ptr_array_add (notices,
                     g_strdup_printf (_("The example's replay runs without the sandbox. A "
                                        "real agent would not start, since %s"),
                                      cause->message));
    return TRUE;
  }
  g_set_error (error, TDAD_ERROR, TDAD_ERROR_NO_SANDBOX,
               _("%s To run agents without the sandbox, with access to all your files, pass "
                 "--no-sandbox, or set sandbox.enabled to false in .tdad/config.json."),
               cause->message);
  return FALSE;
}

const TdadConfinement *
tdad_sandbox_policy_get_confinement (TdadSandboxPolicy *self)
{
  return self != NULL ? &self->confinement : NULL;
}

const TdadSandboxRules *
tdad_sandbox_policy_get_rules (TdadSandboxPolicy *self)
{
  return self->rules;
}

const TdadSandboxSupport *
tdad_sandbox_policy_get_support (TdadSandboxPolicy *self)
{
  return self->support;
}

void
tdad_sandbox_policy_take_hints (TdadSandboxPolicy *self, GPtrArray *notices)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->n_hints_taken < self->hints->len)
    g_ptr_array_add (notices, g_strdup (self->hints->pdata[self->n_hints_taken++]));
}
