#include "guard/tdad-guard-setup.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "guard/tdad-pairing.h"
#include "guard/tdad-settings-file.h"
#include "guard/tdad-stack-survey.h"
#include "stack/tdad-runner-kinds.h"
#include <glib/gi18n.h>

typedef struct {
  TdadRunnerSetup setup;
  TdadStackSurvey survey;
  const TdadRunnerKind *runner;
} Work;

static void
set_script (Work *work, JsonObject *scripts, const char *name, const char *command)
{
  const char *old = tdad_json_get_string (scripts, name);

  if (old == NULL || strstr (old, "no test specified") != NULL) {
    json_object_set_string_member (scripts, name, command);
    g_ptr_array_add (
        work->setup.done,
        g_strdup_printf (_("package.json: the script “%s” runs `%s`"), name, command));
  } else if (!g_str_equal (old, command)) {
    tdad_runner_setup_advise (&work->setup, _("The script “%s” was left alone. It could be `%s`."),
                              name, command);
  }
}

static void
advise_package (Work *work, const char *package)
{
  const char *manager = work->survey.package_manager;
  g_autofree char *folder = g_build_filename ("node_modules", package, NULL);

  if (package != NULL && !tdad_file_exists (work->setup.root, folder))
    tdad_runner_setup_advise (&work->setup, _("Install %s: `%s %s -D %s`"), package, manager,
                              g_str_equal (manager, "npm") ? "install" : "add", package);
}

static gboolean
set_up_scripts (Work *work, GError **error)
{
  g_autoptr (TdadSettingsFile) package
      = tdad_settings_file_open (work->setup.root, "package.json", error);
  JsonObject *scripts = package != NULL ? tdad_settings_file_ensure_object (package, package->json,
                                                                            "scripts", error)
                                        : NULL;
  const char *script = work->runner->guard.script;
  const char *old = tdad_json_get_string (scripts, "test");
  gboolean has_own
      = old != NULL && !g_str_equal (old, script) && !strstr (old, "no test specified");

  if (scripts == NULL)
    return FALSE;
  set_script (work, scripts, has_own ? "test:quick" : "test", script);
  advise_package (work, work->runner->package);
  if (work->setup.coverage_percent > 0) {
    g_autofree char *percent = g_strdup_printf ("%u", work->setup.coverage_percent);
    g_autofree char *coverage
        = tdad_text_fill (work->runner->guard.coverage_script, "percent", percent, NULL);

    set_script (work, scripts, "test:coverage", coverage);
    advise_package (work, work->runner->guard.coverage_package);
  }
  return work->setup.is_dry_run || tdad_settings_file_save (package, error);
}

static gboolean
configure (Work *work, GError **error)
{
  const TdadRunnerGuard *guard = &work->runner->guard;

  if (work->setup.coverage_percent > 0 && guard->example == NULL)
    return tdad_fail_invalid (error, _("setup cannot add coverage thresholds for %s"),
                              work->runner->id);
  if (!(guard->set_up != NULL ? guard->set_up (&work->setup, error) : set_up_scripts (work, error)))
    return FALSE;
  if (guard->example == NULL)
    return TRUE;
  if (work->setup.coverage_percent == 0)
    tdad_runner_setup_advise (&work->setup, "%s",
                              _("For coverage thresholds: `tdad guard setup --coverage 80`"));
  return work->survey.has_tests
         || tdad_runner_setup_write (&work->setup, guard->example_path, guard->example,
                                     _("an example test"), error);
}

static const TdadRunnerKind *
find_runner (const char *id, GError **error)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++) {
    if ((*kind)->guard.script == NULL && (*kind)->guard.set_up == NULL)
      continue;
    if (g_str_equal ((*kind)->id, id))
      return *kind;
    g_string_append_printf (ids, "%s%s", ids->len > 0 ? ", " : "", (*kind)->id);
  }
  tdad_fail_invalid (error, _("the runner cannot be “%s”; it can be %s"), id, ids->str);
  return NULL;
}

TdadSetup *
tdad_guard_set_up (const char *root, const TdadSetupRequest *request, GError **error)
{
  g_autoptr (TdadSetup) self = g_new0 (TdadSetup, 1);

  self->done = g_ptr_array_new_with_free_func (g_free);
  self->advice = g_ptr_array_new_with_free_func (g_free);

  Work work = { .setup = { root, request->coverage_percent, request->is_dry_run, self->done,
                           self->advice },
                .survey = tdad_stack_survey_take (root) };
  work.runner
      = find_runner (request->runner != NULL ? request->runner : work.survey.runner->id, error);
  if (work.runner == NULL)
    return NULL;
  self->runner = work.runner->guard.name != NULL ? work.runner->guard.name : work.runner->id;
  self->reason = request->runner != NULL ? _("you chose it") : work.survey.reason;
  return configure (&work, error) ? g_steal_pointer (&self) : NULL;
}

void
tdad_setup_free (TdadSetup *self)
{
  g_ptr_array_unref (self->done);
  g_ptr_array_unref (self->advice);
  g_free (self);
}

GStrv
tdad_guard_list_commands (const char *root)
{
  TdadStackSurvey survey = tdad_stack_survey_take (root);
  g_autoptr (GStrvBuilder) commands = g_strv_builder_new ();

  /* Not `tdad guard`, which would let the agent take the guard out. */
  g_strv_builder_add_many (commands, "tdad guard status", "tdad guard setup", "tdad run", NULL);
  for (const char *const *each = survey.runner->guard.commands; *each != NULL; each++) {
    g_autofree char *command = tdad_text_fill (*each, "manager", survey.package_manager, NULL);
    g_strv_builder_add (commands, command);
  }
  return g_strv_builder_end (commands);
}

char *
tdad_guard_find_setup_folder (const char *root, const char *here)
{
  g_autofree char *manifest = g_build_filename (here, "package.json", NULL);
  g_autofree char *package = tdad_pairing_find_package (root, manifest + strlen (root) + 1);

  return g_build_filename (root, package, NULL);
}
