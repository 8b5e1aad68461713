/* Targets for what reads the files that agents write. In the input, a form feed divides a file
 * before a change from the same file after it. */
#include "base/tdad-mask.h"
#include "base/tdad-secrets.h"
#include "base/tdad-visible-text.h"
#include "proof/scan/tdad-scan.h"
#include "proof/tdad-check-config.h"
#include "stack/compiled/tdad-cargo-manifest.h"
#include "stack/compiled/tdad-code-text.h"
#include "stack/compiled/tdad-go-source.h"
#include "stack/compiled/tdad-rust-source.h"
#include "stack/tdad-imports.h"
#include "stack/tdad-makefile.h"
#include "stack/tdad-scripts.h"
#include "stack/tdad-test-additions.h"
#include "targets.h"
#include "workspace/tdad-env-databases.h"

#include "base/tdad-json.h"

static char *
split_versions (const char *text, const char **after)
{
  gsize length = strcspn (text, "\f");

  *after = text + length + (text[length] != '\0');
  return g_strndup (text, length);
}

static void
read_compiled (const char *text)
{
  for (TdadSyntax syntax = TDAD_SYNTAX_GO; syntax <= TDAD_SYNTAX_RUST; syntax++) {
    g_autofree char *blanked = tdad_code_blank (text, syntax);

    g_assert_cmpuint (strlen (blanked), ==, strlen (text));
  }
  g_free (tdad_go_dup_package (text));
  g_ptr_array_unref (tdad_go_list_tests (text));
  tdad_go_count_hooks (text);
  g_ptr_array_unref (tdad_rust_list_tests (text));
  g_ptr_array_unref (tdad_rust_list_test_code (text));
}

/* Each input is read as one language, which its length chooses. */
void
fuzz_code (GBytes *bytes, const char *text)
{
  static const char *const paths[] = { "a.js", "a.tsx", "a.py", "a.go", "a.rs", "a.sh" };
  const char *path = paths[g_bytes_get_size (bytes) % G_N_ELEMENTS (paths)];
  const char *after = NULL;
  g_autofree char *before = split_versions (text, &after);

  read_compiled (text);
  g_ptr_array_unref (tdad_imports_list_script (text));
  g_ptr_array_unref (tdad_imports_list_python (text));
  tdad_text_declares_tests (text);
  tdad_test_only_gains (path, before, after);
  tdad_test_only_grows (path, before, after);
  tdad_test_additions_ignore_imports (path, before, after);
  g_free (tdad_scan (&(TdadScanFile){ path, "", after }, 1, before));
}

void
fuzz_manifests (GBytes *bytes, const char *text)
{
  static const char *const paths[] = { "package.json", "Makefile",   "tsconfig.json",
                                       "src/lib.rs",   "Cargo.toml", "pyproject.toml" };
  static const char *const parts[]
      = { "script:test", "target:test", "tool:tsc", "tool:ruff", NULL };
  const char *after = NULL;
  g_autofree char *before = split_versions (text, &after);
  g_autoptr (JsonObject) package = tdad_json_parse (before, NULL);
  JsonObject *scripts = tdad_json_get_object (package, "scripts");
  g_autoptr (GPtrArray) recipes = tdad_makefile_list_recipes (before, "test");
  g_autoptr (TdadCargoTarget) target = tdad_cargo_find_target (before, "tests/a.rs");

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    tdad_check_config_is_weakened (parts, paths[i], before, after);
  g_free (tdad_cargo_dup_library (before));
  g_ptr_array_unref (tdad_scripts_list_steps (scripts, "npm test"));
  g_free (tdad_scripts_dup_reached_text (scripts, after));
  g_free (tdad_command_dup_read_only (after, "npx"));
  g_strfreev (tdad_command_split_chain (after));
  tdad_command_has_side_effects (after);
}

void
fuzz_secrets (GBytes *bytes, const char *text)
{
  const char *after = NULL;
  g_autofree char *env_file = split_versions (text, &after);
  g_autoptr (TdadSecretFinder) finder = tdad_secret_finder_new ();
  g_autoptr (TdadMask) mask = tdad_mask_new ("/nonexistent");
  g_autofree char *masked = tdad_mask_text (mask, text);
  g_autofree char *visible
      = tdad_visible_text_new (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_assert_true (g_utf8_validate (masked, -1, NULL));
  g_assert_true (g_utf8_validate (visible, -1, NULL) && strchr (visible, '\033') == NULL);
  tdad_secret_finder_add_env (finder, env_file);
  g_ptr_array_unref (tdad_secret_finder_find (finder, after));
  g_free (tdad_env_databases_find_host ("DATABASE_URL", after));
}
