#include "../support/scratch.h"
#include "base/tdad-file.h"
#include "setup/tdad-templates.h"

static const TdadTemplate *
find_template (const char *name)
{
  for (const TdadTemplate *each = tdad_templates_get_all (); each->name != NULL; each++)
    if (g_str_equal (each->name, name))
      return each;
  g_error ("%s is not in the list", name);
}

static void
test_each_is_listed_and_previewed (void)
{
  g_auto (GStrv) names = g_resources_enumerate_children (TDAD_RESOURCE_PREFIX "/prompts", 0, NULL);

  scratch_write_json (".tdad/workflows/root.workflow.json",
                      "{'nodes': [{'id': 'login', 'title': 'Login', 'nodeType': 'feature'}]}");
  scratch_write (".tdad/workflows/root/login/login.feature",
                 "Feature: Login\n  Scenario: Right\n    Then it works\n");

  g_autoptr (TdadProject) project = tdad_project_load (scratch_root ());
  for (guint i = 0; names[i] != NULL; i++) {
    if (g_str_equal (names[i], "parts/"))
      continue;

    g_autoptr (GError) error = NULL;
    g_autofree char *preview
        = tdad_template_preview (find_template (names[i]), "My own words", project, NULL, &error);
    g_assert_no_error (error);
    assert_contains (preview, "My own words");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/templates/listed-and-previewed", test_each_is_listed_and_previewed);
  return g_test_run ();
}
