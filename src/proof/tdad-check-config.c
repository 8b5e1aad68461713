#include "proof/tdad-check-config.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "project/tdad-checks.h"
#include "project/tdad-config-runner.h"
#include "proof/tdad-rust-tests.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-makefile.h"
#include "stack/tdad-runner-kinds.h"
#include "stack/tdad-runner-section.h"
#include "stack/tdad-scripts.h"
#include "stack/tdad-test-home.h"

#define NAME "(^|/)"
#define MAKEFILE NAME "(GNUm|[Mm])akefile$"
#define TSCONFIG NAME "[jt]sconfig[^/]*\\.json$"
#define TABLES NAME "(pyproject\\.toml|setup\\.cfg|tox\\.ini|Cargo\\.toml)$"
#define PACKAGE NAME "package\\.json$"
#define CARGO NAME "Cargo\\.toml$"
#define RUST "\\.rs$"

/* The first word of a command if that is a path, or the file that an interpreter is given. */
#define STARTED_FILE                                                                               \
  "(?:^|[&|;]|\\bexec )\\s*[@-]?(?:\\w+=\\S* )*"                                                   \
  "(?:(?:sh|bash|node|python3?|tsx|ts-node|ruby) +\\K\\w[\\w./-]*|(?:\\w+ +)?\\K\\.?\\./[\\w./-]+" \
  "|\\K\\w+/[\\w./-]+)"

/* A tool's settings are protected while the project uses the tool. */
static const struct {
  const char *name;
  const char *files;   /* that configure only it */
  const char *section; /* of package.json, or a pattern for tables of TOML and INI files */
} tools[] = {
  { "eslint", "\\.eslint(rc[^/]*|ignore)|eslint\\.config\\.\\w+|eslint-suppressions\\.json",
    "eslintConfig|eslintIgnore" },
  { "prettier", "\\.prettier(rc[^/]*|ignore)|prettier\\.config\\.\\w+", "prettier" },
  { "biome", "biome\\.jsonc?", NULL },
  { "oxlint", "\\.oxlintrc\\.json", NULL },
  { "stylelint", "\\.stylelint(rc[^/]*|ignore)|stylelint\\.config\\.\\w+", "stylelint" },
  { "xo", "\\.?xo[.-]config\\.\\w+", "xo" },
  { "standard", NULL, "standard" },
  { "ava", "ava\\.config\\.\\w+", "ava" },
  { "nyc", "\\.nycrc[^/]*", "nyc" },
  { "c8", "\\.c8rc[^/]*", "c8" },
  { "turbo", "turbo\\.json", NULL },
  { "ruff", "\\.?ruff\\.toml", "tool\\.ruff.*" },
  { "mypy", "\\.?mypy\\.ini", "(tool\\.)?mypy.*" },
  { "pyright", "pyrightconfig\\.json", "tool\\.pyright.*" },
  { "flake8", "\\.flake8", "flake8" },
  { "black", NULL, "tool\\.black" },
  { "pylint", "\\.?pylintrc", "tool\\.pylint.*" },
  { "coverage", "\\.coveragerc", "(tool\\.)?coverage[.:].*" },
  { "cargo", "\\.?(clippy|rustfmt)\\.toml", "(workspace\\.)?lints.*" },
  { "golangci-lint", "\\.golangci\\.\\w+", NULL },
};

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static gboolean
has_part (const char *const *parts, const char *kind, const char *name)
{
  g_autofree char *part = g_strconcat (kind, ":", name, NULL);

  return g_strv_contains (parts, part);
}

static void
add_matches (GHashTable *parts, const char *kind, const char *pattern, const char *text,
             const char *folder)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *word = g_match_info_fetch (match, 0);
    g_autofree char *joined = g_build_filename (folder, word, NULL);
    g_autofree char *normal = tdad_path_normalize (joined);
    g_hash_table_add (parts, g_strconcat (kind, ":", normal != NULL ? normal : joined, NULL));
  }
}

static void
add_check (GHashTable *parts, GString *mentions, const TdadProject *project, const TdadCheck *check)
{
  static const char *const manifests[]
      = { "package.json", "pyproject.toml", "setup.cfg", "tox.ini", "requirements-dev.txt" };
  g_autofree char *folder = g_canonicalize_filename (check->folder, project->root);
  g_autoptr (JsonObject) package = tdad_json_read (folder, "package.json", NULL);
  JsonObject *scripts = tdad_json_get_object (package, "scripts");
  g_autoptr (GHashTable) reached = tdad_text_set_new ();
  g_autofree char *text = tdad_scripts_dup_reached_text (scripts, check->command);
  g_autofree char *makefile = tdad_makefile_read (folder);
  g_auto (GStrv) call = g_regex_split_simple ("\\bmake +(\\w[\\w-]*)", text, 0, 0);
  g_autoptr (GPtrArray) recipes
      = g_strv_length (call) > 1 ? tdad_makefile_list_recipes (makefile, call[1]) : NULL;
  g_autofree char *recipe = recipes != NULL ? g_strjoinv ("\n", (GStrv)recipes->pdata) : NULL;
  g_autofree char *all = g_strjoin ("\n", text, recipe, NULL);

  tdad_scripts_collect_reached (scripts, check->command, reached);
  if (check->script != NULL)
    g_hash_table_add (reached, g_strdup (check->script));

  g_autoptr (GPtrArray) names = tdad_text_set_list (reached);
  for (guint i = 0; i < names->len; i++)
    g_hash_table_add (parts, g_strconcat ("script:", names->pdata[i], NULL));

  /* The files of a build stay free, because new code often has to be added to them. */
  if (check->kind != TDAD_CHECK_BUILD) {
    add_matches (parts, "file", STARTED_FILE, all, check->folder);
    if (recipes != NULL)
      g_hash_table_add (parts, g_strconcat ("target:", call[1], NULL));
  }

  g_string_append_printf (mentions, "%s\n", all);
  for (guint i = 0; i < G_N_ELEMENTS (manifests); i++) {
    g_autofree char *manifest = tdad_file_read_text (folder, manifests[i], NULL);
    g_string_append_printf (mentions, "%s\n", manifest != NULL ? manifest : "");
  }
}

/* Vite reads the first config file in its list of endings. A new file with an earlier ending would
 * hide the config that has the tests' settings, so its name is protected. */
static void
add_rival_configs (GHashTable *parts, const char *root, const char *folder)
{
  static const char *const names[] = { "vite.config.ts", "vite.config.mts", "vite.config.cts",
                                       "vite.config.js", "vite.config.mjs", "vite.config.cjs" };
  gboolean is_rival = FALSE;

  for (guint i = G_N_ELEMENTS (names); i-- > 0;) {
    g_autofree char *path = g_build_filename (folder, names[i], NULL);
    g_autoptr (GBytes) content = tdad_file_read (root, path, NULL);

    if (content != NULL)
      is_rival |= tdad_runner_section_differs (path, NULL, content);
    else if (is_rival)
      g_hash_table_add (parts, g_strconcat ("file:", path, NULL));
  }
}

/* The folders in which the runner could start for a feature's test. The root is among them only
 * where there is a package to choose in its place. */
static void
add_test_homes (GHashTable *parts, const TdadProject *project)
{
  const TdadRunnerKind *kind = tdad_config_get_runner (project->config);

  if (kind->language != &tdad_language_javascript || kind->is_end_to_end)
    return;
  g_hash_table_add (parts, g_strconcat ("runner:", kind->id, NULL));
  add_rival_configs (parts, project->root, "");
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const char *test = ((TdadNode *)project->graph->nodes->pdata[i])->stored_test;
    g_autofree char *folder = g_strdup (test != NULL && !tdad_path_is_foreign (test) ? test : "");

    for (char *slash; (slash = strrchr (folder, '/')) != NULL;) {
      *slash = '\0';
      if (!g_hash_table_add (parts, g_strconcat ("home:", folder, NULL)))
        break;

      g_autofree char *package = g_build_filename (folder, "package.json", NULL);
      add_rival_configs (parts, project->root, folder);
      if (tdad_file_exists (project->root, package))
        g_hash_table_add (parts, g_strdup ("home:"));
    }
  }
}

GStrv
tdad_check_config_list_parts (const TdadProject *project)
{
  g_autoptr (GPtrArray) checks = tdad_checks_list (project);
  g_autoptr (GHashTable) parts = tdad_text_set_new ();
  g_autoptr (GString) mentions = g_string_new (NULL);

  for (guint i = 0; i < checks->len; i++)
    add_check (parts, mentions, project, checks->pdata[i]);
  for (guint i = 0; i < G_N_ELEMENTS (tools); i++) {
    g_autofree char *word = g_strdup_printf ("\\b%s\\b", tools[i].name);
    if (matches (word, mentions->str))
      g_hash_table_add (parts, g_strconcat ("tool:", tools[i].name, NULL));
  }
  if (checks->len > 0)
    g_hash_table_add (parts, g_strdup ("tool:tsc"));
  add_test_homes (parts, project);

  g_autoptr (GPtrArray) list = tdad_text_set_list (parts);
  return list->len > 0 ? g_strdupv ((GStrv)list->pdata) : g_new0 (char *, 1);
}

gboolean
tdad_check_config_needs_content (const char *path)
{
  return matches (PACKAGE "|" MAKEFILE "|" TSCONFIG "|" TABLES "|" RUST, path);
}

static gboolean
has_all (GStrv all, GStrv wanted)
{
  for (guint i = 0; wanted[i] != NULL; i++)
    if (!g_strv_contains ((const char *const *)all, wanted[i]))
      return FALSE;
  return TRUE;
}

/* A script may gain further commands in its `&&` chain, which can only make it stricter. */
static gboolean
weakens_script (JsonObject *old, JsonObject *new, const char *name)
{
  const char *was = tdad_json_get_string (old, name);
  const char *is = tdad_json_get_string (new, name);

  if (g_strcmp0 (was, is) == 0 || is == NULL)
    return g_strcmp0 (was, is) != 0;

  g_autofree char *reached = tdad_scripts_dup_reached_text (new, is);
  g_auto (GStrv) had = was != NULL ? tdad_command_split_chain (was) : g_new0 (char *, 1);
  g_auto (GStrv) has = tdad_command_split_chain (is);
  return tdad_command_has_side_effects (reached)
         || (was != NULL && (had == NULL || has == NULL || !has_all (has, had)));
}

static char *
dup_members (JsonObject *json, const char *pattern)
{
  g_autoptr (GList) names = json != NULL ? json_object_get_members (json) : NULL;
  g_autoptr (JsonObject) chosen = json_object_new ();

  for (GList *name = names; name != NULL; name = name->next)
    if (matches (pattern, name->data))
      json_object_set_member (chosen, name->data, json_object_dup_member (json, name->data));
  return tdad_json_format (chosen);
}

static char *
dup_tables (const char *text, const char *pattern)
{
  g_autofree char *with_lf = tdad_text_with_lf (text != NULL ? text : "");
  g_auto (GStrv) lines = g_strsplit (with_lf, "\n", -1);
  GString *tables = g_string_new (NULL);
  gboolean is_wanted = FALSE;

  for (guint i = 0; lines[i] != NULL; i++) {
    g_auto (GStrv) header
        = g_regex_split_simple ("^\\s*\\[+\\s*([^\\],\"]+?)\\s*\\]+\\s*(#.*)?$", lines[i], 0, 0);

    if (g_strv_length (header) > 1)
      is_wanted = matches (pattern, header[1]);
    for (const char *p = lines[i]; is_wanted && *p != '\0' && *p != '#'; p++)
      if (!g_ascii_isspace (*p))
        g_string_append_c (tables, *p);
  }
  return g_string_free (tables, FALSE);
}

static char *
dup_section (const char *path, const char *text, const char *section)
{
  g_autofree char *pattern = g_strdup_printf ("^(%s)$", section);
  g_autoptr (JsonObject) json
      = text != NULL && matches (PACKAGE, path) ? tdad_json_parse (text, NULL) : NULL;

  return matches (PACKAGE, path) ? dup_members (json, pattern) : dup_tables (text, pattern);
}

static gboolean
changes_tool (guint tool, const char *path, const char *before, const char *after)
{
  g_autofree char *files
      = tools[tool].files != NULL ? g_strdup_printf (NAME "(%s)$", tools[tool].files) : NULL;

  if (files != NULL && matches (files, path))
    return TRUE;
  if (tools[tool].section == NULL || before == NULL || !matches (PACKAGE "|" TABLES, path))
    return FALSE;

  g_autofree char *old = dup_section (path, before, tools[tool].section);
  g_autofree char *new = dup_section (path, after, tools[tool].section);
  return !g_str_equal (old, new);
}

static gboolean
weakens_scripts (const char *const *parts, const char *before, const char *after)
{
  g_autoptr (JsonObject) old = tdad_json_parse (before, NULL);
  g_autoptr (JsonObject) new = after != NULL ? tdad_json_parse (after, NULL) : NULL;

  for (guint i = 0; parts[i] != NULL; i++)
    if (g_str_has_prefix (parts[i], "script:")
        && weakens_script (tdad_json_get_object (old, "scripts"),
                           tdad_json_get_object (new, "scripts"), parts[i] + strlen ("script:")))
      return TRUE;
  return FALSE;
}

static gboolean
weakens_targets (const char *const *parts, const char *before, const char *after)
{
  for (guint i = 0; parts[i] != NULL; i++) {
    const char *target = g_str_has_prefix (parts[i], "target:") ? strchr (parts[i], ':') + 1 : NULL;
    g_autoptr (GPtrArray) had = target != NULL ? tdad_makefile_list_recipes (before, target) : NULL;
    g_autoptr (GPtrArray) has = had != NULL ? tdad_makefile_list_recipes (after, target) : NULL;
    g_autofree char *text = has != NULL ? g_strjoinv ("\n", (GStrv)has->pdata) : NULL;

    if (had != NULL
        && (has == NULL || !has_all ((GStrv)has->pdata, (GStrv)had->pdata)
            || tdad_command_has_side_effects (text)
            || matches ("^\\.IGNORE", after) != matches ("^\\.IGNORE", before)))
      return TRUE;
  }
  return FALSE;
}

/* 1 where the option makes the compiler stricter, -1 where it makes it more lenient, else 0. */
static int
get_strictness (JsonObject *options, const char *name)
{
  int sign = options == NULL || !json_object_has_member (options, name) ? 0
             : tdad_json_get_boolean (options, name)                    ? 1
                                                                        : -1;

  if (matches ("^(noCheck|skip\\w*Check|suppress|allowUn|noStrictGenericChecks)", name))
    return -sign;
  return matches ("^(strict|no(?!Emit$|Lib$)|alwaysStrict|checkJs|exactOptional|useUnknown)", name)
             ? sign
             : 0;
}

static gboolean
weakens_compiler (const char *before, const char *after)
{
  static const char *const covering[] = { "include", "files" };
  g_autoptr (JsonObject) old = tdad_json_parse (before, NULL);
  g_autoptr (JsonObject) new = after != NULL ? tdad_json_parse (after, NULL) : NULL;
  JsonObject *options[] = { tdad_json_get_object (old, "compilerOptions"),
                            tdad_json_get_object (new, "compilerOptions") };
  g_autofree char *old_base = dup_members (old, "^extends$");
  g_autofree char *new_base = dup_members (new, "^extends$");
  g_auto (GStrv) was_excluded = tdad_json_dup_strings (old, "exclude");
  g_auto (GStrv) is_excluded = tdad_json_dup_strings (new, "exclude");

  if (old == NULL)
    return FALSE;
  if (new == NULL || !g_str_equal (old_base, new_base) || !has_all (was_excluded, is_excluded)
      || tdad_json_length (tdad_json_get_array (new, "references"))
             < tdad_json_length (tdad_json_get_array (old, "references")))
    return TRUE;

  for (guint i = 0; i < G_N_ELEMENTS (covering); i++) {
    g_auto (GStrv) had = tdad_json_dup_strings (old, covering[i]);
    g_auto (GStrv) has = tdad_json_dup_strings (new, covering[i]);
    gboolean covered_all
        = !json_object_has_member (old, "include") && !json_object_has_member (old, "files");

    if (!has_all (has, had) || (covered_all && json_object_has_member (new, covering[i])))
      return TRUE;
  }
  for (guint i = 0; i < G_N_ELEMENTS (options); i++) {
    g_autoptr (GList) names = options[i] != NULL ? json_object_get_members (options[i]) : NULL;

    for (GList *name = names; name != NULL; name = name->next)
      if (get_strictness (options[1], name->data) < get_strictness (options[0], name->data))
        return TRUE;
  }
  return FALSE;
}

static gboolean
moves_tests (const char *const *parts, const char *path, const char *before, const char *after)
{
  g_autofree char *folder = tdad_path_dup_folder (path);
  gboolean is_home = has_part (parts, "home", folder);

  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if (has_part (parts, "runner", (*kind)->id))
      return (is_home || folder[0] == '\0')
             && tdad_test_home_may_differ (*kind, path, before, after, is_home);
  return FALSE;
}

gboolean
tdad_check_config_is_weakened (const char *const *parts, const char *path, const char *before,
                               const char *after)
{
  if (has_part (parts, "file", path) || moves_tests (parts, path, before, after))
    return TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (tools); i++)
    if (has_part (parts, "tool", tools[i].name) && changes_tool (i, path, before, after))
      return TRUE;

  if (before == NULL)
    return FALSE;
  if (matches (PACKAGE, path))
    return weakens_scripts (parts, before, after);
  if (matches (RUST, path))
    return tdad_rust_source_weakens_tests (path, before, after);
  if (matches (CARGO, path))
    return after != NULL && tdad_rust_manifest_weakens_tests (before, after);
  if (matches (MAKEFILE, path))
    return weakens_targets (parts, before, after);
  return matches (TSCONFIG, path) && has_part (parts, "tool", "tsc")
         && weakens_compiler (before, after);
}
